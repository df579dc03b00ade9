"""What a proof may and may not rest on."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import sympy

import workings
from derivations.prover import Means, Proof, chain, prove
from derivations.scope import Scope
from tests.core.test_verdicts import PROVED, REFUTED
from workings import symbols as s


def proof_of(latex, *given):
    scope = Scope.of().given(*given)
    return prove(scope.relation(latex), scope.context)


def test_only_the_prover_makes_a_proof():
    proof = proof_of(r"\sum e_i = 0")
    with pytest.raises(TypeError):
        Proof(proof.claim, proof.context, (), (), 0, object())
    with pytest.raises((TypeError, ValueError)):
        replace(proof, claim=Scope.of().relation("1 = 0"))


@pytest.mark.parametrize(
    ("lemma", "here"),
    [
        ([r"\sum e_i = 0"], [r"\hat y_i = c x_i"]),
        ([r"b_0 = \bar y", r"\bar x = 0"], []),
        ([r"\mathrm{Var}(y_1) = \sigma^2"], [r"\mathrm{Var}(\epsilon_i) = v_i"]),
        ([r"E[c] = c"], ["c = b_1"]),
    ],
)
def test_a_result_is_not_used_under_other_definitions_or_hypotheses(lemma, here):
    proof = proof_of(*lemma)
    assert prove(proof.claim, proof.context, Means(lemmas=(proof,)))
    assert not prove(proof.claim, Scope.of().given(*here).context, Means(lemmas=(proof,)))


def test_a_chain_needs_its_signs_to_agree():
    assert chain([proof_of("0 \\le SSE"), proof_of("SSE < SST + 1")]).claim.sign == "<"
    with pytest.raises(ValueError, match="one way"):
        chain([proof_of("0 \\le SST"), proof_of("SST \\ge SSE")])


def test_a_folded_name_is_not_taken_for_a_constant():
    scope = Scope.of()
    means = Means(sums=True, moments=True, errors=True, derivatives=True)
    for latex in ["E[b_1] = b_1", r"\frac{\partial SSE}{\partial b_0} = 0", r"\sum e_i = n e_1"]:
        assert not prove(scope.relation(latex), scope.context, means)


def test_the_smallest_counterexample_is_shown():
    (step,) = workings.check(r"\sum x_i y_i = \frac{\sum x_i \sum y_i}{n}").steps
    assert step.counterexample.n == 3
    assert step.counterexample.values == {"x": ["0", "0", "1"], "y": ["0", "0", "1"]}
    assert (step.counterexample.left, step.counterexample.right) == ("1", "1/3")


def test_sympy_relations():
    def total(term):
        return sympy.Sum(term, (s.i, 1, s.n))

    k = sympy.IndexedBase("k")
    weights = sympy.Eq(k[s.i], (s.x[s.i] - s.xbar) / s.Sxx)
    assert workings.check(sympy.Eq(total(k[s.i] * s.y[s.i]), s.b1), [weights]).verdict == "proved"
    assert workings.check(sympy.Eq(s.Var(s.b1), s.sigma**2 / s.Sxx)).verdict == "proved"
    assert workings.check(s.R2 <= 1).verdict == "proved"
    assert workings.check(sympy.Eq(sympy.sqrt(s.F), s.t)).verdict == "refuted"
    assert workings.check(workings.derive("anova").result).verdict == "proved"
    with pytest.raises(workings.WorkingsError, match=r"sympy\.Eq"):
        workings.check(s.b1 == s.b0)


def test_threads_get_the_same_verdicts():
    rows = [row.split(" ;; ") for table in (PROVED, REFUTED) for row in table.split("\n")[1:-1:4]]

    def outcome(row):
        return [(s.verdict, s.counterexample) for s in workings.check(row[0], row[1:]).steps]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(outcome, rows)) == list(map(outcome, rows))


@pytest.mark.parametrize(
    "line",
    [
        r"E[(\sum a_i y_i)^2] = \sum_i \sum_j a_i a_j E[y_i y_j]",
        r"E[\sum_{i<j} a_i a_j y_i y_j] = \sum_{i<j} a_i a_j E[y_i y_j]",
        r"Cov(\sum a_i y_i, \sum c_j y_j) = \sum_i \sum_j a_i c_j Cov(y_i, y_j)",
        r"Var(\sum a_i y_i) = \sum a_i^2 Var(y_i) + \sum_{i \ne j} a_i a_j Cov(y_i, y_j)",
    ],
)
def test_linearity_alone_takes_an_expectation_through_a_double_sum(line):
    scope = Scope.of()
    assert prove(scope.relation(line), scope.context, Means(sums=True, moments=True))
    assert not prove(scope.relation(line), scope.context, Means(sums=True))


def test_algebra_inside_a_sum_may_move_a_root_out_of_a_denominator():
    scope = Scope.of()
    line = r"\sum (x_i/\sqrt a - 1/\sqrt c)^2 = \sum (x_i^2/a - 2 x_i/(\sqrt a \sqrt c) + 1/c)"
    assert prove(scope.relation(line), scope.context, Means())


def test_a_new_point_moves_only_the_names_that_mention_it():
    scope = Scope.of().given(r"g = x_0 - \bar x")
    means = Means(sums=True, derivatives=True)
    assert prove(scope.relation(r"\frac{d}{dx_0} b_1 (x_0 - \bar x) = b_1"), scope.context, means)
    assert not prove(scope.relation(r"\frac{d}{dx_0} b_1 g = 0"), scope.context, means)
    assert not prove(scope.relation(r"\frac{d}{dx_1} b_1 = 0"), scope.context, means)
