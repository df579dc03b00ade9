"""`workings sheet`: the worked solution of a regression."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

import click

from workings.cli.options import (
    chosen_columns,
    data_options,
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
@click.option("--no-intercept", is_flag=True, help="Fit the line through the origin.")
@click.option("--at", metavar="X", multiple=True, help="Predict at this x. May be repeated.")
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
@click.option("--level", metavar="P", default="0.95", help="Of intervals and tests; 0.95.")
@click.option("--null-slope", metavar="B", help="The slope to test; 0.")
@click.option("--null-intercept", metavar="A", help="The intercept to test; 0.")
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
        statistics: dict[str, Any] = {"n": None, **_statistics(summary)}
        line = fit_summary(
            **statistics, intercept=not no_intercept, x_name=x or "x", y_name=y or "y"
        )
    show(sheet(line, **choices), output)


def _statistics(summary: str) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for pair in re.sub(r"\s*=\s*", "=", summary).split():
        name, sign, value = pair.rstrip(",;").partition("=")
        if not sign or name in (*found, "intercept", "x_name", "y_name"):
            raise click.BadParameter(
                f"write each statistic once, as NAME=VALUE, not {pair}.", param_hint="--summary"
            )
        found[name] = {"0": 0, "1": 1}.get(value, value) if name == "ddof" else value
    return found
