"""The `%%workings` cell magic, which `%load_ext workings` installs."""

from __future__ import annotations

import re
import shlex
from typing import Any

import click

from derivations.errors import WorkingsError
from workings.checking import Report, check

# A cell with one of these is Markdown, and one without is a bare formula.
_DELIMITER = re.compile(r"\$|(?<!\\)\\[(\[]|\\begin\{(?:equation|align|eqnarray|gather|multline)")


@click.command("%%workings", add_help_option=False)
@click.option("--notation")
@click.option("--given", multiple=True)
def _options() -> None:
    """The options on the magic's first line."""


def workings(line: str, cell: str) -> Report:
    """Check the cell: Markdown with formulas, or one bare relation or chain in LaTeX.

    %%workings [--notation NAME|FILE] [--given 'LATEX']...
    """
    try:
        options = _options.make_context("%%workings", shlex.split(line)).params
    except (click.UsageError, ValueError) as error:
        raise WorkingsError(f"{error} Use --notation NAME and --given 'LATEX'.") from None
    if not _DELIMITER.search(cell):
        return check(cell, options["given"], options["notation"])
    from workings.documents import check_text

    givens = "".join(f"Let ${given}$. " for given in options["given"])
    return check_text(givens + cell, notation=options["notation"])


def load_ipython_extension(shell: Any) -> None:
    from IPython.core.magic import no_var_expand

    # Otherwise IPython would evaluate what stands between the braces of a given.
    shell.register_magic_function(no_var_expand(workings), magic_kind="cell")
