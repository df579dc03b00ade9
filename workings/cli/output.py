"""Send a subcommand's result to the terminal or to a file."""

from __future__ import annotations

import shutil
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from workings.pages import Printable


def show(result: Printable, output: Path | None) -> None:
    if output:
        click.echo(f"Wrote {result.save(output)}", err=True)
    else:
        click.echo(result.to_text(min(100, shutil.get_terminal_size((100, 0)).columns)))
