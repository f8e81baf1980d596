"""Blokus: a bot for the tournament's line protocol.

It places the largest piece that fits.

    sim blokus --strategies 'line:python3 strategies/examples/first_fit.py,random' --games 10
"""

import sys

Cell = tuple[int, int]

STARTS = {14: [(4, 4), (9, 9)], 20: [(0, 0), (19, 0), (0, 19), (19, 19)]}


def ask(command: str) -> list[str]:
    """Send a command, and give the lines of its reply. `DONE` may be glued to the last."""
    print(command, flush=True)
    reply = ""
    while not reply.endswith("DONE"):
        reply += "\n" + input()
    return reply.removesuffix("DONE").strip().splitlines()


def steps_of(piece: str) -> list[Cell]:
    """The squares of a piece, from the centre of its grid."""
    rows = [row.split() for row in ask(f"PIECE {piece}")]
    return [(x - 2, y - 2) for y in range(5) for x in range(5) if rows[y][x] == "X"]


def choose(seat: int) -> str:
    board = ask("BOARD")
    cells = {(x, y): mark for y, row in enumerate(board) for x, mark in enumerate(row)}
    own = {cell for cell, mark in cells.items() if mark == str(seat)}
    sides = {(x + dx, y + dy) for x, y in own for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))}
    free = {cell for cell, mark in cells.items() if mark == "O"} - sides
    diagonals = {(x + dx, y + dy) for x, y in own for dx in (-1, 1) for dy in (-1, 1)}
    corners = sorted(diagonals & free) if own else [STARTS[len(board)][seat]]
    for piece in reversed(ask("PIECES")):
        steps = steps_of(piece)
        for rotation in (0, 90, 180, 270):
            for x, y in [(x - dx, y - dy) for x, y in corners for dx, dy in steps]:
                if all((x + dx, y + dy) in free for dx, dy in steps):
                    return f"PLAY {piece} {x} {y} {rotation}"
            steps = [(-dy, dx) for dx, dy in steps]
    return "SURRENDER"


def main() -> None:
    seat = 0
    for line in sys.stdin:
        words = line.split()
        if words[0] == "PLAYER":
            seat = int(words[1])
        elif words == ["PLAY"]:
            ask(choose(seat))


if __name__ == "__main__":
    main()
