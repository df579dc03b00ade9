"""Whole chapters in different authors' styles. As written they are right; each edit is a slip."""

from pathlib import Path

import pytest

from workings.documents import check_file
from workings.documents.reading.reader import FAILED

CHAPTERS = Path(__file__).parent / "chapters"


def refuted_lines(path):
    return [step.line for step in check_file(path).steps if step.verdict == "refuted"]


@pytest.mark.parametrize("name", sorted(path.name for path in CHAPTERS.iterdir()))
def test_a_right_chapter_raises_no_alarm_and_is_mostly_decided(name):
    report = check_file(CHAPTERS / name)
    counts = report.summary
    assert counts["refuted"] == 0
    assert not any(FAILED in step.note for step in report.steps)
    decided = counts["proved"] + counts["consistent"]
    assert decided >= 0.85 * (decided + counts["undecided"] + counts["unreadable"])


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("slides.tex", r"\sum -2 (Y_i - b_0", r"\sum 2 (Y_i - b_0"),
        ("slides.tex", r"+ n \bar Y - b_1", r"+ \bar Y - b_1"),
        ("slides.tex", r"\sum k_i^2 \sigma^2\{Y_i\}", r"\sum k_i \sigma^2\{Y_i\}"),
        ("slides.tex", r"\frac{\sum e_i^2}{n-1}", r"\frac{\sum e_i}{n-1}"),
        ("slides.tex", r"\sigma^2 (1 - h_{ii})", r"\sigma^2 (1 + h_{ii})"),
        ("school.md", r"- 2b \sum x_i y_i", r"+ 2b \sum x_i y_i"),
        ("school.md", r"\sum y = na + b", r"\sum y = a + b"),
        ("school.md", r"\frac{30}{50} = 0.6", r"\frac{30}{50} = 0.7"),
        ("econometrics.tex", r"+ \hat\beta T \bar x^2", r"- \hat\beta T \bar x^2"),
        ("econometrics.tex", r"= (T-2) \sigma^2", r"= (T-1) \sigma^2"),
        ("econometrics.tex", r"\beta \sum w_t x_t^2", r"\beta \sum w_t x_t"),
        ("econometrics.tex", r"\frac{\sum d_t^2 \sigma_t^2}", r"\frac{\sum d_t \sigma_t^2}"),
        ("post.md", r"m \sum x_i + Nc", r"m \sum x_i + c"),
        ("engineering.md", r"\right] = n - 2", r"\right] = n - 1"),
        ("engineering.md", r"+ n (\bar Y - \mu)^2", r"+ (\bar Y - \mu)^2"),
        ("engineering.md", r"\frac{1}{2\sigma^4}", r"\frac{1}{\sigma^4}"),
        ("solutions.md", r"\bar Y - \hat\beta_2 \bar X", r"\bar Y + \hat\beta_2 \bar X"),
        ("solutions.md", r"\frac{\sum X_i^2}{n \sum x_i^2}", r"\frac{\sum X_i^2}{\sum x_i^2}"),
    ],
)
def test_a_planted_slip_is_found_once_at_its_line(name, right, wrong, tmp_path):
    text = (CHAPTERS / name).read_text()
    (tmp_path / name).write_text(text.replace(right, wrong, 1))
    assert refuted_lines(tmp_path / name) == [text.count("\n", 0, text.index(right)) + 1]


def test_the_slips_of_a_published_chapter(shared):
    assert refuted_lines(shared / "texts" / "speekenbrink-chapter4.txt") == [45, 118, 148]
