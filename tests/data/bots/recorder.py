"""A JSON bot that makes the first legal move, and appends all that it gets to `received`."""

import json
import os
import sys

with open("received", "a") as received:
    for line in sys.stdin:
        message = json.loads(line)
        print(json.dumps(message | {"pid": os.getpid()}), file=received, flush=True)
        if message["type"] == "turn":
            print(json.dumps({"move": message["view"]["legal"][0]}), flush=True)
