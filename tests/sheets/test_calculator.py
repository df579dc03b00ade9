"""Type each printed calculation into a calculator that shares nothing with the package."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal, localcontext
from fractions import Fraction

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

import workings
from workings.pages import Chain

WIDE = Context(2000, ROUND_HALF_UP)
ARITHMETIC = re.compile(r"(?:\\(?:frac|sqrt|times|cdot|left|right)|[-+^\d. (){}])+")


def typed(latex):
    """The value of LaTeX arithmetic, by turning it into Python."""
    code = re.sub(r"\\left|\\right", "", latex)
    while r"\frac" in code or "{" in code:
        code = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))", code)
        code = re.sub(r"(\\sqrt|\^)\{([^{}]*)\}", r"\1(\2)", code)
    code = re.sub(r"\\times|\\cdot", "*", code).replace("^", "**").replace(r"\sqrt", "root")
    code = re.sub(r"([\d)]) *(?=[(r])", r"\1*", code)
    code = re.sub(r"[\d.]+", r"Fraction('\g<0>')", code)
    return eval(code, {"Fraction": Fraction, "root": root})


def root(value):
    with localcontext(WIDE):
        return Fraction(Decimal(value.numerator * value.denominator).sqrt()) / value.denominator


def last_place(latex):
    mantissa, _, power = latex.partition(r" \times 10^")
    return Fraction(10) ** (int(power.strip("{}") or 0) - len(mantissa.partition(".")[2]))


def rounds_to(value, latex):
    """Halves go away from zero. The slack is that of `root`."""
    result, half = typed(latex), last_place(latex) / 2
    value *= 1 + Fraction(1, 10**1900)
    return result == 0 == round(value / half * 10**500) or (
        value * result > 0 and abs(result) - half <= abs(value) < abs(result) + half
    )


def calculations(sheet):
    """Each calculation as the list of its stages, in LaTeX."""
    found = []
    for line in (line for b in sheet.blocks if isinstance(b, Chain) for line in b.lines):
        if line.left:
            found.append([line.left.latex])
        found[-1] += re.split(r" = | \\approx ", line.right.latex)
    return found


def columns(size):
    whole = st.integers(-20, 20).map(Fraction)
    decimal = st.decimals(-1000, 1000, places=2).map(Fraction)
    binary = st.floats(-10, 10, width=32).map(Fraction)
    cells = st.sampled_from([whole, whole, decimal, binary])
    offset = st.sampled_from([0, 0, 0, 1_700_000_000])
    scale = st.sampled_from([0, 0, 0, -3, -9, 7, 18, -150, 150])
    return st.builds(
        lambda values, shift, power: [(v + shift) * Fraction(10) ** power for v in values],
        cells.flatmap(lambda cell: st.lists(cell, min_size=size, max_size=size)),
        offset,
        scale,
    )


DATA = st.integers(2, 8).flatmap(lambda n: st.tuples(columns(n), columns(n)))
CHOICES = st.fixed_dictionaries(
    {
        "digits": st.integers(0, 6),
        "exact": st.booleans(),
        "method": st.sampled_from(["deviations", "raw-sums"]),
        "null_slope": st.sampled_from([None, 1, "-1/3"]),
        "level": st.sampled_from([0.95, 0.5]),
        "at": st.sampled_from([0, "2.5"]),
    }
)


@settings(max_examples=max(150, settings().max_examples // 10))
@given(DATA, st.booleans(), CHOICES)
def test_typing_the_operands_gives_the_result(data, intercept, choices):
    assume(len(set(data[0])) > 1)
    sheet = workings.sheet(workings.fit(*data, intercept=intercept), **choices)
    checked = 0
    for *stages, result in calculations(sheet):
        for stage in filter(ARITHMETIC.fullmatch, stages[1:]):
            if r"\frac" in result or r"\sqrt" in result:
                continue
            assert rounds_to(typed(stage), result), f"{stages[0]} = {stage} = {result}"
            checked += 1
    assert checked
    assert not re.search(r"\bnan\b|\binf\b|None|restricted_", str(sheet))


@given(DATA, st.integers(0, 6))
@example(([0, 2000], [0, 1]), 0)
def test_results_are_the_exact_values_rounded(data, digits):
    x, y = data
    assume(len(set(x)) > 1)
    n = len(x)
    slope = Fraction(n * sum(map(lambda a, b: a * b, x, y)) - sum(x) * sum(y))
    slope /= n * sum(a * a for a in x) - sum(x) ** 2
    intercept = (sum(y) - slope * sum(x)) / n
    errors = sum((b - intercept - slope * a) ** 2 for a, b in zip(x, y, strict=True))
    sheet = workings.sheet(workings.fit(x, y), digits=digits, parts="line, anova")
    results = {stages[0]: stages[-1] for stages in calculations(sheet)}
    for name, exact in (
        (r"\hat{\beta}_1", slope),
        (r"\hat{\beta}_0", intercept),
        (r"\mathrm{SSE}", errors),
    ):
        assert rounds_to(exact, results[name])
        assert abs(typed(results[name]) - exact) <= abs(exact) * 5 / 10 ** max(digits, 1)


def test_the_calculator_rejects_the_chapters_own_line():
    assert not rounds_to(typed(r"7.956 - (-0.169) \times 39.556"), "14.631")
    assert rounds_to(typed(r"7.956 - (-0.169) \times 39.556"), "14.641")


@pytest.mark.parametrize(("y", "result"), [([0, 2001], "1.001"), ([0, -2001], "-1.001")])
def test_halves_go_away_from_zero(y, result):
    assert calculations(workings.sheet(workings.fit([0, 2000], y), parts="line"))[0][-1] == result


def test_where_no_decimals_can_the_fraction_is_shown():
    # The intercept is 7/3 − 7 × 1/3 = 0, which no two rounded thirds give.
    sheet = workings.sheet(workings.fit([0, 0, 1], [0, 0, 7]), parts="line")
    assert calculations(sheet)[1][-2:] == [r"\frac{7}{3} - 7 \cdot \frac{1}{3}", "0"]


def test_one_long_operand_does_not_lengthen_the_others():
    fit = workings.fit([1e-9, 2e-9, 4e-9], [7274809000000, 6301418000000, 5237076000001])
    numbers = calculations(workings.sheet(fit, parts="line"))[1][-2]
    assert numbers.startswith("6271101000000.333 - ")
