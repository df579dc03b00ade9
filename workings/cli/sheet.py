"""`workings sheet`: the worked solution of a regression."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

import click

from workings.cli.options import (
    chosen_columns,
    data_options,
    line_options,
    notation_option,
    output_option,
    refuse_overwriting,
)
from workings.cli.output import show


@click.command("sheet")
@data_options
@click.option(
    "--summary",
    metavar='"NAME=VALUE ..."',
    help="Statistics in place of DATA, named as in workings.fit_summary: "
    '"n=50 mean_x=3 mean_y=50 var_x=3.7 var_y=99.8 cov_xy=8.5". -x and -y name the variables.',
)
@line_options
@click.option("--digits", metavar="N", default=3, help="Decimal places of each result; 3.")
@click.option("--exact", is_flag=True, help="Work in fractions.")
@click.option(
    "--method",
    type=click.Choice(["deviations", "raw-sums"]),
    default="deviations",
    help="Work from deviations (the default), or from raw sums with the shortcut formulas.",
)
@click.option(
    "--parts",
    metavar="A,B",
    help="Only these: sums, normal-equations, line, residuals, anova, correlation, tests, "
    "comparison, intervals, predictions.",
)
@click.option("--derivations", is_flag=True, help="Append the proofs of the formulas.")
@click.option("--plots/--no-plots", default=True, help="Draw plots in a file; yes.")
@click.option("--title", metavar="TEXT", help="In place of 'Regression of y on x'.")
@notation_option
@output_option
def command(
    data: str | None,
    x: str | None,
    y: str | None,
    example: str | None,
    summary: str | None,
    no_intercept: bool,
    output: Path | None,
    **choices: Any,
) -> None:
    """Write the worked solution for two columns of DATA."""
    from workings.fitting import fit, fit_summary
    from workings.pages import format_of
    from workings.sheets import sheet

    if output:
        format_of(output)
        refuse_overwriting(data, output)
    if summary is None:
        line = fit(chosen_columns(data, x, y, example), intercept=not no_intercept)
    elif data or example:
        raise click.UsageError("Give either data or --summary, not both.")
    else:
        line = fit_summary(
            **_statistics(summary), intercept=not no_intercept, x_name=x or "x", y_name=y or "y"
        )
    show(sheet(line, **choices), output)


def _statistics(summary: str) -> dict[str, Any]:
    """The arguments of `fit_summary`, from pairs with spaces, commas or semicolons between."""
    found: dict[str, Any] = {}
    spaced = re.sub(r"[,;](?=[^\W\d])", " ", summary)  # a comma before a digit may be a decimal one
    for pair in re.sub(r"\s*=\s*", "=", spaced).split():
        name, sign, value = pair.rstrip(",;").partition("=")
        if not sign or name in (*found, "intercept", "x_name", "y_name"):
            raise click.BadParameter(
                f"write each statistic once, as NAME=VALUE, not {pair}.", param_hint="--summary"
            )
        found[name] = int(value) if name == "ddof" and value in ("0", "1") else value
    return {"n": None, **found}  # `fit_summary` says what is wrong with a missing n
