import json
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

import workings
from derivations.notations import NOTATIONS
from workings import WorkingsError
from workings.cli import main
from workings.pages import Figure, Heading, Paragraph, Table
from workings.pages.blocks import plain
from workings.sheets import PARTS

HATE_GROUPS = "n=50 mean_x=3.028 mean_y=49.862 var_x=3.707 var_y=99.8 cov_xy=8.527 ddof=0"


def tables(sheet):
    found = (block for block in sheet.blocks if isinstance(block, Table))
    return [[" ".join(filter(None, map(plain, row))) for row in t.all_rows[1:]] for t in found]


def flat(sheet):
    return " ".join(sheet.to_text(200).split())


def run(*arguments):
    return CliRunner().invoke(main, ["sheet", *map(str, arguments)])


def test_stinchcombe(stinchcombe):
    sheet = workings.sheet(stinchcombe, at=[35], notation="kutner")
    first, second, third = tables(sheet)
    assert first[0] == "1 STRSEW 73 4.8 33.444 −3.156 1118.531 9.958 −105.536"
    assert first[-2:] == ["Total 356 71.6 0 0 2886.222 113.162 −487.078", "Mean 39.556 7.956"]
    assert second[7] == "8 ELEC 13 12.5 12.437 0.063 20.652 20.084 0.004"
    assert third == [
        "Regression 82.199 1 82.199 18.583",
        "Error 30.963 7 4.423",
        "Total 113.162 8 14.145",
    ]
    for expected in ("= −0.169", "= 14.631", "× 35 = 8.724", "71.6 = 9b₀ + 356b₁", "² = 18.583"):
        assert expected in flat(sheet)


def test_every_row_of_the_chapters_tables(stinchcombe, shared):
    chapter = (shared / "texts/soci208-module15.txt").read_text(encoding="utf-8")
    first, second, _ = tables(workings.sheet(stinchcombe))
    printed = re.findall(r"^ +\d [A-Z]+ \d+ .*", chapter.replace("-", "−"), re.M)
    assert first[:9] + second[:9] == [row.strip() for row in printed]


def test_the_first_chapter_from_its_data(shared):
    import pandas

    states = pandas.read_csv(shared / "data/trump2016.csv")
    states = states[states.iloc[:, 0] != "District of Columbia"]
    fit = workings.fit("hate_groups_per_million", "percent_Trump_votes", data=states)
    text = flat(workings.sheet(fit, notation="speekenbrink", null_intercept=0))
    figures = "2.300 42.897 4011.398 4992.178 980.779 83.571 11.736 4.043 0.00127 12.389 316.981"
    for figure in figures.split():
        assert f" {figure}" in text


def test_the_first_chapter_from_its_summary():
    text = " ".join(run("--summary", HATE_GROUPS, "-x", "hate", "-y", "votes").output.split())
    assert "50 × 3.707 = 185.35" in text
    assert "426.35/185.35 = 2.300" in text
    assert "= 42.897" in text
    assert "Where hate is 1 unit higher, votes is on average 2.300 higher." in text


@pytest.mark.parametrize("name", PARTS)
def test_each_part_stands_alone_and_ends_with_a_sentence(name, stinchcombe):
    at = 35 if name == "predictions" else ()
    blocks = workings.sheet(stinchcombe, parts=[name], at=at).blocks
    assert sum(isinstance(block, Heading) and block.level == 1 for block in blocks) == 1
    assert isinstance(blocks[-1], Paragraph)
    assert "percent_clerks" in plain(blocks[-1].text)


@pytest.mark.parametrize("notation", NOTATIONS)
def test_a_notation_changes_the_symbols_and_not_the_numbers(notation, stinchcombe):
    def figures(name):
        return re.findall(r"\d+\.\d+", str(workings.sheet(stinchcombe, at=35, notation=name)))

    assert figures(notation) == figures("standard")


def test_wooldridges_ssr_is_the_residual_sum(stinchcombe):
    assert "SSR = Σu\u0302ᵢ² = 30.963" in flat(workings.sheet(stinchcombe, notation="wooldridge"))


def test_raw_sums_and_fractions():
    fit = workings.fit([1, 2, 3, 4], [1, 3, 2, 5])
    text = flat(workings.sheet(fit, method="raw-sums", exact=True))
    assert "30 − 10²/4 = 5" in text
    assert "= 11/10 = 1.1" in text
    assert "√(27/100) ≈ 0.520" in text


def test_through_the_origin_from_a_summary():
    fit = workings.fit_summary(n=3, mean_x=2, mean_y=11, s_xx=2, s_yy=2, s_xy=1, intercept=False)
    assert "3 × 2 × 11 + 1 = 67" in flat(workings.sheet(fit))


@pytest.mark.parametrize(
    ("statistics", "line"),
    [
        ({"sd_x": 2, "sum_yy": 290, "r": 0.5}, "Σyᵢ² = 290, r = 0.5."),
        ({"sd_x": 2, "s_yy": 9, "r": 0.5}, "= (10 − 1) × 2² = 36"),
        ({"var_x": 4, "s_yy": 9, "r": 0.5}, "0.5√(36 × 9) = 9"),
        ({"sum_xx": 126, "s_yy": 9, "sum_xy": 159}, "159 − 10 × 3 × 5 = 9"),
    ],
)
def test_a_summary_starts_from_what_was_given(statistics, line):
    assert line in flat(
        workings.sheet(workings.fit_summary(n=10, sum_x=30, mean_y=5, **statistics))
    )


@pytest.mark.parametrize(
    ("intercept", "parts", "entry", "absent"),
    [
        (True, None, "anova", "through-the-origin"),
        (True, "line", "slope", "anova"),
        (False, None, "through-the-origin", "slope"),
    ],
)
def test_the_appendix_has_the_derivations_of_the_chosen_parts(intercept, parts, entry, absent):
    fit = workings.fit([1, 2, 3, 4], [1, 3, 2, 5], intercept=intercept)
    blocks = workings.sheet(fit, parts=parts, derivations=True, notation="islr").blocks
    assert all(block in blocks for block in workings.derive(entry, "islr").to_document().blocks)
    assert workings.derive(absent, "islr").to_document().blocks[0] not in blocks


def test_through_the_origin():
    text = flat(workings.sheet(workings.fit([1, 2, 3], [11, 10, 12], intercept=False), exact=True))
    for expected in ("67/14", "621/14", "4489/5110", "uncentred", "With 2 degrees of freedom"):
        assert expected in text
    assert "β̂₀" not in text
    assert "has a mean of" not in text


def test_levels_and_null_values_agree_with_statsmodels(stinchcombe):
    import statsmodels.api as sm

    data = stinchcombe.data
    theirs = sm.OLS(data.y.floats(), sm.add_constant(data.x.floats())).fit()
    test = theirs.t_test("x1 = -0.1")
    new = theirs.get_prediction([1, 80]).summary_frame(alpha=0.1).iloc[0]
    text = flat(workings.sheet(stinchcombe, level=0.9, null_slope=-0.1, at=80, digits=2))
    for value in (test.tvalue.item(), test.tvalue.item() ** 2, *new, *theirs.conf_int(0.1)[0]):
        assert f"= {value:.2f}".replace("-", "−") in text
    assert f"p-value is {test.pvalue:.2f}. At the 10% level we do not reject" in text
    assert "outside the data" in text.split("Predictions")[1]
    assert not re.search("accept|cause|effect|increases", text)


def test_a_p_value_near_the_level_shows_its_side():
    fit = workings.fit([1, 2, 3, 4], [1, 3, 2, 5])  # p = 0.16848
    assert "is 0.1685. At the 16.8% level we do not" in flat(workings.sheet(fit, level="0.832"))


def test_a_tiny_p_value_keeps_its_digits():
    x = range(200)
    sheet = workings.sheet(workings.fit(x, [10 * k + k % 2 for k in x]))
    assert "p-value is 2.41 × 10⁻⁶⁰⁸" in flat(sheet)
    first = tables(sheet)[0]
    assert len(first) == 23
    assert first[-3].startswith("200 199 1991")
    assert first[-2].startswith("Total 19900 199100")


def test_forty_rows_are_all_shown():
    assert len(tables(workings.sheet(workings.fit(range(40), [k % 3 for k in range(40)])))[0]) == 42


@pytest.mark.parametrize(
    ("x", "y", "why"),
    [
        ([1, 3], [2, 8], "leaves no degrees of freedom"),
        ([1, 2, 3], [0.1, 0.2, 0.3], "every point lies exactly on the line"),
        ([1, 2, 4], [0.1, 0.1, 0.1], "R² and r cannot be calculated: y does not vary"),
        ([1, 2, None, 4, 5], [2, None, 5, 4, 7], "Dropped 2 rows"),
    ],
)
def test_what_is_undefined_is_explained(x, y, why):
    sheet = workings.sheet(workings.fit(x, y), at=2)
    assert why in flat(sheet)
    assert "nan" not in flat(sheet)
    assert all(block.draw().axes for block in sheet.blocks if isinstance(block, Figure))


def test_a_perfect_fit_claims_no_confidence():
    text = flat(workings.sheet(workings.fit([1, 2, 4], [-2, -4, -8]), at=3))
    assert "Every residual is 0" in text
    assert text.count("The intervals have no width") == 2
    assert "lies between" not in text


def test_the_variables_are_introduced_once(tmp_path):
    (tmp_path / "data.csv").write_text("hours,mark\n1,2\n2,5\n3,5\n")
    assert run(tmp_path / "data.csv").output.count(" is hours and ") == 1


def test_a_summary_with_commas_and_no_spaces():
    assert (
        run("--summary", HATE_GROUPS.replace(" ", ",")).output
        == run("--summary", HATE_GROUPS).output
    )


def test_data_too_large_to_plot_name_the_way_out(tmp_path):
    fit = workings.fit([1e300, 2e300, 4e300], [1, 3, 2])
    with pytest.raises(WorkingsError, match="--no-plots"):
        workings.sheet(fit).save(tmp_path / "a.html")
    assert "2.33333 × 10³⁰⁰" in repr(workings.sheet(fit, plots=False))


def test_title_and_plots_are_the_callers(stinchcombe):
    sheet = workings.sheet(stinchcombe, title="Week 3", plots=False)
    assert str(sheet).startswith("Week 3\n")
    assert not any(isinstance(block, Figure) for block in sheet.blocks)


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"digits": -1}, "digits must be"),
        ({"digits": 2.5}, "digits must be"),
        ({"parts": "anova,nova"}, "no part called 'nova'"),
        ({"parts": "predictions"}, "--at"),
        ({"method": "quick"}, "deviations or raw-sums"),
        ({"level": 95}, "such as 0.95"),
        ({"at": ["high"]}, "must be a number"),
        ({"null_slope": float("nan")}, "finite"),
        ({"notation": "knuth"}, "kutner"),
    ],
)
def test_a_bad_choice_is_a_message(choice, message, stinchcombe):
    with pytest.raises(WorkingsError, match=message):
        workings.sheet(stinchcombe, **choice)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.csv"], "missing.csv"),
        (["--example", "stinchcombe", "-o", "a.odt"], ".pdf"),
        (["--example", "stinchcombe", "--summary", HATE_GROUPS], "not both"),
        (["--summary", "n 50"], "NAME=VALUE"),
        (["--summary", HATE_GROUPS.replace("n=50", "")], "n must be"),
        (["--summary", HATE_GROUPS + " intercept=3"], "not intercept=3"),
        (["--example", "stinchcombe", "--no-intercept", "--null-intercept", "1"], "origin"),
    ],
)
def test_bad_usage_exits_with_2(arguments, message):
    result = run(*arguments)
    assert (result.exit_code, message in result.stderr, result.stdout) == (2, True, "")


def test_the_data_file_is_never_overwritten(tmp_path):
    path = tmp_path / "data.txt"
    path.write_text("x,y\n1,2\n2,5\n3,5\n")
    assert run(path, "-o", path).exit_code == 2
    assert path.read_text().startswith("x,y")


def test_the_help_names_every_part():
    listed = "".join(run("--help").output.split())
    assert ",".join(PARTS) in listed


def test_the_terminal_loads_no_typesetter():
    code = (
        "import json, sys, workings; str(workings.sheet(workings.fit([1, 2, 3], [1, 3, 2])));"
        "print(json.dumps(list(sys.modules)))"
    )
    loaded = json.loads(subprocess.check_output([sys.executable, "-c", code]))
    assert not {"pypandoc", "typst", "matplotlib"} & set(loaded)
