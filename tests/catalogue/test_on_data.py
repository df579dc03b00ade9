"""The evaluator, which shares no algebra with the prover, agrees with every line."""

import random
from contextlib import suppress

import pytest
from flint import fmpq
from hypothesis import example, given, settings
from hypothesis import strategies as st

from derivations import catalogue
from numeric.evaluator import Undefined, reals, search
from numeric.evaluator.evaluation import Effort
from numeric.evaluator.samples import ABOVE_ZERO, ALLOWED, GENERAL, Sample

WHOLE = st.integers(-50, 50).map(fmpq)
DECIMALS = st.integers(-99_999, 99_999).map(lambda k: fmpq(k, 1000))
TIES = st.sampled_from([fmpq(0), fmpq(1), fmpq(-2)])
OFFSETS = st.sampled_from([0, 0, 10**9, -(10**15)])
# Large enough to serve as the critical value that an interval assumes.
LARGE = [fmpq(10**40 + k) for k in range(3)]
# tests/matrices evaluates the lines of the others.
SCALAR = [name for name, entry in catalogue.entries().items() if "matri" not in entry.topic]


@st.composite
def data_sets(draw):
    n = draw(st.integers(3, 6))
    columns = []
    for _ in "xy":
        values, offset = draw(st.sampled_from([WHOLE, DECIMALS, TIES])), draw(OFFSETS)
        columns.append([offset + draw(values) for _ in range(n)])
    if len(set(columns[0])) == 1:
        columns[0][0] += 1
    return columns


def lines(name):
    derivation = catalogue.build(name)
    return [*(step.proof for step in derivation.steps), *derivation.results]


def signs(proof, xs, ys):
    """The sign of left − right at each free index, with other names drawn to fit any hypothesis."""
    found = []
    for pool in (GENERAL, ABOVE_ZERO, LARGE):
        values = {(z, (k,)): v for z, zs in (("x", xs), ("y", ys)) for k, v in enumerate(zs, 1)}
        sample = Sample(proof.context, len(xs), Effort(), random.Random(0), pool, values=values)
        with suppress(Undefined):
            sample.satisfy_equations(shuffle=False)
            if sample.prepare():
                evaluation = sample.evaluation()
                for places in sample.places(proof.claim, evaluation):
                    found.append(reals.sign(evaluation.value(proof.claim.difference, places)))
                break
    return found


@pytest.mark.parametrize("name", SCALAR)
def test_every_line_holds_on_generated_data(name):
    proofs, evaluated = lines(name), set()

    @settings(max_examples=settings.default.max_examples // 8)
    @given(data_sets())
    @example([[fmpq(k) for k in column] for column in ((1, 2, 4, 7), (3, -1, 2, 9))])
    def holds(data):
        for proof in proofs:
            for sign in signs(proof, *data):
                # None is an irrational difference whose 256-bit interval has 0 in it.
                assert (sign or 0) in ALLOWED[proof.claim.sign], proof.claim
                evaluated.add(proof)

    holds()
    assert evaluated == set(proofs)


def test_results_survive_a_search_for_counterexamples(name):
    for proof in catalogue.build(name).results:
        finding = search(proof.claim, proof.context)
        assert finding.witness, finding.obstacle
        assert finding.counterexample is None
