"""Two-seat Rummy beside OpenSpiel's gin rummy, both uniform over the legal moves.

The games differ: gin rummy has no melds on the table, but works out at every discard whether the
seat may knock. So the race is in decisions a second; cards dealt are not counted.
"""

from drivers import open_spiel_rate
from race import Peer, Race

RACES: list[Race] = [
    Race(
        "Rummy, random",
        "rummy --set target=0 --strategies random",
        unit="moves",
        peers=(
            Peer(
                "OpenSpiel",
                lambda seconds: open_spiel_rate("gin_rummy", "moves", seconds),
            ),
        ),
    ),
    Race("Rummy, single rounds, hard", "rummy --set target=0 --strategies hard"),
]
