"""`workings explain`."""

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
@click.argument("claim", metavar="LATEX", callback=not_blank)
# `check` needs --claim before a formula, so people type it here too.
@click.option("--claim", "as_for_check", is_flag=True, hidden=True, expose_value=False)
@given_option
@notation_option
@output_option
def command(claim: str, given: tuple[str, ...], notation: str, output: Path | None) -> None:
    """Prove a claim line by line, with a reason for each.

    The exit status is 1 if the claim is false or cannot be explained.
    """
    from workings.deriving.explaining import FalseClaimError, NoExplanationError, explain

    try:
        show(explain(claim, given, notation), output)
    except (FalseClaimError, NoExplanationError) as error:
        click.echo(error)
        click.get_current_context().exit(1)
