"""Printed arithmetic is judged with its rounding."""

import json
import math
from fractions import Fraction

import pytest
from flint import fmpq
from hypothesis import given
from hypothesis import strategies as st

from derivations import model
from derivations.scope import Scope
from numeric.reals import sqrt
from workings import check
from workings.checking.arithmetic import is_arithmetic, judge_arithmetic

CASES = {
    "proved": ["2 + 2 = 4", "0.5 + 0.25 = 0.75", "2.3 < 4.1", r"\ln 2 + \ln 3 = \ln 6"],
    "consistent": [
        r"20.512 - 0.314 \times 17 = 15.180",
        "1/8 = 0.13",
        "1/8 = 0.12",
        "7/2 = 4",
        r"12 = 3.4 \times 3.5",
        "0.726 = 0.73",
        "2.3 + 0.04 = 2.3",
        r"\sqrt{6.25 + 0.1} = 2.52",
        "e^{-0.25} = 0.78",
        r"\frac{4.2 \times 10^6}{13} = 3.2 \times 10^5",
        "(1.2 - 3.4)^2 + (2.2 - 3.4)^2 + (6.8 - 3.4)^2 = 18.5",
        "0.05 < 0.05",
    ],
    "refuted": [
        "2 + 2 = 5",
        "99 + 2 = 100",
        "3 = 4",
        "0.72 = 0.73",
        "1/8 = 0.14",
        "2/3 = 0.66",
        "1/3 = 1/4",
        "4.1 < 2.3",
        "3 < 3",
        "-0.25^2 = 0.0625",
        "2^{0.5} = 1.45",
        "2.5 - 2.5 = 0.1",
        "(7.1 - 0.2)/7.1 = 0.983",
    ],
    "undecided": [
        "412 + 231 = 644",
        "13100000/23 = 570000",
        "1 - 0.726 = 0.275",
        r"\log 100 = 2",
        "1/0 = 1",
        "1/(2.3 - 2.25) = 7",
        "10^{10^{10}} = 3",
        "10^{100} + 0.1 - 10^{100} = 0.5",
    ],
}


@pytest.mark.parametrize(("claim", "verdict"), [(c, v) for v, each in CASES.items() for c in each])
def test_verdicts(claim, verdict):
    assert check(claim).verdict == verdict


@pytest.mark.parametrize(
    ("claim", "value", "suggestion"),
    [
        ("50.00/3.000 = 16.76", "≈ 16.6667", "50.00/3.000 = 16.67"),
        ("1.25 - 3.5 = 2.25", "-2.25", "1.25 - 3.5 = -2.25"),
        (r"9000/7 = 1.8 \times 10^3", "≈ 1286", r"9000/7 = 1.3 \times 10^{3}"),
        ("0.72 = 0.73", "0.72", None),
    ],
)
def test_a_refutation_gives_the_right_value(claim, value, suggestion):
    (step,) = check(claim).steps
    assert (step.counterexample.left, step.suggestion) == (value, suggestion)


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        (r"\bar x = 3.33", "consistent"),
        (r"\bar x = 3.34", "refuted"),
        ("r = 0.707", "consistent"),
        ("r = -0.707", "refuted"),
        (r"n \bar y = 123", "consistent"),
        (r"n \bar y = 127", "refuted"),
    ],
)
def test_names_with_exact_or_printed_values(claim, verdict):
    scope = Scope.of()
    values = {
        model.mean_x: fmpq(10, 3),
        model.correlation: sqrt(fmpq(1, 2)),
        model.mean_y: scope.expression("12"),
        model.n: scope.expression("10"),
    }
    relation = scope.relation(claim)
    assert is_arithmetic(relation, values)
    assert not is_arithmetic(relation)
    assert judge_arithmetic(relation, values).verdict == verdict


FORMULAS = [
    ("{a} - ({b})({c})", lambda a, b, c: a - b * c),
    ("({a} - {b})/{a} + {c}", lambda a, b, c: (a - b) / a + c),
    ("({a} - {c})^2 + ({b} - {c})^2", lambda a, b, c: (a - c) ** 2 + (b - c) ** 2),
    (r"\sqrt{{{a}/{b}}} - {c}", lambda a, b, c: math.sqrt(a / b) - c),
]
unrounded = st.integers(10**6, 10**8).map(lambda k: float(Fraction(10 * k + 3, 10**7)))


@given(st.sampled_from(FORMULAS), unrounded, unrounded, unrounded, st.integers(1, 4))
def test_honest_rounding_is_never_refuted_and_a_gross_error_always(formula, a, b, c, places):
    latex, compute = formula
    # Different places, so that two values never print alike.
    left = latex.format(a=f"{a:.2f}", b=f"{b:.3f}", c=f"{c:.4f}")
    result = compute(a, b, c)
    assert check(f"{left} = {result:.{places}f}").verdict in ("proved", "consistent")
    assert check(f"{left} = {result + 3:.{places}f}").verdict == "refuted"


def test_the_reference_claims(shared):
    claims = map(json.loads, (shared / "claims/claims.jsonl").read_text().splitlines())
    verdicts = [(check(c["claim"]).verdict, c) for c in claims if c["needs"] == "arithmetic"]
    assert verdicts
    assert [c["claim"] for verdict, c in verdicts if verdict not in c["accept"]] == []


def test_a_repair_keeps_the_digits_of_a_result_whose_point_was_misplaced():
    assert check("0.0193/6 = 0.032").steps[0].suggestion == "0.0193/6 = 0.0032"
