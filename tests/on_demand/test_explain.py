import json
from pathlib import Path
from unicodedata import normalize

import pytest
import sympy
from click.testing import CliRunner

import workings
from derivations.explaining import equations, known
from derivations.explaining.naming import name_of
from derivations.matrices.reading import in_matrix_form
from derivations.notations import NOTATIONS
from derivations.prover import Means, prove
from derivations.scope import Scope
from numeric.evaluator import search
from workings import symbols
from workings.cli import main
from workings.deriving.explaining import FalseClaimError, NoExplanationError, explain
from workings.scopes import scope_for


def rows(name):
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


def lines(claim, *given):
    pairs = ((step.text.partition(" = ")[2], step.reason) for step in explain(claim, given).steps)
    return [tuple(normalize("NFC", text) for text in pair) for pair in pairs]


@pytest.mark.parametrize("row", rows("claims.txt") + rows("matrix_claims.txt"))
def test_a_true_claim_is_explained_by_lines_that_hold_on_data(row, monkeypatch):
    monkeypatch.setattr(equations, "POLISH", 0)  # the first route will do, and is quick to find
    claim, *given = row.split(" ; ")
    derivation = explain(claim, given).source
    stated = scope_for(None, given, claim).read(claim).relations
    assert [proof.claim for proof in derivation.results] == stated
    for step in derivation.steps:
        assert not search(step.relation, step.proof.context, thorough=False).counterexample


def test_the_shared_claims(shared):
    records = map(json.loads, (shared / "claims/claims.jsonl").read_text("utf-8").splitlines())
    true = [r for r in records if "proved" in r["accept"] and r["needs"] in ("algebra", "moment")]
    lengths = [len(explain(record["claim"], record["given"]).steps) for record in true]
    assert sum(length <= 10 for length in lengths) >= 0.9 * len(true) > 40


def test_it_reads_like_a_blackboard():
    assert lines(r"S_{xx} = \sum x_i^2 - n \bar x^2") == [
        ("Σ(xᵢ − x̄)²", "definition of S_xx"),
        ("Σ(xᵢ² − 2x̄xᵢ + x̄²)", "expand"),
        ("Σxᵢ² − 2x̄ Σxᵢ + nx̄²", "split the sum"),
        ("Σxᵢ² − 2nx̄² + nx̄²", "Σxᵢ = nx̄"),
        ("Σxᵢ² − nx̄²", "collect terms"),
    ]


def test_it_unfolds_only_what_it_needs():
    assert lines(r"\sum \hat y_i e_i = \sum (b_0 + b_1 x_i) e_i") == [
        ("Σ(β̂₀ + β̂₁xᵢ)eᵢ", "definition of ŷᵢ")
    ]


def test_a_shortcut_formula_is_recognized_whole():
    claim = r"\frac{n \sum x_i y_i - \sum x_i \sum y_i}{n \sum x_i^2 - (\sum x_i)^2} = b_1"
    assert [line for line, _ in lines(claim)] == ["n S_xy / (n S_xx)", "S_xy/S_xx", "β̂₁"]


def test_a_claim_about_the_errors_is_worked_by_putting_in_the_model():
    claim = r"\frac{\sum x_i y_i}{\sum x_i^2} = \beta + \frac{\sum x_i \epsilon_i}{\sum x_i^2}"
    assert lines(claim, r"y_i = \beta x_i + \epsilon_i")[0] == ("Σxᵢ(βxᵢ + εᵢ) / Σxᵢ²", "the model")


def test_a_claim_about_r_goes_through_the_results_about_r():
    assert "t-from-r" in explain(r"r^2 = \frac{t^2}{t^2 + n - 2}").uses


@pytest.mark.parametrize(
    ("before", "after", "name"),
    [
        ("a + 2 b - a", "2 b", "collect terms"),
        ("c (a + b) / (a + b)", "c", "cancel"),
        ("a b / b + a", "2 a", "cancel and collect"),
        ("a (b + c)", "a b + a c", "expand"),
        ("a b + a c", "a (b + c)", "factor"),
        ("a^2 - 2 a b + b^2 + c", "(a - b)^2 + c", "complete the square"),
        ("1/a + 1/b", "(a + b) / (a b)", "combine the fractions"),
        ("a b / c", "(b / c) a", "rearrange"),
        (r"\sqrt{a^2 c} / \sqrt{c}", "|a|", "rules for roots"),
    ],
)
def test_algebra_is_named_for_what_it_does(before, after, name):
    assert name_of(*map(Scope.of().expression, (before, after))).words == name


def test_a_name_that_the_givens_take_over_is_not_printed_for_its_usual_meaning():
    given = [r"SSR = \sum e_i^2", r"SSE = \sum (\hat y_i - \bar y)^2"]
    assert [line for line, _ in lines("R^2 = 1 - SSR/SST", *given)] == [
        "1 − SS_res/SST",
        "1 − Σeᵢ² / SST",
        "1 − SSR/SST",
    ]


def test_a_long_claim_may_have_long_lines():
    left = " + ".join(rf"\sum (x_i + {k})^2" for k in range(2, 17))
    assert len(explain(left + r" = 15 \sum x_i^2 + 270 \sum x_i + 1495 n").steps) <= 5


@pytest.mark.parametrize(
    ("claim", "itself"),
    [
        (r"\sum e_i = 0", "residuals-sum-to-zero"),
        (r"0 = \sum x_j e_j", "residuals-orthogonal-to-x"),
        (r"\sum (y_i - \bar y)^2 - \sum e_i^2 = \sum (\hat y_i - \bar y)^2", "anova"),
        (r"\sum y_i^2 - (\sum y_i)^2 / n = S_{yy}", "shortcut-formulas"),
        (r"Var(b_1) = \sigma^2 / \sum (x_i - \bar x)^2", "variance-of-slope"),
        (r"E[SSE / (n - 2)] = \sigma^2", "expected-mse"),
    ],
)
def test_it_cites_neither_the_claim_nor_what_comes_after(claim, itself):
    course = workings.catalogue()
    derivation = explain(claim)
    assert len(derivation.steps) >= 3
    assert set(derivation.uses) <= set(course[: course.index(itself)])


def test_it_cites_earlier_results():
    assert "variance-of-slope" in explain(r"Cov(b_0, b_1) = -\bar x \sigma^2 / S_{xx}").uses


@pytest.mark.parametrize("scope", [Scope.of(), in_matrix_form(Scope.of())])
def test_every_citable_result_is_in_the_catalogue(scope):
    everything = known.Known(scope.context)
    facts = known.facts(scope.matrices)
    assert [fact.entry for fact in facts if not everything.citation(fact)] == []


def test_results_about_the_usual_line_are_not_cited_for_another():
    given = [r"\hat y_i = b x_i", r"b = \sum x_i y_i / \sum x_i^2"]
    derivation = explain(r"\sum x_i e_i + a = a", given)
    assert not any("residuals" in name for name in derivation.uses)
    assert derivation.steps[0].reason.startswith("definition")


def test_an_algebra_line_opens_no_sum_and_no_name():
    for step in explain(r"\sum (y_i - \hat y_i)(\hat y_i - \bar y) = 0").source.steps:
        if step.reason in (("collect terms",), ("simplify",), ("expand",)):
            assert prove(step.relation, step.proof.context, Means())


def test_the_result_is_the_claim_whichever_side_the_work_is_on():
    result = explain(r"b_1 = \beta_1 + \sum (x_i - \bar x) \epsilon_i / S_{xx}").result
    assert result.lhs == symbols.b1


def test_assumptions_are_listed():
    derivation = explain(r"E[\sum c_i y_i] = \beta_1", [r"\sum c_i = 0", r"\sum c_i x_i = 1"])
    assert {"Σcᵢ = 0", "Σcᵢxᵢ = 1"} <= set(derivation.assumptions)
    assert any("mean 0" in each for each in derivation.assumptions)


def test_a_result_that_needs_an_idea_comes_from_the_catalogue():
    assert explain(r"1 \ge h_{ii}").title == workings.derive("leverage-bounds").title


def test_sympy_claims():
    total = sympy.Sum((symbols.x[symbols.i] - 3) * symbols.e[symbols.i], (symbols.i, 1, symbols.n))
    assert "residuals-sum-to-zero" in explain(sympy.Eq(total, 0)).uses


@pytest.mark.parametrize("notation", NOTATIONS)
def test_it_prints_in_each_notation(notation):
    derivation = explain(r"Cov(\hat\beta_0, \hat\beta_1) = -\bar x Var(\hat\beta_1)", (), notation)
    assert ("b₀" in str(derivation)) == (notation == "kutner")
    assert "definition of" in derivation.to_latex()


def test_a_false_claim_raises_with_its_counterexample():
    with pytest.raises(FalseClaimError, match="is false for n = 3") as raised:
        explain(r"\sum x_i y_i = S_{xy} + n \bar x \bar y = S_{xy}")
    assert raised.value.counterexample.left != raised.value.counterexample.right


def test_a_true_claim_beyond_the_rules_says_so():
    with pytest.raises(NoExplanationError, match="is true, but"):
        explain(r"\sum i^2 = n (n + 1) (2 n + 1) / 6")


@pytest.mark.parametrize("claim", ["", r"\sum x_i", r"\frac{1}{ = 2", "1/3 = 0.33", "2 + 2 = 5", 3])
def test_bad_input_gets_a_message(claim):
    with pytest.raises(workings.WorkingsError):
        explain(claim)


@pytest.mark.parametrize(
    ("arguments", "status", "shown"),
    [
        ([r"\sum k_i = 0", "--given", r"k_i = (x_i - \bar x) / S_{xx}"], 0, "definition of kᵢ"),
        ([r"-\sum e_i \bar x = 0"], 0, "Result"),
        ([r"\sum e_i y_i = 0"], 1, "is false for n = 3"),
        ([r"\sum i = n (n + 1) / 2"], 1, "is true, but"),
        ([r"\sum (x_i"], 2, "Error"),
    ],
)
def test_the_command(arguments, status, shown):
    result = CliRunner().invoke(main, ["explain", *arguments])
    assert (result.exit_code, shown in result.output) == (status, True)
