"""`workings fit`: the full summary of a line fitted to two columns."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from workings.cli.options import (
    chosen_columns,
    data_options,
    line_options,
    output_option,
    refuse_overwriting,
)
from workings.cli.output import show


@click.command("fit")
@data_options
@line_options
@click.option("--digits", metavar="N", default=6, help="Significant digits in text; 6.")
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
@output_option
def command(
    data: str | None,
    x: str | None,
    y: str | None,
    example: str | None,
    no_intercept: bool,
    form: str,
    output: Path | None,
    **choices: Any,
) -> None:
    """Fit a line to two columns of DATA, exactly, and print its summary."""
    from workings.fitting import fit
    from workings.pages import write_atomically

    refuse_overwriting(data, output)
    json_file = output is not None and output.suffix.lower() == ".json"
    if output and form == "json" and not json_file:
        raise click.UsageError(f"With --format json the output must end in .json, unlike {output}.")
    line = fit(chosen_columns(data, x, y, example), intercept=not no_intercept)
    summary = line.summary(**choices)
    if output and json_file:
        write_atomically(output, f"{summary.to_json()}\n".encode())
        click.echo(f"Wrote {output}", err=True)
    elif form == "json":
        click.echo(summary.to_json())
    else:
        show(summary, output)
