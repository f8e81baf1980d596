"""How peers are driven: OpenSpiel inside its C++, and a Rust crate as a program of its own."""

import itertools
import os
import subprocess
import time
from pathlib import Path
from typing import Any, Literal

from race import rate_of

ROOT = Path(__file__).resolve().parents[1]
COUNTED_GAMES = 500


def open_spiel_rate(name: str, unit: Literal["games", "moves"], seconds: float) -> float:
    """Uniform random play. Python makes one call a game; the bots and the loop are C++.

    Moves are decisions, without chance events. They are counted in games that are not timed.
    """
    import pyspiel

    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(seat, seat + 1) for seat in range(game.num_players())]
    seeds = itertools.count()

    def play() -> Any:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, next(seeds))
        return state

    def one_game() -> float:
        play()
        return 1.0

    games = rate_of(one_game, seconds)
    if unit == "games":
        return games
    moves = sum(step.player >= 0 for _ in range(COUNTED_GAMES) for step in play().full_history())
    return games * float(moves) / COUNTED_GAMES


def crate_rate(name: str, batch: int, seconds: float) -> float:
    """Build `peers/NAME` with the processor flags of `sim`, and give its units a CPU second.

    Its program `NAME-peer` takes the units to do, and prints those that it did as its first word.
    """
    manifest = ROOT / "benches" / "peers" / name / "Cargo.toml"
    target = ROOT / "target" / "peers"
    paths = ["--manifest-path", str(manifest), "--target-dir", str(target)]
    subprocess.run(["cargo", "build", "--release", "--quiet", *paths], cwd=ROOT, check=True)
    command = [str(target / "release" / f"{name}-peer"), str(batch)]
    start = children_seconds()
    done = 0
    while (spent := children_seconds() - start) < seconds:
        output = subprocess.run(command, check=True, capture_output=True, text=True)
        done += int(output.stdout.split()[0])
    return done / spent


def children_seconds() -> float:
    """The CPU time of all finished child processes; on Windows, which has none, the clock."""
    times = os.times()
    return time.perf_counter() if os.name == "nt" else times.children_user + times.children_system
