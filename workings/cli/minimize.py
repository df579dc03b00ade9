"""`workings minimize`."""

from pathlib import Path

import click

from workings.cli.options import given_option, notation_option, output_option
from workings.cli.output import show


@click.command(context_settings={"ignore_unknown_options": True})  # a criterion may begin with −
@click.argument("criterion", metavar="LATEX")
@click.option(
    "--over",
    metavar="NAMES",
    multiple=True,
    required=True,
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
