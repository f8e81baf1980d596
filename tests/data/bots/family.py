"""A JSON bot that starts a child and ignores requests to stop.

It lists both in the file `pids`. With `detach` the child gets a session of its own, and with
`hang` the bot never answers.
"""

import json
import os
import signal
import subprocess
import sys
import time

signal.signal(signal.SIGTERM, signal.SIG_IGN)
child = subprocess.Popen(["sleep", "600"], start_new_session="detach" in sys.argv)
with open("pids", "a") as pids:
    pids.write(f"{os.getpid()} {child.pid}\n")
for line in sys.stdin:
    message = json.loads(line)
    if "hang" in sys.argv:
        break
    if message["type"] == "turn":
        print(json.dumps(message["view"]["legal"][0]), flush=True)
time.sleep(600)
