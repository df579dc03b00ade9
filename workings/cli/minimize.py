"""`workings minimize`."""

from pathlib import Path

import click

from workings.cli.options import (
    FormulaCommand,
    given_option,
    not_blank,
    notation_option,
    output_option,
)
from workings.cli.output import show


@click.command(cls=FormulaCommand)
@click.argument("criterion", metavar="LATEX", callback=not_blank)
@click.option(
    "--over",
    metavar="NAMES",
    multiple=True,
    required=True,
    callback=not_blank,
    help="The unknowns, with commas between them.",
)
@given_option
@notation_option
@output_option
def command(
    criterion: str,
    over: tuple[str, ...],
    given: tuple[str, ...],
    notation: str,
    output: Path | None,
) -> None:
    """Derive the minimum of a criterion that is quadratic in its unknowns."""
    from workings.deriving.minimizing import minimize

    show(minimize(criterion, ",".join(over), given, notation), output)
