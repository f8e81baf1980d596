"""What a race is: one piece of work, done by `sim` and by a peer on one thread each."""

import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Peer:
    """Another engine. `rate` plays for about so many seconds, and gives units a second."""

    name: str
    rate: Callable[[float], float]


@dataclass(frozen=True)
class Race:
    """`command` holds the arguments of `sim`, without games, seed, threads or output.

    `unit` is `games`, or a metric that counts the work in a game, such as `moves`.
    """

    name: str
    command: str
    unit: str = "games"
    peers: tuple[Peer, ...] = ()


def rate_of(work: Callable[[], float], seconds: float) -> float:
    """Repeat `work`, which returns the units that it did, and give units per CPU second."""
    start = time.process_time()
    done = 0.0
    while (spent := time.process_time() - start) < seconds:
        done += work()
    return done / spent
