"""`workings fit`."""

import json

import pytest
from click.testing import CliRunner

from workings.cli import main

TABLE = "site,dose,yield\nA,1,1\nB,2,3\nC,,9\nD,3,2\nE,4,5\n"
KEYS = """n slope intercept slope_se intercept_se slope_t intercept_t slope_p intercept_p ss_total
ss_regression ss_residual mse residual_sd r r_squared adjusted_r_squared f f_p
durbin_watson notes"""


def run(*arguments, table=TABLE):
    return CliRunner().invoke(main, ["fit", *map(str, arguments)], input=table)


def test_the_summary_of_the_example():
    text = run("--example", "stinchcombe", "--at", "35").stdout
    assert "percent_clerks = 14.6309 − 0.168760 × seasonality" in text
    for figure in "18.5832", "0.726383", "−0.852281", "5.59145", "8.72435", "Durbin–Watson":
        assert figure in text


def test_json():
    result = run("-", "--format", "json", "--null-slope", "1.1", "--at", "1/2", "--level", "0.9")
    record = json.loads(result.stdout)
    assert set(KEYS.split()) <= set(record)
    assert (record["n"], record["slope"], record["dropped_rows"]) == (4, 1.1, [4])
    assert "row 4 (C)" in " ".join(record["notes"])
    assert (record["tests"][0]["p"], record["predictions"][0]["fitted"]) == (1, 0.55)
    assert record["intervals"]["slope"]["level"] == 0.9


def test_undefined_is_null():
    record = json.loads(run("-", "--no-intercept", "--format", "json").stdout)
    assert (record["intercept"], record["intercept_se"]) == (0, None)


@pytest.mark.parametrize("name", ["fit.md", "fit.json"])
def test_output_files(tmp_path, name):
    assert run("-", "-o", tmp_path / name).exit_code == 0
    assert "0.519615" in (tmp_path / name).read_text("utf-8")


def test_the_data_are_never_overwritten(tmp_path):
    (path := tmp_path / "data.txt").write_text(TABLE)
    assert run(path, "-o", path).exit_code == 2
    assert path.read_text() == TABLE


@pytest.mark.parametrize(
    ("arguments", "table", "message"),
    [
        ((), "x,y\n1,1\n1,2\n1,4\n", "x does not vary"),
        (("--level", "95"), TABLE, "between 0 and 1"),
        (("--at", "soon"), TABLE, "must be a number"),
        (("--at", "1e999999999"), TABLE, "exponent"),
        (("--at", "1/0"), TABLE, "must be a number"),
        (("--digits", "0"), TABLE, "significant digits"),
        (("--no-intercept", "--null-intercept", "2"), TABLE, "through the origin"),
    ],
)
def test_bad_input_gives_one_message(arguments, table, message):
    result = run("-", *arguments, table=table)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
