"""The options that several subcommands share."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from workings.tables import Columns

Command = TypeVar("Command", bound=Callable[..., Any])


class FormulaCommand(click.Command):
    """Its argument may begin with a minus sign, where click would see the options -h and -o."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        formula = re.compile(r"-(?![-o]|h$)")
        return super().parse_args(ctx, [f" {a}" if formula.match(a) else a for a in args])


def not_blank(ctx: click.Context, parameter: click.Parameter, value: Any) -> Any:
    """A callback. Between double quotes, a shell turns "$x$" into next to nothing."""
    if value is not None and not "".join(value).strip("$ "):
        raise click.BadParameter("it is empty. Put LaTeX in single quotes.")
    return value


notation_option = click.option(
    "--notation",
    metavar="NAME|FILE",
    default="standard",
    help="standard (the default), kutner, speekenbrink, wooldridge, islr, or a TOML file.",
)

given_option = click.option(
    "--given", metavar="LATEX", multiple=True, help="A definition or a hypothesis; repeat for more."
)

output_option = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write to this file; its extension picks the format.",
)


def data_options(command: Command) -> Command:
    """Add `DATA -x -y` and `--example`. Pass the four values on to `chosen_columns`."""
    options = [
        click.argument("data", required=False),
        click.option("-x", metavar="COLUMN", help="The predictor's column."),
        click.option("-y", metavar="COLUMN", help="The response's column."),
        click.option(
            "--example",
            metavar="NAME",
            help="Bundled data in place of DATA: stinchcombe, or anscombe1 to anscombe4.",
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def chosen_columns(data: str | None, x: str | None, y: str | None, example: str | None) -> Columns:
    """The two columns that the values of `data_options` ask for."""
    from workings import tables

    if data is not None and example is None:
        return tables.read_columns(data, x, y)
    if example is not None and data is None:
        return tables.example(example, x, y)
    raise click.UsageError("Give either a data file (- for standard input) or --example NAME.")


def refuse_overwriting(data: str | None, output: Path | None) -> None:
    if output and data and output.exists() and Path(data).exists() and output.samefile(data):
        raise click.UsageError(f"{output} is the data file. Choose another name for the output.")


to_option = click.option(
    "--to",
    type=click.Choice(["pdf", "html", "docx", "tex", "md", "txt"]),
    default="pdf",
    help="The format of each student's documents; pdf.",
)


@contextmanager
def progress(total: int) -> Iterator[Callable[[], None]]:
    """A bar on standard error, and the function that advances it."""
    with click.progressbar(
        length=total, label=f"Writing {total} documents", file=sys.stderr
    ) as bar:
        yield lambda: bar.update(1)
