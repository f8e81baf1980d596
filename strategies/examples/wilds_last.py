"""UNO: the built-in `wilds-last` as a program.

It plays a wild card only when it has no other, and then names the colour that it holds most of.

    sim compare uno 'json:python3 strategies/examples/wilds_last.py' random
"""

import json
import random
import sys
from typing import Any


def longest_color(hand: list[str]) -> str:
    counts = {color: sum(card[0] == color for card in hand) for color in "rygb"}
    most = max(counts.values())
    return random.choice([color for color, count in counts.items() if count == most])


def choose(view: dict[str, Any]) -> str:
    legal: list[str] = view["legal"]
    playable: list[str] = view["playable"]
    if view["phase"] == "first-color":
        return "color:" + longest_color(view["hand"])
    if not playable:
        return random.choice(legal)
    colored = [card for card in playable if not card.startswith("wild")]
    if not colored:
        return random.choice(playable) + ":" + longest_color(view["hand"])
    card = random.choice(colored)
    # Under seven-zero, a 7 also names a seat.
    return random.choice([move for move in legal if move.partition(":")[0] == card])


def main() -> None:
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "start":
            random.seed(message["seed"])
        elif message["type"] == "turn":
            sys.stdout.write(json.dumps(choose(message["view"])) + "\n")
            sys.stdout.flush()


if __name__ == "__main__":
    main()
