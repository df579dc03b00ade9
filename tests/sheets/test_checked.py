"""Our own checker reads our own sheets."""

import random

import pytest

import workings
from derivations.notations import NOTATIONS


def findings(path, **options):
    steps = workings.check_file(path, **options).steps
    assert sum(step.verdict in ("proved", "consistent") for step in steps) >= 10
    return [step.latex for step in steps if step.verdict in ("refuted", "unreadable")]


def random_sheet(seed):
    draw = random.Random(seed)
    size = draw.choice([3, 4, 9, 45])

    def column():
        spread, scale = draw.choice([(5, 1), (50, 1), (10_000, 100), (50, 10**9)])
        return [value / scale for value in draw.sample(range(-size, size + spread), size)]

    return workings.sheet(
        workings.fit(column(), column(), intercept=seed % 4 != 3),
        at=draw.choice([0, 2.5, -7]),
        digits=draw.choice([0, 2, 3, 6]),
        exact=draw.random() < 0.3,
        method=draw.choice(["deviations", "raw-sums"]),
        null_slope=draw.choice([None, 1, "-1/3"]),
        notation=list(NOTATIONS)[seed % len(NOTATIONS)],
        plots=False,
    )


@pytest.mark.parametrize("seed", range(20))
def test_nothing_is_refuted_or_unreadable(seed, tmp_path):
    path = random_sheet(seed).save(tmp_path / ("sheet.md" if seed % 3 else "sheet.tex"))
    assert findings(path) == []


@pytest.mark.parametrize("kind", ["html", "docx"])
def test_equations_set_in_tables_are_read_as_chains(kind, stinchcombe, tmp_path):
    sheet = workings.sheet(stinchcombe, at=35, null_intercept=10, derivations=True, plots=False)
    assert findings(sheet.save(tmp_path / f"sheet.{kind}")) == []


@pytest.mark.parametrize("kind", ["md", "tex"])
def test_a_changed_digit_is_found(kind, stinchcombe, tmp_path):
    path = workings.sheet(stinchcombe, at=35, plots=False).save(tmp_path / f"sheet.{kind}")
    assert findings(path) == []
    text = path.read_text(encoding="utf-8")
    path.write_text(text.replace("= 8.724 &", "= 8.742 &"), encoding="utf-8")
    assert any("8.742" in finding for finding in findings(path))


def test_names_are_not_read_as_formulas(tmp_path):
    names = {"x_name": r"$1 = 2$ \[3 = 4\]", "y_name": r"\(5 = 6\) $x_1% \input{a}"}
    fit = workings.fit_summary(n=9, mean_x=3, mean_y=5.5, var_x=7, var_y=13, cov_xy=6, **names)
    for kind in ("md", "tex"):
        assert findings(workings.sheet(fit, plots=False).save(tmp_path / f"sheet.{kind}")) == []
