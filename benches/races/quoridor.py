"""Quoridor against OpenSpiel: two seats on 9x9, uniform over all legal moves.

OpenSpiel stops a game after 324 moves, so `sim` gets the same cap. That matters, because
the early moves, when there are walls to test, cost the most.
"""

from functools import partial

from drivers import open_spiel_rate
from race import Peer, Race

RACES: list[Race] = [
    Race(
        "Quoridor, uniform",
        "quoridor --strategies uniform --set max-moves=324",
        unit="moves",
        peers=(Peer("OpenSpiel", partial(open_spiel_rate, "quoridor", "moves")),),
    ),
    Race("Quoridor, hard", "quoridor --strategies hard --set opening=2"),
]
