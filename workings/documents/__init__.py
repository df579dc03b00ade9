"""Check the mathematics of a document.

`sources` finds its formulas, `statements` splits them, and `reader` goes through them in order.
`roles` tells what each relation sign means, `knowledge` keeps what has been learned so far, and
`weighing` judges a claim under every reading that is still open.
"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from derivations.errors import WorkingsError
from workings.checking.report import Report
from workings.documents.decimals import with_decimal_points
from workings.documents.reader import Reader
from workings.documents.sources import Formula, MacroFiles, formulas_in, read_formulas
from workings.notation_files import NotationName, scope_for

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
    return Report(Reader(with_decimal_points(formulas), scope_for(notation), data).steps())


def _fit(data: Any, x: Any, y: Any) -> Fit | None:
    if data is None and x is None and y is None:
        return None
    if data is None and (isinstance(x, str) or isinstance(y, str)):
        raise WorkingsError("x and y name columns, so give the data that they are columns of.")
    from workings.fitting import fit

    return fit(x, y, data=data)
