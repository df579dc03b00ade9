"""Every subcommand, when the streams, the paths or the arguments are not as they should be."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from workings import exercises
from workings.cli import COMMANDS, main

USES = {
    "derive": ["slope"],
    "explain": [r"\sum e_i = 0"],
    "minimize": [r"\sum (y_i - a)^2", "--over=a"],
    "check": ["--claim", r"\sum e_i = 0", "--verbose"],
    "fit": ["data.csv"],
    "sheet": ["data.csv", "--no-plots"],
    "exercises": ["--count=1", "--to=txt", "-o", "Σ"],
    "mark": ["set/key.json", "set/answers.csv"],
}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("data.csv").write_text("x,y\n1,2\n2,5\n3,4\n4,9\n")
    drawn = exercises.draw(exercises.numbered(1), seed=1, design=exercises.Design())
    exercises.write_set(exercises.ClassSet(drawn, ["slope"]), "set", to="txt")


def run(*arguments, status=0, charset="utf-8"):
    result = CliRunner(charset=charset).invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output_bytes.decode()


@pytest.mark.parametrize("name", COMMANDS)
def test_output_is_utf_8_whatever_the_locale(name):
    assert not run(name, *USES[name], charset="cp1252").isascii()


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.parametrize("output", ["data.csv/out.html", "a" * 300 + ".html"], ids=["file", "long"])
def test_an_output_that_cannot_be_written(name, output):
    shown = run(name, *USES[name], "-o", output, status=2)
    assert "Error: Cannot" in shown and "File exists" not in shown


@pytest.mark.skipif(os.name != "posix", reason="pipes differ")
def test_a_closed_pipe_is_not_taken_for_a_refutation():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-c", "from workings.cli import main; main()", "check"]
    with open(writing, "wb") as pipe:
        done = subprocess.run([*command, *USES["check"]], stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (2, b"Error: The output was cut short: Broken pipe.\n")


def test_running_out_of_memory(monkeypatch):
    monkeypatch.setattr("workings.tables.read_columns", lambda *_: bytes(2**62))
    assert "not enough memory" in run("fit", "data.csv", status=2)


def test_json_never_replaces_a_workbook():
    Path("book.xlsx").write_text("precious")
    assert ".json" in run("fit", "book.xlsx#Data", "--format=json", "-o", "book.xlsx", status=2)
    assert Path("book.xlsx").read_text() == "precious"


@pytest.mark.parametrize(
    ("arguments", "status", "shown"),
    [
        (["explain", r"-\hat\beta_1 \bar x = \hat\beta_0 - \bar y"], 0, "Result"),
        (["explain", r"-\overline{x} = -\sum x_i / n"], 0, "Result"),
        (["explain", "--claim", r"\sum e_i = 0"], 0, "Result"),
        (["explain", "-h"], 0, "Usage"),
        (["minimize", r"-2 \theta \bar y + \theta^2", "--over", r"\theta"], 0, "Results"),
        (["explain", "n = n", "--notaton", "kutner"], 2, "--notation"),
        (["explain", "$"], 2, "single quotes"),
        (["minimize", "a^2", "--over", ""], 2, "empty"),
        (["check", r"\sum e_i = 0"], 2, "--claim"),
        (["explain", r"\sum k_i x_i = 1"], 1, "Nothing is known about kᵢ"),
        (["explain", r"S_{xx} = \sum x_i^2 - \bar x^2"], 1, r"\sum x_i^2 - n\bar x^2"),
        (["fit", "data.csv", "-o", "fit.txt"], 0, "Wrote fit.txt"),
        (["exercises", "--count=1", "--to=md", "-o", "new", "--title=caf\udce9"], 0, "Wrote"),
    ],
)
def test_arguments_as_people_type_them(arguments, status, shown):
    assert shown in run(*arguments, status=status)


def test_limits_are_named():
    Path("big.toml").write_text("#" * 100_001)
    assert "100 kB" in run("derive", "slope", "--notation=big.toml", status=2)
    Path("big.csv").write_text("x,y\n1,2\n2,5\n3,1e10001\n4,4\n")
    assert "±10,000" in run("fit", "big.csv", status=2)
