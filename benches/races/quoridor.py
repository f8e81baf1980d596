"""Quoridor against OpenSpiel: two seats on 9x9, uniform over all legal moves.

OpenSpiel stops a game after 324 moves, so `sim` gets the same cap. That matters, because
the early moves, when there are walls to test, cost the most.
"""

import itertools

from race import Peer, Race, rate_of


def open_spiel_moves(seconds: float) -> float:
    """Moves a second. Python makes one call a game; the bots and the loop are C++."""
    import pyspiel

    game = pyspiel.load_game("quoridor")
    bots = [pyspiel.make_uniform_random_bot(seat, seat + 1) for seat in range(2)]
    seeds = itertools.count()

    def play() -> float:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, next(seeds))
        return float(state.move_number())

    return rate_of(play, seconds)


RACES: list[Race] = [
    Race(
        "Quoridor, uniform",
        "quoridor --strategies uniform --set max-moves=324",
        unit="moves",
        peers=(Peer("OpenSpiel", open_spiel_moves),),
    ),
    Race("Quoridor, hard", "quoridor --strategies hard --set opening=2"),
]
