"""Timing whole runs of the `sim` program, from its start to its last file."""

import csv
import json
import re
import shlex
import subprocess
import tempfile
import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SIM = ROOT / "target" / "release" / "sim"


@dataclass(frozen=True)
class Timing:
    seconds: float
    """By the clock, so that a bot in another process counts too."""
    games: int
    means: dict[str, float]

    def units(self, unit: str) -> float:
        return self.games * (1.0 if unit == "games" else self.means[unit])


@dataclass(frozen=True)
class Job:
    command: str
    games: int
    threads: int = 1
    program: Path = SIM

    @classmethod
    def lasting(cls, command: str, seconds: float, program: Path = SIM) -> "Job":
        """With as many games as take about so long on one thread."""
        job = cls(command, 4, program=program)
        while (took := job.time().seconds) < seconds / 5:
            job = replace(job, games=job.games * 4)
        return replace(job, games=max(4, round(job.games * seconds / took)))

    def words(self) -> list[str]:
        flags = f"--games {self.games} --threads {self.threads} --seed 1 --quiet --out run"
        return [str(self.program), *shlex.split(f"{self.command} {flags}")]

    def megabytes(self) -> float:
        """Peak memory, read as it runs: `getrusage` would count this script's own as well."""
        peak = 0.0
        with tempfile.TemporaryDirectory() as folder:
            child = subprocess.Popen(self.words(), cwd=folder, stderr=subprocess.DEVNULL)
            while child.poll() is None:
                status = Path(f"/proc/{child.pid}/status").read_text()
                if found := re.search(r"VmHWM:\s*(\d+)", status):
                    peak = int(found[1]) / 1024
                time.sleep(0.005)
        return peak

    def time(self) -> Timing:
        with tempfile.TemporaryDirectory() as folder:
            start = time.perf_counter()
            subprocess.run(self.words(), cwd=folder, stderr=subprocess.DEVNULL, check=True)
            seconds = time.perf_counter() - start
            run = Path(folder) / "run"
            results = json.loads((run / "results.json").read_text())
            games = self.games if results["command"] == "tune" else results["games"]
            return Timing(seconds, games, read_means(run / "metrics.csv"))

    def best(self, tries: int = 3) -> Timing:
        return min((self.time() for _ in range(tries)), key=lambda timing: timing.seconds)


def read_means(path: Path) -> dict[str, float]:
    lines = path.read_text().splitlines() if path.exists() else []
    return {row["metric"]: float(row["mean"]) for row in csv.DictReader(lines)}


def figure(value: float) -> str:
    """Three significant digits."""
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.0f}" if rounded >= 100 else f"{rounded:g}"


def print_table(header: list[str], rows: Iterable[list[str]]) -> None:
    """As Markdown, a row at a time."""
    for index, row in enumerate(rows):
        if index == 0:
            print(f"\n| {' | '.join(header)} |\n{'|---' * len(header)}|")
        print(f"| {' | '.join(row)} |", flush=True)
