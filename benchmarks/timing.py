"""What the benchmarks share."""

import compileall
import time
from collections.abc import Callable
from pathlib import Path


def compile_packages() -> None:
    """Otherwise a start-up may be timed with the compiling of its modules."""
    for package in "derivations", "numeric", "workings":
        compileall.compile_dir(Path(__file__).parents[1] / package, quiet=1)


def best_times(jobs: list[Callable[[], object]], rounds: int) -> list[float]:
    """The jobs take turns, so that a busy moment slows them all."""
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for k, job in enumerate(jobs):
            start = time.perf_counter()
            job()
            best[k] = min(best[k], time.perf_counter() - start)
    return best
