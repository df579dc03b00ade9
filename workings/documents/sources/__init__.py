"""Find the formulas of a document. Nothing in a document is ever executed.

>>> [formula.latex for formula in formulas_in("Since $a = b$, `not $this$`.", ".md")]
['a = b']

Each format is a `Scanner` that knows its own comments, code and headings.
"""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from derivations.errors import WorkingsError
from workings.documents.sources.formula import Formula
from workings.documents.sources.manuscript import MAX_BYTES, Manuscript
from workings.documents.sources.markdown import MarkdownScanner, scan_notebook
from workings.documents.sources.scanner import Scanner
from workings.documents.sources.tex import TexScanner
from workings.documents.sources.web import scan_html
from workings.text_files import read_text, refuse_if_large

__all__ = ["SUFFIXES", "Formula", "formulas_in", "read_formulas"]

_READERS = {
    **dict.fromkeys([".tex", ".ltx", ".rnw"], TexScanner.scan),
    **dict.fromkeys([".md", ".markdown", ".rmd", ".qmd"], MarkdownScanner.scan),
    ".txt": Scanner.scan,
    ".ipynb": scan_notebook,
    **dict.fromkeys([".html", ".htm"], scan_html),
}
SUFFIXES = (*_READERS, ".docx")

MacroFiles = Iterable[str | Path] | str | Path


def read_formulas(path: str | Path, macros: MacroFiles = ()) -> list[Formula]:
    """The formulas of a file and of those that it includes, in the order of the document.

    `macros` are files of LaTeX or MathJax definitions to read first.
    """
    suffix = Path(path).suffix.lower()
    if Path(path).is_dir():
        raise WorkingsError(f"{path} is a folder. Name the files in it.")
    _refuse_unknown(suffix, SUFFIXES, str(path))
    manuscript = _manuscript(Path(path), macros)
    if suffix == ".docx":
        from workings.documents.sources.word import scan_word

        scan_word(manuscript, Path(path))
    else:
        _READERS[suffix](manuscript, manuscript.read(Path(path)))
    return manuscript.finished()


def formulas_in(text: str, suffix: str = ".md", macros: MacroFiles = ()) -> list[Formula]:
    """The formulas of a text, read as a file with this suffix would be."""
    _refuse_unknown(suffix.lower(), tuple(_READERS), f"text as {suffix}")
    refuse_if_large("The text", len(text), MAX_BYTES)
    manuscript = _manuscript(None, macros)
    _READERS[suffix.lower()](manuscript, text.replace("\r\n", "\n"))
    return manuscript.finished()


def _refuse_unknown(suffix: str, known: tuple[str, ...], name: str) -> None:
    if suffix not in known:
        raise WorkingsError(f"Cannot check {name}. The formats are {', '.join(known)}.")


def _manuscript(path: Path | None, macros: MacroFiles) -> Manuscript:
    manuscript = Manuscript(path)
    for file in [macros] if isinstance(macros, str | Path) else macros:
        text = read_text(file, MAX_BYTES)
        manuscript.macros.learn_mathjax(text)
        TexScanner.scan(Manuscript(Path(file), manuscript.macros), text)
    return manuscript
