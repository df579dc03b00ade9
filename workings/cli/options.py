"""The options that several subcommands share."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from workings.tables import Columns

Command = TypeVar("Command", bound=Callable[..., Any])


class FormulaCommand(click.Command):
    """Its argument may begin with a minus sign, where click would see the options -h and -o."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # A space in front hides it from click, and means nothing in LaTeX.
        formula = re.compile(r"-(?![-o]|h$)")
        return super().parse_args(ctx, [f" {arg}" if formula.match(arg) else arg for arg in args])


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


to_option = click.option(
    "--to",
    type=click.Choice(["pdf", "html", "docx", "tex", "md", "txt"]),
    default="pdf",
    help="The format of each student's documents; pdf.",
)


def _together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """One decorator for several options, which the help lists in this order."""

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


# Pass the four values on to `chosen_columns`.
data_options = _together(
    click.argument("data", required=False),
    click.option("-x", metavar="COLUMN", help="The predictor's column."),
    click.option("-y", metavar="COLUMN", help="The response's column."),
    click.option(
        "--example",
        metavar="NAME",
        help="Bundled data in place of DATA: stinchcombe, or anscombe1 to anscombe4.",
    ),
)

level_option = click.option(
    "--level", metavar="P", default="0.95", help="Of intervals and tests; 0.95."
)

line_options = _together(
    click.option("--no-intercept", is_flag=True, help="Fit the line through the origin."),
    click.option("--at", metavar="X", multiple=True, help="Predict at this x. May be repeated."),
    level_option,
    click.option("--null-slope", metavar="B", help="The slope to test; 0."),
    click.option("--null-intercept", metavar="A", help="The intercept to test; 0."),
)


def chosen_columns(data: str | None, x: str | None, y: str | None, example: str | None) -> Columns:
    """The two columns that the values of `data_options` ask for."""
    from workings import tables

    if data is not None and example is None:
        return tables.read_columns(data, x, y)
    if example is not None and data is None:
        return tables.example(example, x, y)
    raise click.UsageError("Give either a data file (- for standard input) or --example NAME.")


def refuse_overwriting(source: str | None, output: Path | None) -> None:
    if output and source and output.exists() and Path(source).exists() and output.samefile(source):
        raise click.UsageError(
            f"{output} is one of the inputs. Choose another name for the output."
        )
