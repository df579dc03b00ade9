"""The formats of a report, the command's exit status, and the cell magic."""

import json
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from workings import WorkingsError
from workings.checking import Report, Step, Verdict
from workings.cli import main

TRUE, FALSE, OPEN = r"\sum e_i = 0", r"\sum e_i y_i = 0", r"E[1/\hat\beta_1] = 1/\beta_1"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("true.md").write_text(f"Recall that ${TRUE}$.")
    Path("false.md").write_text(f"Recall that ${TRUE}$.\n\nHence ${FALSE}$.")
    Path("open.md").write_text(f"We have ${TRUE}$ and ${OPEN}$.")
    Path("empty.md").write_text("No formulas.")
    return lambda *arguments: CliRunner().invoke(main, ["check", *arguments])


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["true.md"], 0),
        (["true.md", "false.md"], 1),
        (["open.md"], 0),
        (["open.md", "--strict"], 1),
        (["empty.md"], 2),
        (["empty.md", "true.md", "--allow-empty"], 0),
        (["absent.md"], 2),
        (["--claim", TRUE], 0),
        (["--claim", FALSE], 1),
        (["--claim", OPEN], 1),
        (["--claim", r"\frac{"], 1),
        (["--claim", r"b_0 = \bar y", "--given", r"\bar x = 0"], 0),
        (["--claim", r"SSR = \sum e_i^2", "--notation", "wooldridge"], 0),
        (["--claim", TRUE, "--notation", "unknown"], 2),
        ([], 2),
        (["true.md", "--claim", TRUE], 2),
        (["true.md", "--given", "a = 1"], 2),
        (["true.md", "-x", "a"], 2),
        (["true.md", "-o", "report.png"], 2),
        (["true.md", "-o", "true.md"], 2),
    ],
)
def test_exit_status(run, arguments, status):
    result = run(*arguments)
    assert result.exit_code == status
    assert result.exception is None or isinstance(result.exception, SystemExit)
    assert ("Error" in result.stderr) == (status == 2)


def test_text_names_the_line_and_ends_with_the_counts(run):
    lines = run("false.md").stdout.splitlines()
    assert lines[0] == f"false.md:3: refuted: {FALSE}"
    assert lines[2].startswith("    counterexample: for n = 3, x = (")
    assert lines[3] == r"    did you mean: \sum e_i \hat{y}_i = 0"
    assert lines[-1] == "1 proved, 0 consistent, 1 refuted, 0 undecided, 0 unreadable, 0 noted"


def test_the_change_in_a_long_formula_is_pointed_out(run):
    claim = r"\sum (x_i - \bar x)(y_i - \bar y) = \sum x_i y_i - \frac{\sum x_i \sum y_i}{n - 1}"
    assert r"the change: \sum y_i}{n - 1}  →  \sum y_i}{n}" + "\n" in run("--claim", claim).stdout


def test_verbose_shows_how_every_step_was_read(run):
    assert "Σeᵢ = 0" not in run("true.md").stdout
    assert f"true.md:1: proved: {TRUE}\n    read as: Σeᵢ = 0" in run("true.md", "-v").stdout


def test_one_bad_file_does_not_stop_the_others(run):
    result = run("absent.md", "false.md")
    assert "Cannot read absent.md" in result.stderr
    assert "false.md:3: refuted" in result.stdout


def test_an_included_file_is_reported_once(run):
    Path("book.tex").write_text(r"\def\e{e_i} \input{part}")
    Path("part.tex").write_text(r"Hence $\sum \e y_i = 0$.")
    counts = run("part.tex", "book.tex").stdout.splitlines()[-1]
    assert counts == "0 proved, 0 consistent, 1 refuted, 0 undecided, 0 unreadable, 0 noted"


def test_json(run):
    printed = json.loads(run("false.md", "--format", "json").stdout)
    true, false = printed["steps"]
    assert printed["summary"]["refuted"] == 1
    assert (true["counterexample"], true["suggestion"]) == (None, None)
    assert (false["file"], false["line"], false["verdict"]) == ("false.md", 3, "refuted")
    assert false["counterexample"]["right"] == "0"
    run("false.md", "-o", "report.json")
    assert json.loads(Path("report.json").read_text()) == printed


def test_macros_and_data(run):
    Path("own.tex").write_text(r"\newcommand{\m}{\bar x}")
    Path("data.csv").write_text("a,b\n1,2\n2,3\n4,3\n")
    Path("notes.md").write_text(r"Here $\m = 2.33$ and $\bar y = 2.76$.")
    options = shlex.split("--macros own.tex --data data.csv -x a -y b --format json")
    steps = json.loads(run("notes.md", *options).stdout)["steps"]
    assert [step["verdict"] for step in steps] == ["consistent", "refuted"]


def test_annotations_cannot_be_broken_out_of():
    step = Step("5% = a\n::error::b", Verdict.UNREADABLE, "why", file="a,b:c.tex", line=7)
    annotation, _ = Report([step]).to_github().splitlines()
    assert annotation == (
        "::warning file=a%2Cb%3Ac.tex,line=7,title=unreadable::5%25 = a ::error::b%0Anote: why"
    )


def test_a_notebook_step_names_its_cell():
    report = Report([Step("a = b", Verdict.UNDECIDED, file="n.ipynb", line=2, cell=5)])
    assert str(report).startswith("n.ipynb:cell 5:2: undecided")
    assert json.loads(report.to_json())["steps"][0]["cell"] == 5


def test_the_page_is_typeset_and_self_contained(run):
    Path("odd.md").write_text(r"$a = \unknown{<script>alert(1)</script>}$ and $" + FALSE + "$")
    assert run("odd.md", "-o", "report.html").exit_code == 1
    page = Path("report.html").read_text(encoding="utf-8")
    assert "<math" in page
    assert "refuted" in page
    assert "<script" not in page
    assert "src=" not in page


def test_the_cell_magic(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    from IPython.core.interactiveshell import InteractiveShell

    shell = InteractiveShell()
    shell.run_line_magic("load_ext", "workings")
    report = shell.run_cell_magic("workings", r"--given '\bar{x} = {1+1}'", r"\sum x_i = 2n")
    assert report.verdict == "proved"
    report = shell.run_cell_magic("workings", "", f"We have ${TRUE}$, so\n${FALSE}$.")
    assert [(step.line, step.verdict) for step in report.steps] == [(1, "proved"), (2, "refuted")]
    assert f"${FALSE}$" in report._repr_markdown_()
    with pytest.raises(WorkingsError, match="--notation"):
        shell.run_cell_magic("workings", "--nonsense", TRUE)
