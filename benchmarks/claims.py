"""One `check`, against Math-Verify parsing and comparing the same two sides in the same run.

    python benchmarks/claims.py [--in-turn] CLAIMS.jsonl...

Each line has `claim`, `given`, `needs` and `accept`. Matrices and printed arithmetic are left
out. The target is a median 10 times faster, and no claim over 1 s.

The tools alternate claim by claim, so each starts with the processor's cache full of the other.
With `--in-turn`, each goes through all the claims by itself, as it would in use.
"""

from __future__ import annotations

import json
import logging
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import median

import math_verify

import workings
from workings.scopes import scope_for


def ours(line: dict) -> float:
    seconds, report = timed(partial(workings.check, line["claim"], line["given"]))
    if report.verdict not in line["accept"]:
        print(f"{report.verdict} is not accepted for {line['claim']}")
    return seconds


def peer(line: dict) -> float:
    spans = scope_for(None, line["given"], line["claim"]).read(line["claim"]).spans
    return timed(partial(compare, *(line["claim"][a:b] for a, b in spans)))[0]


def compare(*sides: str) -> list[bool]:
    parsed = [math_verify.parse(f"${side}$") for side in sides]
    return [math_verify.verify(left, right) for left, right in pairwise(parsed)]


def timed(job: Callable[[], object]) -> tuple[float, object]:
    """Only a first run counts, since both tools remember what they have seen."""
    start = time.process_time()
    result = job()
    return time.process_time() - start, result


def main(paths: list[Path], in_turn: bool) -> None:
    logging.disable()
    lines = (json.loads(line) for path in paths for line in path.read_text("utf-8").splitlines())
    claims = [line for line in lines if line["needs"] not in ("matrix", "arithmetic")]
    workings.check(r"\sum (a_i + 1) = \sum a_i + n")  # loading is not part of either's time
    compare("a + 1", "1 + b")
    if in_turn:
        times = [[tool(line) for line in claims] for tool in (ours, peer)]
    else:
        times = [*zip(*[(ours(line), peer(line)) for line in claims], strict=True)]
    print(f"{f'{len(claims)} claims':<14}{'median':>12}{'worst':>12}{'total':>12}")
    rows = [[f(each) for f in (median, max, sum)] for each in times]
    for name, row in zip(("workings", "Math-Verify"), rows, strict=True):
        print(f"{name:<14}" + "".join(f"{seconds * 1000:9.1f} ms" for seconds in row))
    print(f"{'times faster':<14}" + "".join(f"{b / a:12.1f}" for a, b in zip(*rows, strict=True)))


if __name__ == "__main__":
    files = [Path(argument) for argument in sys.argv[1:] if argument != "--in-turn"]
    if not files:
        sys.exit(__doc__)
    main(files, "--in-turn" in sys.argv)
