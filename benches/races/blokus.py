"""Blokus against `blokus-rl`, whose rules are in Rust.

The peer plays four-player Classic games through its bare engine, without its PettingZoo wrapper.
It offers the legal moves only as a mask within an observation, which also holds board planes
that `sim` has no need to build. NumPy picks a random move from that mask.
"""

import importlib.util
import random
import sys

from race import Peer, Race, rate_of


def blokus_rl(seconds: float) -> float:
    import numpy as np

    # The package is entered without running it, because its wrapper imports PyGame and more.
    package = importlib.util.find_spec("blokus_rl")
    if package is None:
        raise ModuleNotFoundError("blokus-rl is not installed")
    sys.modules["blokus_rl"] = importlib.util.module_from_spec(package)
    engine = importlib.import_module("blokus_rl._blokus").PyBlokus()
    rng = random.Random(1)

    def game() -> float:
        engine.reset()
        while not engine.is_over:
            seat = engine.agent_selection
            if engine.terminations[seat]:
                engine.step(None)
                continue
            legal = np.flatnonzero(np.frombuffer(engine.observe(seat).action_mask, dtype=np.bool_))
            engine.step(int(legal[rng.randrange(len(legal))]))
        return 1

    return rate_of(game, seconds)


STANDARD = "blokus --rules standard"

RACES: list[Race] = [
    Race(
        "Blokus, four players",
        f"{STANDARD} --players 4 --strategies random",
        peers=(Peer("blokus-rl", blokus_rl),),
    ),
    Race("Blokus, two players", f"{STANDARD} --players 2 --strategies random"),
    Race("Blokus, hard", f"{STANDARD} --players 2 --strategies hard"),
    Race("Blokus, four hard", f"{STANDARD} --players 4 --strategies hard"),
]
