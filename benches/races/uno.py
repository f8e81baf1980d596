"""UNO beside RLCard's bare game, without its environment or its encoding of states.

Both play two-player rounds of seven cards, with a +4 restricted, by random moves that play a card
whenever one fits. RLCard's rules differ a little (a reverse does not skip, and a drawn card is
played without asking), and it does not score the round or check the moves.
"""

import importlib
import random

from race import Peer, Race, rate_of


def rlcard_rate(seconds: float) -> float:
    """Rounds a CPU second."""
    game = importlib.import_module("rlcard.games.uno.game").UnoGame(num_players=2)
    game.np_random.seed(1)
    rng = random.Random(1)

    def play_round() -> float:
        state, _ = game.init_game()
        while not game.is_over():
            state, _ = game.step(rng.choice(state["legal_actions"]))
        return 1

    return rate_of(play_round, seconds)


ROUND = "uno --players 2 --rules official --set target=0 --strategies"

RACES: list[Race] = [
    Race(
        "UNO, two-player rounds",
        f"{ROUND} random",
        peers=(Peer("RLCard", rlcard_rate),),
    ),
    Race("UNO, four-player matches to 500", "uno"),
    Race("UNO, two-player rounds, hard", f"{ROUND} hard"),
    Race(
        "UNO, four-player rounds, hard",
        "uno --rules official --set target=0 --strategies hard",
    ),
]
