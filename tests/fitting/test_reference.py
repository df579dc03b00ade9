"""NIST's certified values, and the figures in two chapters of lecture notes."""

import csv
import json
import re
from decimal import Decimal

import pytest

import workings
from derivations import model
from numeric.reals import to_decimal, to_float

NIST = {
    "residual_sd": "residual_sd",
    "r_squared": "r_squared",
    "df_regression": "df_regression",
    "df_residual": "df_residual",
    "ss_regression": "ss_regression",
    "ss_residual": "ss_residual",
    "ms_regression": "ms_regression",
    "ms_residual": "mse",
    "f_statistic": "f",
}


def test_nist_to_15_digits(shared):
    problems = json.loads((shared / "data/nist-certified.json").read_text())
    assert len(problems) == 3
    for problem in problems.values():
        fit = workings.fit(
            "x", "y", data=shared / "data" / problem["file"], intercept=problem["intercept"]
        )
        certified = {ours: problem[theirs] for theirs, ours in NIST.items()}
        for key, estimate in problem["estimates"].items():
            name = {"B0": "intercept", "B1": "slope"}[key]
            certified |= {name: estimate, f"{name}_se": problem["standard_errors"][key]}
        for name, value in certified.items():
            assert to_decimal(fit.value(name), 15) == Decimal(f"{Decimal(value):.14e}"), name


@pytest.fixture
def fits(shared):
    folder = shared / "data"
    with (folder / "trump2016.csv").open() as file:
        states = [row for row in csv.DictReader(file) if "District of Columbia" not in row.values()]
    names = "hate_groups_per_million", "percent_Trump_votes"
    return {
        "trump2016": workings.fit(*([Decimal(row[name]) for row in states] for name in names)),
        "stinchcombe": workings.fit(
            "seasonality", "percent_clerks", data=folder / "stinchcombe.csv"
        ),
        "yule1899": workings.fit("outratio", "paup", data=folder / "yule1899.csv"),
    }


DX, DY = model.x - model.mean_x, model.y - model.mean_y
COLUMNS = {
    "dx": DX,
    "dy": DY,
    "dx2": DX**2,
    "dy2": DY**2,
    "dxdy": DX * DY,
    "fitted": model.fitted,
    "residual": model.residual,
    "fitted_dev2": (model.fitted - model.mean_y) ** 2,
    "residual2": model.residual**2,
    "leverage": model.leverage,
}
RENAMED = {
    "sse": "ss_residual",
    "ssto": "ss_total",
    "ssr": "ss_regression",
    "F": "f",
    "p_F": "f_p",
    "r2": "r_squared",
    "adj_r2": "adjusted_r_squared",
    "df_error": "df_residual",
    "std_slope": "standardized_slope",
    "first_order_autocorrelation": "autocorrelation",
}
OTHERS = {
    "F_critical_0.05": lambda fit: fit.test().f_critical,
    "origin_slope": lambda fit: fit.test(intercept=0).restricted_slope,
    "origin_sse": lambda fit: fit.test(intercept=0).ss_restricted,
    "origin_sse_minus_sse": lambda fit: (
        fit.test(intercept=0).exact.ss_restricted - fit.exact.ss_residual
    ),
    "F_intercept_zero": lambda fit: fit.test(intercept=0).f,
    "p_F_intercept_zero": lambda fit: fit.test(intercept=0).p,
    "sum_dx": lambda fit: fit.evaluate(r"\sum (x_i - \bar x)"),
    "sum_dy": lambda fit: fit.evaluate(r"\sum (y_i - \bar y)"),
    "fitted_at_13": lambda fit: fit.predict(13),
    "mean_response_at_35": lambda fit: fit.predict(35),
    "tolerance": lambda fit: fit.exact.mse / fit.exact.s_xx / fit.exact.slope_se**2,
    "max_leverage_case": lambda fit: fit.high_leverage[0] + 1,
}


def figure(fit, quantity, note):
    if quantity in OTHERS:
        return float(OTHERS[quantity](fit))
    if cell := re.fullmatch(r"(?:table\d\.)?(\w+)\[(\d+)\]", quantity):
        return to_float(*fit.row_values(COLUMNS[cell[1]], [int(cell[2]) - 1]))
    name = re.sub(r"^(se|t|p)_(slope|intercept)$", r"\2_\1", RENAMED.get(quantity, quantity))
    if name in ("var_x", "var_y", "cov_xy") and note != "divisor n-1":
        name += "_n"
    return to_float(fit.value(name))


def test_every_chapter_figure_that_comes_with_data(shared, fits):
    lines = (shared / "data/printed-figures.jsonl").read_text().splitlines()
    figures = [each for each in map(json.loads, lines) if each["dataset"] in fits]
    assert len(figures) == 173
    for each in figures:
        found = figure(fits[each["dataset"]], each["quantity"], each["note"])
        assert found == pytest.approx(float(each["exact"]), rel=6e-15, abs=0), each


def test_the_cases_that_systat_warns_of(fits):
    assert (fits["yule1899"].high_leverage, fits["yule1899"].outliers) == ([14], [])
