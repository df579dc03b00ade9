import io
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from html import unescape
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from rich.cells import cell_len

import workings
from workings import WorkingsError
from workings.pages import (
    FORMATS,
    Bullets,
    Chain,
    Document,
    Figure,
    Heading,
    Line,
    Math,
    Paragraph,
    Styled,
    Table,
    save_all,
)

NAMES = ["<b>", "$x_1%", r"\input{a}", "#x", "a|b", "*c* _d_", "[1]", "a--b", '"q"', "R&D~^", "é"]
SLOPE = Line(Math(r"\hat{\beta}_1", "β̂₁"), "=", Math(r"\frac{S_{xy}}{S_{xx}}", "S_xy/S_xx"), "why")


def plot():
    from matplotlib.figure import Figure

    figure = Figure(figsize=(3, 2))
    figure.subplots().plot([1, 2], [3, 4])
    return figure


def needs(program):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")


def text_of(path):
    """What a reader sees, by a route that shares nothing with the writer."""
    if path.suffix == ".tex":
        needs("pdflatex")
        command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", path.name]
        subprocess.run(command, cwd=path.parent, check=True, capture_output=True)
        assert "Overfull" not in path.with_suffix(".log").read_text(encoding="latin-1")
        path = path.with_suffix(".pdf")
    if path.suffix == ".pdf":
        needs("pdftotext")
        return subprocess.check_output(["pdftotext", "-raw", path, "-"]).decode()
    if path.suffix == ".docx":
        root = ElementTree.fromstring(zipfile.ZipFile(path).read("word/document.xml"))
        return "".join(root.itertext())
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".md":
        source = MarkdownIt().enable("table").render(source)
    if path.suffix != ".txt":
        source = unescape(re.sub(r"<head>.*</head>|<[^>]*>", "", source, flags=re.S))
    return source


@pytest.mark.parametrize("kind", FORMATS)
def test_names_appear_as_typed(kind, tmp_path):
    blocks = [Chain([SLOPE]), Figure(plot, "A line")]
    for name in NAMES:
        blocks += [Heading(name), Paragraph([name, " ", Styled(name)]), Bullets([name])]
        blocks.append(Table([name, "x"], [[name, "1"]], [[name, "−2"]], caption=name))
    seen = text_of(Document("Title", blocks).save(tmp_path / f"my sheet (é).{kind}"))
    assert {name: seen.count(name) for name in NAMES} == dict.fromkeys(NAMES, 8)


@given(st.text("ab1 \\$*_`#<>[]()!&|~-+.=:{}", min_size=1).map(str.strip).filter(bool))
def test_markdown_text_is_never_markup(text):
    html = MarkdownIt().enable("table").render(Document("", [Paragraph(text)]).to_markdown())
    assert html.count("<") == 2
    assert unescape(html) == f"<p>{text}</p>\n"


def test_a_notebook_does_not_take_two_dollar_signs_for_maths():
    shown = Document("", [Paragraph("cost ($) on price ($)")])._repr_markdown_()
    assert MarkdownIt().render(shown).count("<span>$</span>") == 2


def test_scripts_that_pdflatex_lacks_do_not_stop_it(tmp_path):
    seen = text_of(Document("", [Paragraph("β ≤ 日 я")]).save(tmp_path / "a.tex"))
    assert "[U+65E5]" in seen


def test_word_has_native_equations_and_the_figure(tmp_path):
    path = Document("", [Chain([SLOPE]), Figure(plot)]).save(tmp_path / "a.docx")
    archive = zipfile.ZipFile(io.BytesIO(path.read_bytes()))
    assert b"<m:f>" in archive.read("word/document.xml")
    assert any(name.endswith(".png") for name in archive.namelist())
    ElementTree.fromstring(archive.read("word/styles.xml"))


def test_html_is_self_contained():
    html = Document("T", [Chain([SLOPE]), Figure(plot)]).to_html()
    assert "<mfrac>" in html
    assert all(link.startswith("data:") for link in re.findall(r'(?:src|href)="([^"]*)', html))


@pytest.mark.parametrize("kind", ["html", "docx", "pdf"])
def test_a_formula_that_cannot_be_typeset_falls_back_on_its_text(kind, tmp_path):
    paragraph = Paragraph([Math(r"\unknown{<i>}", "as <i> typed"), Math("x", "never shown")])
    seen = text_of(Document("", [paragraph]).save(tmp_path / f"a.{kind}"))
    assert "as <i> typed" in seen
    assert "never shown" not in seen


def test_the_whole_catalogue_typesets(tmp_path):
    derivations = (workings.derive(name, "kutner") for name in workings.catalogue())
    document = Document("", [block for each in derivations for block in each.to_document().blocks])
    assert "<code>" not in document.to_html()
    for kind in ("pdf", "tex"):
        assert "Results" in text_of(document.save(tmp_path / f"all-{kind}.{kind}"))


def test_a_batch_gives_each_file_its_own_content(tmp_path):
    jobs = [
        (
            Document("", [Paragraph([f"sheet{k}: ", Math(f"{k + 100}", "")])]),
            tmp_path / f"{k}.{kind}",
        )
        for k in range(30)
        for kind in ("html", "md")
    ]
    assert set(save_all(iter(jobs))) == set(tmp_path.iterdir()) == {path for _, path in jobs}
    for path in tmp_path.iterdir():
        assert re.search(rf"sheet{path.stem}: \$?{int(path.stem) + 100}", text_of(path))


def test_a_failure_leaves_the_old_file(tmp_path):
    def broken():
        raise RuntimeError

    path = tmp_path / "a.html"
    path.write_text("old")
    with pytest.raises(RuntimeError):
        Document("", [Figure(broken)]).save(path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("name", "message"),
    [("a.odt", r"\.pdf, \.html"), ("folder.md", "Cannot write"), ("file/a.md", "Cannot write")],
)
def test_a_bad_path_is_a_message(name, message, tmp_path):
    (tmp_path / "folder.md").mkdir()
    (tmp_path / "file").touch()
    with pytest.raises(WorkingsError, match=message):
        Document("T", []).save(tmp_path / name)
    assert len(list(tmp_path.rglob("*"))) == 2


def test_the_terminal_loads_no_typesetter():
    code = (
        "import sys; from workings.pages import *; str(Document('T', [Figure(None)]));"
        "assert not {'pypandoc', 'typst', 'matplotlib'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def long_document():
    terms = range(1000, 1030)
    long = Math(
        " + ".join(rf"\left(x_i - {k}\right)^2" for k in terms),
        " + ".join(f"(xᵢ − {k})²" for k in terms),
    )
    wide = Table(
        ["row", *"abcdefghijkl"], [["long label " * 8, *(f"{k}.123456" for k in terms[:12])]]
    )
    return Document("", [Chain([Line(long, "=", long, "a long reason " * 12), SLOPE]), wide])


@pytest.mark.parametrize("width", [60, 80, 100])
def test_long_lines_and_wide_tables_fit_the_terminal(width):
    text = long_document().to_text(width)
    assert max(len(line.replace("\u0302", "")) for line in text.splitlines()) <= width
    assert text.count("(xᵢ − 1029)²") == 2


@pytest.mark.parametrize("kind", ["tex", "pdf"])
def test_long_lines_and_wide_tables_stay_on_the_page(kind, tmp_path):
    seen = text_of(long_document().save(tmp_path / f"a.{kind}"))
    assert seen.count("1029") == 2
    assert seen.count(".123456") == 12


LONG_NAMES = ["share_of_those_very_satisfied_" * 4 + "end", "Donaudampfschiff" * 8 + "end"]


@pytest.mark.parametrize("name", [*LONG_NAMES, "学習時間" * 30 + "end"])
def test_a_name_wider_than_the_terminal_is_broken(name):
    text = Document(name, [Paragraph(name), Table(["Case", "x"], [[name, "1"]])]).to_text(60)
    assert max(map(cell_len, text.splitlines())) <= 60
    assert re.sub(r"[\s1]", "", text).count(name) == 3


@pytest.mark.parametrize("name", LONG_NAMES)
@pytest.mark.parametrize("kind", ["tex", "pdf"])
def test_a_name_wider_than_the_page_is_broken(name, kind, tmp_path):
    document = Document(name, [Paragraph(name), Table(["Case", "x"], [[name, "1"]])])
    seen = text_of(document.save(tmp_path / f"a.{kind}"))  # it lacks what is off the page
    assert re.sub(r"[\s1]", "", seen).count(name) == 3


def test_a_long_line_of_numbers_does_not_push_a_reason_off_its_formula():
    numbers = Line(None, "=", Math("", " + ".join(["1.234 × 10⁻¹⁷"] * 12)))
    first, *others = Document("", [Chain([SLOPE, numbers])]).to_text(60).splitlines()
    assert first.endswith("S_xy/S_xx   why")
    assert all(line.endswith("10⁻¹⁷") for line in others)


def word_tables(document, tmp_path):
    """The tags of a Word file's blocks, and for each table which rows are kept with the next."""
    archive = zipfile.ZipFile(document.save(tmp_path / "a.docx"))
    (body,) = ElementTree.fromstring(archive.read("word/document.xml"))
    kept = [
        [b"CellKeptWithNext" in ElementTree.tostring(row) for row in table.findall("{*}tr")]
        for table in body.findall("{*}tbl")
    ]
    return " ".join(block.tag.rpartition("}")[2] for block in body), kept


def test_word_cannot_join_the_parts_of_a_wide_table(tmp_path):
    tags, tables = word_tables(Document("", long_document().blocks[1:]), tmp_path)
    assert len(tables) > 1
    assert "tbl tbl" not in tags


def test_word_keeps_only_short_tables_on_one_page(tmp_path):
    blocks = [Table(["x"], [["1"]] * rows, caption="Table") for rows in (2, 60)]
    assert word_tables(Document("", blocks), tmp_path)[1] == [[True, True, False], [False] * 61]


def test_word_keeps_words_with_the_equations_that_they_introduce(tmp_path):
    blocks = [Paragraph("one"), Paragraph("two"), Chain([SLOPE]), Paragraph("three")]
    archive = zipfile.ZipFile(Document("", blocks).save(tmp_path / "a.docx"))
    paragraphs = ElementTree.fromstring(archive.read("word/document.xml")).findall("*/{*}p")
    assert [each.find("*/{*}keepNext") is not None for each in paragraphs] == [False, True, False]


def test_word_has_each_figure_and_no_path_of_this_computer(tmp_path):
    def other():
        figure = plot()
        figure.suptitle("another")
        return figure

    archive = zipfile.ZipFile(Document("", [Figure(plot), Figure(other)]).save(tmp_path / "a.docx"))
    assert len({archive.read(name) for name in archive.namelist() if name.endswith(".png")}) == 2
    assert tempfile.gettempdir() not in archive.read("word/document.xml").decode()


def test_no_hat_in_a_web_page_is_left_to_stretch():
    page = workings.derive("intercept").to_html()
    assert 'stretchy="false">^</mo>' in page
    assert "\u0302</mo>" not in page
