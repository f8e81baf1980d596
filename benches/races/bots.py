"""The example bots in UNO rounds. The bot holds both seats, so every move is its decision.

A program does its share of the work in another process, so time these races by the clock.
"""

import shlex
import sys
from pathlib import Path

from race import Race

EXAMPLES = Path(__file__).resolve().parents[2] / "strategies" / "examples"


def race(name: str, strategy: str) -> Race:
    strategy = shlex.quote(strategy.replace(",", "\\,"))
    return Race(name, f"uno --players 2 --set target=0 --strategies {strategy}", unit="moves")


RACES: list[Race] = [
    race("UNO decisions, Lua", f"lua:{EXAMPLES / 'wilds_last.lua'}"),
    race(
        "UNO decisions, Python",
        "json:" + shlex.join([sys.executable, str(EXAMPLES / "wilds_last.py")]),
    ),
]
