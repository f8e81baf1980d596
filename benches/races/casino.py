"""Casino War, and blackjack beside the `freebj` crate.

Both play one seat by basic strategy at a flat bet, under the `shoe` preset: six decks dealt to
75%. `freebj` deals one endless session from shoes that it shuffles in full, reads a built-in chart
and keeps a running count. `sim` starts each game on a new shoe, asks for each bet and checks each
move; a single-round game also pays for its own seeds and its entry in the tally.
"""

from drivers import crate_rate
from race import Peer, Race

FREEBJ = (Peer("freebj", lambda seconds: crate_rate("freebj", 2_000_000, seconds)),)
BASIC = "blackjack --rules shoe --strategies basic"

RACES: list[Race] = [
    Race(
        "blackjack, games of 1,000 rounds",
        f"{BASIC} --set rounds=1000",
        "rounds",
        FREEBJ,
    ),
    Race("blackjack, games of one round", BASIC, "rounds", FREEBJ),
    Race("blackjack, hard", "blackjack --strategies hard"),
    Race("war, hard", "war --strategies hard"),
]
