"""A line bot that says what its seat said in a transcript, and saves every byte that it gets."""

import sys
from pathlib import Path

received = sys.stdin.buffer.readline() + sys.stdin.buffer.readline()
seat = received.split()[-1].decode()
lines = [line for line in Path(sys.argv[1]).read_text().split("\n") if line.startswith(seat)]
for line in lines[2:]:
    if line[2] == ">":
        print(line[4:], flush=True)
    else:
        received += sys.stdin.buffer.readline()
Path(f"received-{seat}").write_bytes(received + sys.stdin.buffer.read())
