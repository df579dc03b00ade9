"""Send a subcommand's result to the terminal or to a file, and show its progress."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from workings.pages import Printable


def show(result: Printable, output: Path | None) -> None:
    from workings.pages.document import WIDTH

    if output:
        click.echo(f"Wrote {result.save(output)}", err=True)
    else:
        columns = shutil.get_terminal_size((WIDTH, 0)).columns
        click.echo(result.to_text(min(WIDTH, columns)))


@contextmanager
def progress(total: int) -> Iterator[Callable[[], None]]:
    """A bar on standard error, and the function that advances it."""
    from workings.pages import counted

    with click.progressbar(
        length=total, label=f"Writing {counted(total, 'document')}", file=sys.stderr
    ) as bar:
        yield lambda: bar.update(1)
