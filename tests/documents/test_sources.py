"""Finding formulas: delimiters, comments, code, macros, includes and limits."""

import json
import zipfile

import pytest

from workings import WorkingsError
from workings.documents.sources import formulas_in, read_formulas
from workings.pages import pandoc


def found(text, suffix):
    return [" ".join(formula.latex.split()) for formula in formulas_in(text, suffix)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"$a$, $$b$$, \(c\) and \[d\]", ["a", "b", "c", "d"]),
        (r"\\(a\\), \\[b\\], {$$}c{/$$}, $`d`$ and {math}`e`", ["a", "b", "c", "d", "e"]),
        ("$ a = b $ and $a$$b$", ["a = b", "a", "b"]),
        ("From $5 to $10, so $a = b$. It costs \\$3 or US$ 4 and $c$.", ["a = b", "c"]),
        ("$2 + 2 = 4$ and $5x$", ["2 + 2 = 4", "5x"]),
        ("A lone $ sign.\n\nThen $a$.", ["a"]),
        (r"$a \text{ if $b$ } c$", [r"a \text{ if $b$ } c"]),
        ("`d$x` and `` a`$b$ `` and $c$", ["c"]),
        ("```{r}\nd$x + d$y\n```\n$a$\n\n    d$x + d$y\n\n~~~\n$b$\n~~~", ["a"]),
        ("<!-- $a$\n\n$$b$$ --> $c$ <code>$d$</code>", ["c"]),
        ("- item\n\n    $$a$$\n\n(a) part\n\n    $$b$$", ["a", "b"]),
        ("$$\na\n\n    = b\n$$", ["a = b"]),
        ("$$\na\n=\nb\n$$", ["a = b"]),
        ("> $$\n> a\n> = b\n> $$", ["a = b"]),
        ("```math\na\n```\n```{math}\n:label: x\nb\n```\n```{theorem}\n$c$\n```", ["a", "b", "c"]),
        ("$a = `r d$x`$ and $b$", ["a = `r d$x`", "b"]),
        (r"$\hat{b}\_1 &lt; 2 \\_$", [r"\hat{b}_1 < 2 \\_"]),
        (r"\\(\\hat{b}_1\\)", [r"\hat{b}_1"]),
        (r"\begin{alignat*}{2} a &= b \end{alignat*}", ["a &= b"]),
        (r"$$\begin{aligned} a \end{aligned}$$", [r"\begin{aligned} a \end{aligned}"]),
    ],
)
def test_markdown(text, expected):
    assert found(text, ".md") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("% $a$\n5\\% of $b % $ c\n= d$", ["b = d"]),
        (r"a\\[2ex] $b$ \\% $c$", ["b"]),
        (r"\verb|$a$| \url{x%20$} \lstinline!$b$! $c$", ["c"]),
        ("\\begin{verbatim}$a$\\end{verbatim}\n<<x>>=\nd$x + d$y\n@\n$b$", ["b"]),
        (r"\iffalse $a$ \ifx\a\b \else $b$ \fi $a \iff b$ \else $c$ \fi $d$", ["c", "d"]),
        (r"$a$ \end{document} $b$", ["a"]),
        (r"\begin{tabular}{>{$}c<{$}} $a$", ["a"]),
        (r"\def\be{\begin{equation}}\def\ee{\end{equation}} \be a \ee \be b \ee", ["a", "b"]),
        (r"\newenvironment{eq}{\[}{\]} \begin{eq} a \end{eq}", ["a"]),
        (r"\newcommand{\eq}[1]{\begin{align}#1\end{align}} \eq{a = b}", ["a = b"]),
    ],
)
def test_tex(text, expected):
    assert found(text, ".tex") == expected


@pytest.mark.parametrize(
    ("definitions", "use", "expected"),
    [
        (r"\newcommand{\b}{\hat\beta}", r"\b_1 \bar x", r"\hat\beta_1 \bar x"),
        (r"\newcommand\m[1]{\bar#1}", r"\m x + \m{y}", r"\bar x + \bar y"),
        (r"\newcommand*{\s}[2][i]{\sum_#1 #2}", r"\s{a} \s[j]{b}", r"\sum_i a \sum_j b"),
        (r"\def\d#1#2{#1-#2}\def\e{\d ab}", r"\e", "a-b"),
        (r"\def\a{1}\providecommand\a{2}\renewcommand\b{3}", r"\a\b", "13"),
        (r"\DeclareMathOperator*{\V}{Var}", r"\V(y)", r"\operatorname{Var}(y)"),
        (r"\let\old\sum \def\sum{\old\limits}", r"\sum x", r"\sum\limits x"),
        (r"\let\overbrace\Uoverbrace", r"\overbrace{a}", r"\overbrace{a}"),
        (r"\let\mathbb\relax", r"\mathbb{E}", r"\mathbb{E}"),
        (r"\DeclarePairedDelimiter\p()", r"\p*{a}\p[\big]{b}", "(a)(b)"),
        (r"\DeclarePairedDelimiterXPP\E[1]{E}[]{}{\ifblank{#1}{.}{}#1}", r"\E*{y}", "E[y]"),
        (r"\NewDocumentCommand\f{O{2}m}{#2^#1}", r"\f{a}\f[3]{b}", "a^2b^3"),
        (
            r"\def\S{\ensuremath{S_{xx}}\xspace}",
            r"\sqrt\S\frac1\S",
            r"\sqrt{S_{xx}}\frac{1}{S_{xx}}",
        ),
        (r"\def\S{a}", r"\sqrt[3]{\S}", r"\sqrt[3]{a}"),
    ],
)
@pytest.mark.parametrize("suffix", [".tex", ".md"])
def test_macros(definitions, use, expected, suffix):
    assert found(f"{definitions}\n${use}$", suffix) == [expected]


def test_a_macro_has_the_meaning_that_it_has_where_it_is_used():
    assert found(r"$\def\a{1}$ $\a$ $\def\a{2}\a$", ".md") == ["1", "2"]


def test_an_offset_keeps_its_line_whatever_a_macro_does_to_its_arguments():
    text = "\\def\\twice#1#2{#1\n#1}\n\\[\n a = \\twice{b\n}\n{\n} % gone\n < c \\]"
    (formula,) = formulas_in(text, ".tex")
    assert [formula.line_at(formula.latex.index(sign)) for sign in "=<"] == [4, 8]


@pytest.mark.parametrize(
    ("suffix", "headings", "comment"),
    [
        (".md", "# A\n## Old\n## B", "<!-- workings: skip -->"),
        (".tex", "\\section{A}\n\\subsection{Old}\n\\subsection{B}", "% workings: skip"),
        (".html", "<h1>A</h1>\n<h2>Old</h2>\n<h2>B</h2>", "<!-- workings: skip -->"),
    ],
)
def test_what_stands_round_a_formula(suffix, headings, comment):
    text = f"{headings}\nLet $a$ be. {comment}\n$$b$$ End"
    first, second = formulas_in(text, suffix)
    assert (first.line, first.display, first.directives) == (4, False, ())
    assert (second.line, second.display, second.directives) == (5, True, ("skip",))
    assert first.headings == ("A", "B")
    assert first.before.endswith("Let ")
    assert first.after == second.before
    assert (first.after.strip(), second.after.strip()) == ("be.", "End")


def test_a_missing_delimiter_does_not_swallow_the_rest():
    broken, whole = formulas_in("$$a = b\n\nSome more words.\n\n$$c = d$$", ".md")
    assert "never closed" in broken.problem
    assert (whole.latex, whole.line, whole.problem) == ("c = d", 5, "")


def test_html():
    page = r"""<script>tex = {macros: {b: "\\beta", m: ["\\bar{#1}", 1]}}; "$x$"</script>
    <p
    >\(a &lt; \b\)</p><pre>$no$</pre><span class="math display">\[\m{x}\]</span>
    <script type="math/tex; mode=display">c < d</script>
    <math><semantics><mi>e</mi><annotation encoding="application/x-tex">e &gt; 1</annotation>
    </semantics></math><span class="katex-html"><span>$no$</span></span>
    <math><msup><mi>x</mi><mn>2</mn></msup></math> <img class="latex" alt="f">
    <span class="math inline"><em>y</em><sub><em>i</em></sub></span>"""
    assert [(formula.latex, formula.line) for formula in formulas_in(page, ".html")] == [
        (r"a < \beta", 3),
        (r"\bar{x}", 3),
        ("c < d", 4),
        ("e > 1", 5),
        ("x^{2}", 7),
        ("f", 7),
        ("y_{i}", 8),
    ]


def test_notebook():
    cells = [
        {"cell_type": "markdown", "source": "$\\def\\a{b}$"},
        {"cell_type": "code", "source": ["d$x + d$y"]},
        {"cell_type": "markdown", "source": ["Text\n", "$\\a$"]},
    ]
    (formula,) = formulas_in(json.dumps({"cells": cells}), ".ipynb")
    assert (formula.latex, formula.cell, formula.line) == ("b", 3, 2)


def test_word(tmp_path):
    source = (
        "# Title\n\nSo $a = b$ and [workings: skip]{.comment-start id=1 author=A}$c^2$"
        "[]{.comment-end id=1} `$no$` ~~gone~~\n\n$$d$$\n\nTyped \\$e\\$."
    )
    pandoc.run(source, "--from=markdown", f"--output={tmp_path / 'notes.docx'}")
    formulas = read_formulas(tmp_path / "notes.docx")
    assert [(f.latex, f.line, f.display, f.directives) for f in formulas] == [
        ("a = b", 2, False, ()),
        ("c^{2}", 2, False, ("skip",)),
        ("d", 3, True, ()),
        ("e", 4, False, ()),
    ]
    assert formulas[0].headings == ("Title",)
    assert "gone" not in formulas[1].after


def test_includes_stay_within_the_folder_tree(tmp_path):
    book = tmp_path / "book"
    (book / "parts").mkdir(parents=True)
    (tmp_path / "outside.tex").write_text("$outside$")
    (book / "link.tex").symlink_to(tmp_path / "outside.tex")
    (book / "own.sty").write_text(r"\def\a{b}")
    (book / "parts/one.tex").write_text("\n$\\a$ \\input{main} \\input{two}")
    (book / "parts/two.tex").write_text("$c$")
    (book / "main.tex").write_text(
        r"\usepackage{amsmath,own} \input{parts/one} $d$ \input{../outside} \include{link}"
    )
    *read, outside, link = read_formulas(book / "main.tex")
    assert [(f.latex, f.file, f.line) for f in read] == [
        ("b", str(book / "parts/one.tex"), 2),
        ("c", str(book / "parts/two.tex"), 1),
        ("d", str(book / "main.tex"), 1),
    ]
    assert "../outside was not read" in outside.problem
    assert "link was not read" in link.problem


def test_macros_kept_elsewhere(tmp_path):
    (tmp_path / "a.tex").write_text(r"\def\a{1} $ignored$")
    (tmp_path / "b.js").write_text(r'macros: { "\\b": "#1 + 2" }')
    files = [tmp_path / "a.tex", tmp_path / "b.js"]
    assert [f.latex for f in formulas_in(r"$\b\a$", ".md", files)] == ["1 + 2"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows(tmp_path, encoding):
    (tmp_path / "A.RMD").write_bytes("Café\r\n\r\n$a × b$\r\n".encode(encoding))
    assert [(f.latex, f.line) for f in read_formulas(tmp_path / "A.RMD")] == [("a × b", 3)]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (r"\def\a{\a} $\a$", "expand past the limit"),
        (r"\def\a#1{\a{#1#1}} $\a x$", "the limit"),
        (r"\def\a#1{#1} $\a$", "argument is missing"),
        ("$" + "x+" * 10_001 + "$", "longer than 20,000"),
    ],
    ids=["loop", "doubling", "missing", "long"],
)
def test_a_formula_past_a_limit_does_not_stop_the_next(text, problem):
    refused, following = formulas_in(text + r" \def\b{c} $\b$", ".tex")
    assert problem in refused.problem
    assert (following.latex, following.problem) == ("c", "")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pdf", b"", "The formats are"),
        ("a.ipynb", b"[]", "not a Jupyter notebook"),
        ("a.docx", b"text", "not a Word file"),
        ("a.tex", b" " * 20_000_001, "limit of 20 MB"),
    ],
    ids=["format", "notebook", "word", "size"],
)
def test_refusals(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(WorkingsError, match=message):
        read_formulas(tmp_path / name)


def test_a_word_file_that_unpacks_past_the_limit(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b" " * 20_000_001)
    with pytest.raises(WorkingsError, match="unpacked"):
        read_formulas(tmp_path / "a.docx")
