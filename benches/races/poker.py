"""Six-seat no-limit Hold'em with random bets, beside OpenSpiel and the arena of `rs_poker`.

All three have stacks of 200 and blinds of 1 and 2. The agent for `rs_poker` bets as `random` does.
OpenSpiel picks among fold, call, a pot-size raise and all-in: with every amount on offer it lists
them all at each turn, and is slower.
"""

from drivers import crate_rate, open_spiel_rate
from race import Peer, Race

UNIVERSAL_POKER = (
    "universal_poker(betting=nolimit,bettingAbstraction=fcpa,numPlayers=6,numRounds=4,"
    "blind=1 2 0 0 0 0,firstPlayer=3 1 1 1,stack=200 200 200 200 200 200,"
    "numSuits=4,numRanks=13,numHoleCards=2,numBoardCards=0 3 1 1)"
)

RACES: list[Race] = [
    Race(
        "Hold'em, six seats, random",
        "holdem --strategies random",
        peers=(
            Peer(
                "OpenSpiel",
                lambda seconds: open_spiel_rate(UNIVERSAL_POKER, "games", seconds),
            ),
            Peer("rs_poker", lambda seconds: crate_rate("rs_poker", 100_000, seconds)),
        ),
    ),
    Race("Hold'em, six seats, hard", "holdem --strategies hard"),
    Race("draw poker, six seats, random", "draw-poker --strategies random"),
    Race("draw poker, six seats, hard", "draw-poker --strategies hard"),
]
