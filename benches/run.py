#!/usr/bin/env python3
"""Measures `sim` beside its peers, and prints the tables of docs/performance.md.

    python3 benches/run.py [--seconds S] [WORD ...]

With words, it measures only what has one of them in its name. It builds `sim` and installs the
peers under target/ first. Run it on an idle Linux machine.
"""

import argparse
import importlib
import os
import statistics
import subprocess
import sys
import venv
from pathlib import Path

import runner
from measure import ROOT, Job, figure, print_table
from race import Race

ROUNDS = 5
PEERS = ROOT / "target" / "peers" / "python"


def enter_peers_environment() -> None:
    """Install the Python peers, and start this script again among them."""
    if Path(sys.prefix).resolve() == PEERS.resolve():
        return
    python = PEERS / "bin" / "python"
    if not python.exists():
        venv.create(PEERS, with_pip=True)
    install = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*install, "-r", str(ROOT / "benches" / "requirements.txt")], check=True)
    # Its engine needs none of the learning libraries that the package asks for.
    subprocess.run([*install, "--no-deps", "blokus-rl==0.4.0"], check=True)
    os.execv(python, [str(python), *sys.argv])


def all_races() -> list[Race]:
    files = sorted((ROOT / "benches" / "races").glob("*.py"))
    return [race for file in files for race in importlib.import_module(f"races.{file.stem}").RACES]


def lap(race: Race, job: Job, seconds: float) -> list[float]:
    """The rate of `sim`, and straight after it those of its peers."""
    timing = job.time()
    return [timing.units(race.unit) / timing.seconds, *(peer.rate(seconds) for peer in race.peers)]


def row_of(race: Race, laps: list[list[float]]) -> list[str]:
    own, *peers = (statistics.median(rates) for rates in zip(*laps, strict=True))
    return [
        race.name,
        f"{figure(own)} {race.unit}",
        "; ".join(f"{p.name} {figure(r)}" for p, r in zip(race.peers, peers, strict=True)),
        "; ".join(figure(own / peer) for peer in peers),
    ]


def run_races(races: list[Race], seconds: float) -> list[list[str]]:
    """Each round goes through all races, so that a slow spell of the machine spoils few laps."""
    jobs = [(race, Job.lasting(race.command, seconds)) for race in races]
    rounds = []
    for number in range(1, ROUNDS + 1):
        print(f"round {number} of {ROUNDS}", file=sys.stderr)
        rounds.append([lap(race, job, seconds) for race, job in jobs])
    return [row_of(race, [laps[index] for laps in rounds]) for index, race in enumerate(races)]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("words", nargs="*", metavar="WORD")
    parser.add_argument("--seconds", type=float, default=1.0, help="of each timing")
    arguments = parser.parse_args()
    enter_peers_environment()
    build = ["cargo", "build", "--release", "--quiet", "--bin", "sim", "--example", "own_game"]
    subprocess.run(build, cwd=ROOT, check=True)

    def is_wanted(name: str) -> bool:
        return not arguments.words or any(w.lower() in name.lower() for w in arguments.words)

    races = run_races([race for race in all_races() if is_wanted(race.name)], arguments.seconds)
    print_table(["work, one thread", "`sim` a second", "peer a second", "ratio"], races)
    checks = (check for name, check in runner.CHECKS.items() if is_wanted(f"runner {name}"))
    print_table(["runner", "measured"], (row for check in checks for row in check()))


if __name__ == "__main__":
    main()
