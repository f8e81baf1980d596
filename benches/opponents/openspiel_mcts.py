"""OpenSpiel's C++ Monte Carlo tree search as a two-player Quoridor bot.

    sim quoridor --set max-moves=324 \\
        --strategies 'hard,json:python3 benches/opponents/openspiel_mcts.py 1000'

It needs `pip install open_spiel`. The budget counts simulations, so that a seed repeats.
To compare at equal time, `--times FILE` adds a line to FILE after each game, with the
moves that the bot made and the CPU seconds that it spent on them.
"""

import argparse
import json
import sys
import time
from pathlib import Path
from typing import Any

import pyspiel

# The settings of OpenSpiel's own example.
EXPLORATION = 2.0
ROLLOUTS = 1
MEMORY_MB = 1000


class Bot:
    """Follows one game in OpenSpiel's engine, and searches there."""

    def __init__(self, start: dict[str, Any], simulations: int) -> None:
        options = start["options"]
        if start["game"] != "quoridor" or start["players"] != 2:
            sys.exit("this bot plays Quoridor for two")
        if options["pawns-block"]:
            sys.exit("OpenSpiel does not have the rule pawns-block")
        self.size: int = options["size"]
        game = pyspiel.load_game(
            "quoridor", {"board_size": self.size, "wall_count": options["walls"]}
        )
        if options["max-moves"] > game.max_game_length():
            sys.exit(f"OpenSpiel stops early: --set max-moves={game.max_game_length()}")
        seed = start["seed"] % 2**31
        self.state = game.new_initial_state()
        self.search = pyspiel.MCTSBot(
            game,
            pyspiel.RandomRolloutEvaluator(ROLLOUTS, seed),
            uct_c=EXPLORATION,
            max_simulations=simulations,
            max_memory_mb=MEMORY_MB,
            solve=True,
            seed=seed,
            verbose=False,
        )
        self.moves = 0
        self.seconds = 0.0

    def mirrored(self, move: str) -> str:
        """A move in the other engine's notation: OpenSpiel's first seat starts on top."""
        if move[-1] in "hv":
            return f"{move[0]}{self.size - int(move[1:-1])}{move[-1]}"
        return f"{move[0]}{self.size + 1 - int(move[1:])}"

    def name(self, action: int) -> str:
        return self.mirrored(self.state.action_to_string(action))

    def observe(self, move: str) -> None:
        actions = {self.name(action): action for action in self.state.legal_actions()}
        self.state.apply_action(actions[move])

    def choose(self) -> str:
        began = time.process_time()
        action = self.search.step(self.state)
        self.seconds += time.process_time() - began
        self.moves += 1
        return self.name(action)


def main() -> None:
    parser = argparse.ArgumentParser(description="OpenSpiel's MCTS, for json:")
    parser.add_argument("simulations", type=int, help="for each move; at least 2")
    parser.add_argument("--times", type=Path, help="a file to log its thinking time in")
    args = parser.parse_args()
    if args.simulations < 2:
        parser.error("OpenSpiel needs at least 2 simulations")
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "start":
            bot = Bot(message, args.simulations)
        elif message["type"] == "turn":
            for event in message["events"]:
                bot.observe(event["move"])
            print(json.dumps({"move": bot.choose()}), flush=True)
        elif message["type"] == "end" and args.times:
            with args.times.open("a", encoding="utf-8") as file:
                print(bot.moves, f"{bot.seconds:.6f}", file=file)


if __name__ == "__main__":
    main()
