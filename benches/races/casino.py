"""Casino War, and blackjack beside the `freebj` crate.

Both play one seat by basic strategy at a flat bet, under the `shoe` preset: six decks dealt to
75%. `freebj` deals one endless session from shoes that it shuffles in full, reads a built-in chart
and keeps a running count. `sim` starts each game on a new shoe, asks for each bet and checks each
move; a single-round game also pays for its own seeds and its entry in the tally.
"""

import os
import subprocess
import time
from pathlib import Path

from race import Peer, Race

ROOT = Path(__file__).resolve().parents[2]
BATCH = 2_000_000


def build_peer() -> Path:
    """Compile the peer, with the same processor flags as `sim`."""
    manifest = ROOT / "benches" / "peers" / "freebj" / "Cargo.toml"
    target = ROOT / "target" / "peers"
    paths = ["--manifest-path", str(manifest), "--target-dir", str(target)]
    subprocess.run(
        ["cargo", "build", "--release", "--quiet", *paths], cwd=ROOT, check=True
    )
    return target / "release" / "freebj-peer"


def children_seconds() -> float:
    """The CPU time of all finished child processes; on Windows, which has none, the clock."""
    times = os.times()
    return (
        time.perf_counter()
        if os.name == "nt"
        else times.children_user + times.children_system
    )


def freebj_rate(seconds: float) -> float:
    """Rounds a CPU second."""
    peer = build_peer()
    start = children_seconds()
    rounds = 0
    while (spent := children_seconds() - start) < seconds:
        output = subprocess.run(
            [peer, str(BATCH)], check=True, capture_output=True, text=True
        )
        rounds += int(output.stdout.split()[0])
    return rounds / spent


FREEBJ = (Peer("freebj", freebj_rate),)
BASIC = "blackjack --rules shoe --strategies basic"

RACES: list[Race] = [
    Race(
        "blackjack, games of 1,000 rounds",
        f"{BASIC} --set rounds=1000",
        "rounds",
        FREEBJ,
    ),
    Race("blackjack, games of one round", BASIC, "rounds", FREEBJ),
    Race("blackjack, hard", "blackjack --strategies hard"),
    Race("war, hard", "war --strategies hard"),
]
