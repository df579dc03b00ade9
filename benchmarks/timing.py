"""What the benchmarks share."""

import compileall
from pathlib import Path


def compile_packages() -> None:
    """Otherwise a start-up may be timed with the compiling of its modules."""
    for package in "derivations", "numeric", "workings":
        compileall.compile_dir(Path(__file__).parents[1] / package, quiet=1)
