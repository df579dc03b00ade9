"""Students are simulated with floats and textbook formulas, apart from the model's own."""

import math
from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from scipy import stats

from derivations.prover import Proof, prove
from derivations.tree import Relation
from workings.exercises import ClassSet, Design, Exercise, Student, draw, mark_exercise, numbered
from workings.exercises.answers import readings
from workings.exercises.questions import QUESTIONS
from workings.exercises.working import right_context

STINCHCOMBE = Exercise(
    Student("1"),
    ["73", "43", "29", "47", "43", "29", "20", "13", "59"],
    ["4.8", "7.6", "11.7", "3.3", "5.2", "11.7", "10.9", "12.5", "3.9"],
    "35",
)


def work(exercise, change=lambda name, value, found: value, swap=False):
    """Every answer in turn. `change` may alter one, and later steps then use the altered value."""
    x, y = ([float(v) for v in values] for values in (exercise.x, exercise.y))
    x, y = (y, x) if swap else (x, y)
    n, a = len(x), {}
    t = stats.t.ppf(0.975, n - 2)
    steps = {
        "mean_x": lambda: sum(x) / n,
        "mean_y": lambda: sum(y) / n,
        "s_xx": lambda: sum((u - a["mean_x"]) ** 2 for u in x),
        "s_xy": lambda: (
            sum(u * v for u, v in zip(x, y, strict=True)) - n * a["mean_x"] * a["mean_y"]
        ),
        "s_yy": lambda: sum((v - a["mean_y"]) ** 2 for v in y),
        "slope": lambda: a["s_xy"] / a["s_xx"],
        "intercept": lambda: a["mean_y"] - a["slope"] * a["mean_x"],
        "prediction": lambda: a["intercept"] + a["slope"] * float(exercise.at),
        "ss_total": lambda: a["s_yy"],
        "ss_regression": lambda: a["slope"] * a["s_xy"],
        "ss_residual": lambda: a["ss_total"] - a["ss_regression"],
        "mse": lambda: a["ss_residual"] / (n - 2),
        "residual_sd": lambda: math.sqrt(a["mse"]),
        "r_squared": lambda: a["ss_regression"] / a["ss_total"],
        "r": lambda: a["s_xy"] / math.sqrt(a["s_xx"] * a["s_yy"]),
        "slope_se": lambda: a["residual_sd"] / math.sqrt(a["s_xx"]),
        "slope_t": lambda: a["slope"] / a["slope_se"],
        "f": lambda: a["ss_regression"] / a["mse"],
        "slope_low": lambda: a["slope"] - t * a["slope_se"],
        "slope_high": lambda: a["slope"] + t * a["slope_se"],
    }
    for name, step in steps.items():
        a[name] = change(name, step(), a)
    return a


def typed(value):
    return f"{value:.3f}" if abs(value) >= 0.1 else f"{value:.3g}"


def marked(answers, exercise=STINCHCOMBE):
    cells = {name: a if isinstance(a, str) else typed(a) for name, a in answers.items()}
    marks = mark_exercise(ClassSet([exercise], list(answers)), exercise, cells)
    return {mark.question.name: (mark.verdict, mark.mistake) for mark in marks}


def exercise_of(seed):
    return draw(numbered(1), seed, Design(sign="mixed"))[0]


@settings(max_examples=25)
@given(st.integers(0, 10**6))
def test_a_careful_student_is_right(seed):
    exercise = exercise_of(seed)
    assert set(marked(work(exercise), exercise).values()) == {("right", None)}


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.sampled_from(list(QUESTIONS)))
@example(0, "slope")
@example(0, "mean_x")
def test_one_slip_costs_one_mark(seed, slip):
    exercise = exercise_of(seed)
    factor = 1.0371 if slip in ("s_xx", "s_yy", "ss_total", "mean_x", "mean_y") else 0.9713
    try:
        answers = work(exercise, lambda name, v, _: v * factor + 0.007 if name == slip else v)
    except ValueError:  # a negative variance, at which a student would stop
        return
    found = marked(answers, exercise)
    assert {name for name, (verdict, _) in found.items() if verdict == "wrong"} <= {slip}
    assert found[slip][0] != "follow-through"


@settings(max_examples=6)
@given(st.integers(0, 10**6))
def test_guesses_earn_nothing(seed):
    exercise = exercise_of(seed)
    right = work(exercise)
    guesses = {name: v * (1.37 + k / 7) + k + 1 for k, (name, v) in enumerate(right.items())}
    assert {verdict for verdict, _ in marked(guesses, exercise).values()} == {"wrong"}


RIGHT, SWAPPED = work(STINCHCOMBE), work(STINCHCOMBE, swap=True)
SSE, SSR, SXX = RIGHT["ss_residual"], RIGHT["ss_regression"], RIGHT["s_xx"]


@pytest.mark.parametrize(
    ("question", "answer", "mistake"),
    [
        ("slope", SWAPPED["slope"], "x and y swapped"),
        ("intercept", SWAPPED["intercept"], "x and y swapped"),
        ("mse", SSE / 8, "n − 1 for n − 2"),
        ("slope_se", math.sqrt(SSE / 8 / SXX), "n − 1 for n − 2"),
        ("residual_sd", math.sqrt(SSE / 9), "n for n − 2"),
        ("ss_residual", SSR, "SSR for SSE"),
        ("mse", SSR / 7, "SSR for SSE"),
        ("r_squared", 1 - RIGHT["r_squared"], "SSR for SSE"),
        ("slope", 0.169, "lost sign"),
        ("r", -RIGHT["r"], "lost sign"),
        ("intercept", RIGHT["mean_y"] + RIGHT["slope"] * RIGHT["mean_x"], "lost sign"),
        ("residual_sd", SSE / 7, "lost root"),
        ("slope_se", SSE / 7 / SXX, "lost root"),
        ("r", RIGHT["r_squared"], "lost root"),
        ("r_squared", RIGHT["r"], "lost square"),
        ("slope", 14.631, "slope and intercept swapped"),
        ("mse", SSE, "sum for mean square"),
        ("s_xx", 16968, "means not subtracted"),
        ("s_xx", SXX / 8, "variance for sum of squares"),
        ("slope_low", RIGHT["slope"] - 1.96 * RIGHT["slope_se"], "z for t"),
        ("intercept", "14.641", "rounding too early"),
        ("intercept", RIGHT["mean_y"] + 0.17 * RIGHT["mean_x"], "rounding too early"),
        ("slope", "-0.2", "too few digits"),
        ("intercept", "12.345", None),
    ],
)
def test_mistakes_are_named(question, answer, mistake):
    assert marked({question: answer}) == {question: ("wrong", mistake)}


def test_using_ones_own_rounded_answers_follows_through():
    found = marked(
        {"mean_x": "39.556", "mean_y": "7.956", "slope": "-0.169", "intercept": "14.641"}
    )
    assert found["slope"] == ("right", None)
    assert found["intercept"] == ("follow-through", "rounding too early")


def test_a_swap_is_named_once_and_then_followed():
    found = marked({name: SWAPPED[name] for name in ("slope", "intercept", "prediction")})
    assert found["slope"] == found["intercept"] == ("wrong", "x and y swapped")
    assert found["prediction"] == ("follow-through", None)


def test_follow_through_passes_over_what_was_not_asked():
    answers = work(STINCHCOMBE, lambda name, value, _: -0.15 if name == "slope" else value)
    found = marked({name: answers[name] for name in ("slope", "prediction", "mse", "slope_t")})
    assert [verdict for verdict, _ in found.values()] == ["wrong"] + ["follow-through"] * 3


@pytest.mark.parametrize(
    ("question", "cell", "verdict"),
    [
        *(
            ("slope", cell, "right")
            for cell in ["−0,169", "-.169", "-0.17", "-0.168", "b1 = -0.1688", "-43837/259760"]
        ),
        ("slope", "-487.078 / 2886.222", "right"),
        ("slope", "-1.69e-1", "right"),
        *(
            ("slope", cell, "right")
            for cell in ["-0.169 (3 d.p.)", "-0.169 to 3 sig figs", "-0.169 3dp", "-0.1687..."]
        ),
        ("slope", r"$-\frac{43837}{259760}$", "right"),
        ("mean_x", r"39\tfrac{5}{9}", "right"),
        ("mean_x", "39 5/9", "right"),
        ("mean_x", "≈ 39.6 points", "right"),
        *(
            ("mean_x", cell, "right")
            for cell in [
                "mean: 39.556",
                "it is about 39.6",
                "39.556kg",
                "39.556 (rounded)",
                "39.6?",
            ]
        ),
        ("ss_residual", "30.963 points squared", "right"),
        ("r_squared", "72.6 per cent", "right"),
        ("mean_x", "(356)/(9)", "right"),
        *(
            ("mean_x", cell, "unreadable")
            for cell in ["35(6/9)", "39.556 negative", "39.556 hundred", "39.556bn", "1:39.556"]
        ),
        ("mean_x", "40", "wrong"),
        ("mean_x", "39.554", "wrong"),
        ("s_xx", "2,886", "right"),
        ("s_xx", "2.886,222", "right"),
        ("prediction", "8,724", "right"),
        ("prediction", "8.724%", "right"),
        ("r_squared", "72.6 %", "right"),
        ("slope", "0", "wrong"),
        ("slope", "1e9999", "wrong"),
        *(("slope", cell, "blank") for cell in ["", " ", "-", "n/a", "?"]),
        *(
            ("slope", cell, "unreadable")
            for cell in ["no idea", "1/0", "-0.169 or 2", "2027-03-04"]
        ),
    ],
)
def test_answers_as_students_type_them(question, cell, verdict):
    assert marked({question: cell})[question][0] == verdict


@pytest.mark.parametrize(("cell", "value"), [("-1½", "-3/2"), ("-½", "-1/2"), ("-2 3/4", "-11/4")])
def test_mixed_numbers(cell, value):
    assert readings(cell)[0].value == Fraction(value)


def test_impossible_earlier_answers_do_no_harm():
    found = marked({"s_xx": "0", "slope": "1", "mse": "-4", "slope_se": "3", "slope_t": "9"})
    assert {verdict for verdict, _ in found.values()} == {"wrong"}


def test_small_values_need_their_significant_digits():
    tiny = Exercise(Student("1"), [f"{x}000" for x in STINCHCOMBE.x], STINCHCOMBE.y, "35")
    verdicts = [marked({"slope": cell}, tiny)["slope"][0] for cell in ("-0.000169", "0.000")]
    assert verdicts == ["right", "wrong"]


def test_residuals_from_a_wrong_line_follow_through():
    pairs = zip(map(float, STINCHCOMBE.x), map(float, STINCHCOMBE.y), strict=True)
    total = sum((y - 12 + 0.1 * x) ** 2 for x, y in pairs)
    found = marked({"mean_x": "30", "slope": "-0.1", "intercept": "12", "ss_residual": total})
    assert found["ss_residual"] == ("follow-through", None)


@pytest.mark.parametrize(
    ("question", "route"), [(q, route) for q in QUESTIONS.values() for route in q.routes]
)
def test_every_route_is_proved(question, route):
    assert isinstance(prove(Relation(question.symbol, "=", route), right_context()), Proof)
