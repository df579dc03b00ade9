"""Check the mathematics of a document.

Each sub-package is one stage, and imports only from those above it in this list.

    sources      file → formulas, with macros expanded, and the headings and prose round each
    statements   formula → chains of sides and signs; each sign with its two sides is a link
    knowledge    what is known so far: the author's letters, the model, what has been supposed
    judging      link → verdict, under every reading that is still open
    roles        whether a link is a claim at all, or a definition, value or assumption
    reading      the pass from top to bottom, which drives the three stages before it
    review       what shows only at the end: the meanings of names, and slips in definitions

Three principles run through them.

- A step is proved if it holds under one reading that the document allows, and refuted only if it
  fails under all.
- Words never prove anything. They allow readings and raise doubts.
- A slip is a near miss. Where there is a doubt, a false step is refuted only on evidence: a change
  of one token mends it, or its chain is right without it. Else it is undecided.
"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from derivations.errors import WorkingsError
from workings.checking.report import Report
from workings.documents.reading.reader import Reader
from workings.documents.review.blame import blame_definitions
from workings.documents.review.settling import settle_names
from workings.documents.sources import Formula, MacroFiles, formulas_in, read_formulas
from workings.notation_files import NotationName
from workings.scopes import scope_for

if TYPE_CHECKING:
    from workings.fitting import Fit

__all__ = ["check_file", "check_text"]


def check_file(
    path: str | Path,
    notation: NotationName = None,
    macros: MacroFiles = (),
    data: Any = None,
    x: Any = None,
    y: Any = None,
) -> Report:
    """Give a verdict on each relation in a LaTeX, Markdown, notebook, HTML or Word file.

    `macros` are files of definitions that the document does not include itself. With `data`, a
    file or table whose columns `x` and `y` the document is about, its printed values are checked.
    """
    return _check(read_formulas(path, macros), notation, _fit(data, x, y))


def check_text(
    text: str,
    notation: NotationName = None,
    macros: MacroFiles = (),
    data: Any = None,
    x: Any = None,
    y: Any = None,
) -> Report:
    r"""The same as `check_file`, for Markdown text.

    >>> report = check_text(r"Let $k_i = (x_i - \bar x)/S_{xx}$. Then $\sum k_i x_i = 1$.")
    >>> [(step.role, step.verdict.value) for step in report.steps]
    [('definition', 'noted'), ('claim', 'proved')]
    """
    return _check(formulas_in(text, ".md", macros), notation, _fit(data, x, y))


def _check(formulas: list[Formula], notation: NotationName, data: Fit | None) -> Report:
    outcomes = Reader(formulas, scope_for(notation), data).outcomes()
    settle_names(outcomes)
    blame_definitions(outcomes)
    return Report([each.step for each in outcomes])


def _fit(data: Any, x: Any, y: Any) -> Fit | None:
    if data is None and x is None and y is None:
        return None
    if data is None and (isinstance(x, str) or isinstance(y, str)):
        raise WorkingsError("x and y name columns, so give the data that they are columns of.")
    from workings.fitting import fit

    return fit(x, y, data=data)
