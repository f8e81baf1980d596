"""A JSON bot that makes the first legal move. After a few games it waits while `gate` exists.

So a run can be caught half way, however fast the machine is. It notes its process in `waiting`.
"""

import json
import os
import sys
import time
from pathlib import Path

FREE_GAMES = 6


def main() -> None:
    games = 0
    for line in sys.stdin:
        message = json.loads(line)
        games += message["type"] == "start"
        if message["type"] != "turn":
            continue
        if games > FREE_GAMES and Path("gate").exists():
            with Path("waiting").open("a") as note:
                print(os.getpid(), file=note)
            while Path("gate").exists():
                time.sleep(0.02)
        print(json.dumps({"move": message["view"]["legal"][0]}), flush=True)


main()
