"""One `check`, against Math-Verify parsing and comparing the same two sides in the same run.

    python benchmarks/claims.py CLAIMS.jsonl

Each line has `claim`, `given`, `needs` and `accept`. Matrices and printed arithmetic are left
out. The target is a median 10 times faster, and no claim over 1 s.
"""

from __future__ import annotations

import json
import logging
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import math_verify

import workings
from workings.notation_files import scope_for


def compare(left: str, right: str) -> bool:
    return math_verify.verify(math_verify.parse(f"${left}$"), math_verify.parse(f"${right}$"))


def timed(job: Callable[[], object]) -> tuple[float, object]:
    """Only a first run counts, since both tools remember what they have seen."""
    start = time.process_time()
    result = job()
    return time.process_time() - start, result


def main(path: Path) -> None:
    logging.disable()
    lines = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    claims = [line for line in lines if line["needs"] not in ("matrix", "arithmetic")]
    workings.check(r"\sum (a_i + 1) = \sum a_i + n")  # loading is not part of either's time
    compare("a + 1", "1 + b")
    ours, peer, right = [], [], 0
    for line in claims:
        seconds, report = timed(partial(workings.check, line["claim"], line["given"]))
        ours.append(seconds)
        right += report.verdict in line["accept"]
        spans = scope_for(None, line["given"]).read(line["claim"]).spans
        peer.append(timed(partial(compare, *(line["claim"][a:b] for a, b in spans)))[0])
    print(f"{len(claims)} claims, {right} with an accepted verdict")
    print(f"{'':<14}{'median':>12}{'worst':>12}{'total':>12}")
    rows = [[f(times) for f in (median, max, sum)] for times in (ours, peer)]
    for name, row in zip(("workings", "Math-Verify"), rows, strict=True):
        print(f"{name:<14}" + "".join(f"{seconds * 1000:9.1f} ms" for seconds in row))
    print(f"{'times faster':<14}" + "".join(f"{b / a:12.1f}" for a, b in zip(*rows, strict=True)))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
