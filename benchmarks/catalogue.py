"""The catalogue's speed, against SymPy in the same run.

    python benchmarks/catalogue.py [identities] [command] [explanations]

identities: proving each against `sympy.simplify`, capped at 5 s. The target is 100 times faster.
command: one whole `workings derive NAME` over `python -c "import sympy"`. The target is 2.5.
explanations: `explain` on each claim that the tests have, once, over the same import.
"""

from __future__ import annotations

import signal
import subprocess
import sys
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median, quantiles

import sympy
from timing import best_times, compile_packages

import workings
from derivations import catalogue
from derivations.context import Context
from derivations.prover import Proof, prove
from derivations.symbolic import to_sympy
from derivations.tree import Derivative, Expr, Index, Mean, Moment, Sum, map_children, substitute

CAP = 5  # seconds
CLAIMS = Path(__file__).parents[1] / "tests" / "on_demand" / "claims.txt"


class Capped(BaseException):
    """Not an Exception, which SymPy might catch."""


def written_out(node: Expr, context: Context, depth: int = 0) -> Expr:
    """Every name put in, and each nested sum with an index of its own, as SymPy needs."""
    if (body := context.unfold(node)) is not None:
        return written_out(body, context, depth)
    if isinstance(node, Sum | Mean):
        index = f"m{depth}"
        body = substitute(node.body, {Index(node.index): Index(index)})
        return replace(node, body=written_out(body, context, depth + 1), index=index)
    return map_children(node, lambda child: written_out(child, context, depth))


def is_plain_identity(proof: Proof) -> bool:
    """`simplify` cannot be told of the errors, of hypotheses, or what a derivative holds fixed."""
    nodes = proof.context.nodes(proof.claim.difference)
    special = proof.hypotheses or any(isinstance(node, Moment | Derivative) for node in nodes)
    return proof.claim.sign == "=" and not special


def time_simplify(proof: Proof) -> tuple[float, bool]:
    def stop(*_: object) -> None:
        raise Capped

    difference = to_sympy(written_out(proof.claim.difference, proof.context))
    signal.signal(signal.SIGALRM, stop)
    signal.alarm(CAP)
    start = time.perf_counter()
    try:
        proved = sympy.simplify(difference) == 0
        return time.perf_counter() - start, proved
    except Capped:
        return CAP, False
    except StopIteration:  # SymPy 1.14 fails so on some quotients of sums
        return time.perf_counter() - start, False
    finally:
        signal.alarm(0)


def identities() -> None:
    results = (proof for name in catalogue.entries() for proof in catalogue.build(name).results)
    proofs = list(filter(is_plain_identity, results))
    ours, peer, proved, simplified = [], [], 0, 0
    for proof in proofs:
        # The whole result from its definitions, with none of the steps to help.
        start = time.perf_counter()
        proved += bool(prove(proof.claim, proof.context))
        ours.append(time.perf_counter() - start)
        seconds, success = time_simplify(proof)
        peer.append(seconds)
        simplified += success
    print(f"{len(proofs)} identities{'proved':>10}{'median':>12}{'total':>12}")
    for name, count, times in (("workings", proved, ours), ("sympy.simplify", simplified, peer)):
        print(f"{name:<15}{count:8}{median(times) * 1000:9.1f} ms{sum(times):10.2f} s")
    print(f"{'times faster':<23}{median(peer) / median(ours):12.0f}{sum(peer) / sum(ours):12.0f}")


def own_work(name: str) -> float:
    """Processor time to prove and print an entry with all that it cites, to find the slowest."""
    times = []
    for _ in range(3):
        catalogue.build.cache_clear()
        start = time.process_time()
        str(workings.derive(name))
        times.append(time.process_time() - start)
    return min(times)


def process(*arguments: str) -> partial[object]:
    return partial(subprocess.run, [sys.executable, *arguments], check=True, capture_output=True)


def command() -> None:
    compile_packages()

    ranked = sorted(catalogue.entries(), key=own_work)
    names = ["anova", ranked[len(ranked) // 2], *ranked[-3:]]
    labels = ["", "median", "third slowest", "second slowest", "slowest"]
    jobs = [process("-m", "workings", "derive", name) for name in names]
    peer, *ours = best_times([process("-c", "import sympy"), *jobs], rounds=15)
    print(f"{'import sympy':<36}{peer:6.2f} s")
    for name, label, seconds in zip(names, labels, ours, strict=True):
        print(f"{name:<36}{seconds:6.2f} s {seconds / peer:5.1f} times   {label}")


def explanations() -> None:
    rows = [row for row in CLAIMS.read_text(encoding="utf-8").splitlines() if row[0] != "#"]
    times, lengths = [], []
    for claim, *given in (row.split(" ; ") for row in rows):
        start = time.perf_counter()
        lengths.append(len(workings.explain(claim, given).steps))
        times.append(time.perf_counter() - start)
    (peer,) = best_times([process("-c", "import sympy")], rounds=5)
    short = sum(length <= 10 for length in lengths)
    print(f"{len(rows)} claims explained, {short} in 10 lines or fewer")
    figures = {
        "median": median(times),
        "9 in 10": quantiles(times, n=10)[-1],
        "slowest": max(times),
    }
    for label, seconds in figures.items():
        print(f"{label:<10}{seconds:6.2f} s {seconds / peer:5.1f} times import sympy")


if __name__ == "__main__":
    for part in (identities, command, explanations):
        if part.__name__ in sys.argv or not sys.argv[1:]:
            part()
