"""`workings mark`: mark a class's answers against its key."""

from __future__ import annotations

from pathlib import Path

import click

from workings.cli.options import progress, to_option
from workings.cli.output import show


@click.command("mark")
@click.argument("key")
@click.argument("answers")
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
@click.option(
    "-o",
    "--output",
    metavar="FOLDER|FILE",
    type=Path,
    help="A new folder for marks.csv and each student's feedback; or one file, such as marks.csv.",
)
@to_option
@click.option("--follow-through", metavar="MARK", default="1", help="What it earns, 0 to 1; 1.")
@click.option("--notation", metavar="NAME|FILE", help="By default that of the class set.")
def command(
    key: str,
    answers: str,
    form: str,
    output: Path | None,
    to: str,
    follow_through: str,
    notation: str | None,
) -> None:
    """Mark the table ANSWERS, with follow-through, and name the usual mistakes."""
    from workings.exercises import mark
    from workings.pages import FORMATS, write_atomically

    kind = output.suffix.lower().removeprefix(".") if output else ""
    if output and output.is_file():
        raise click.UsageError(f"{output} already exists. Choose another name for the output.")
    if kind.isalpha() and kind not in ("csv", "json", *FORMATS):
        raise click.UsageError(
            f"Cannot write .{kind}. Name a folder, or a .csv, .json or .pdf file."
        )
    marks = mark(key, answers, follow_through=follow_through, notation=notation)
    if output and kind in FORMATS:
        marks.save(output)
    elif output and kind in ("csv", "json"):
        write_atomically(
            output, marks.to_csv() if kind == "csv" else f"{marks.to_json()}\n".encode()
        )
    elif output:
        with progress(len(marks.marks)) as advance:
            marks.write(output, to, advance)
    if form == "json":
        click.echo(marks.to_json())
    else:
        show(marks.overview() if output else marks, None)
