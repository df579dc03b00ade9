"""`workings mark`: mark a class's answers against its key."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from workings.cli.options import to_option
from workings.cli.output import progress, show

if TYPE_CHECKING:
    from workings.exercises import Marks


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

    if output:
        _check_output(output)
    marks = mark(key, answers, follow_through=follow_through, notation=notation)
    if output:
        _save(marks, output, to)
        click.echo(f"Wrote {output}", err=True)
    if form == "json":
        click.echo(marks.to_json())
    else:
        show(marks.overview() if output else marks, None)


def _extension(output: Path) -> str:
    """Empty for a folder, whose name may be like week3.1."""
    extension = output.suffix.lower().removeprefix(".")
    return extension if extension.isalpha() else ""


def _check_output(output: Path) -> None:
    from workings.exercises.folders import check_unused
    from workings.pages import FORMATS, format_of

    if output.is_file():
        raise click.UsageError(f"{output} already exists. Choose another name for the output.")
    if _extension(output):
        format_of(output, ("csv", "json", *FORMATS))
    else:
        check_unused(output)


def _save(marks: Marks, output: Path, to: str) -> None:
    from workings.pages import write_atomically

    match _extension(output):
        case "":
            with progress(len(marks.marks)) as advance:
                marks.write(output, to, advance)
        case "csv":
            write_atomically(output, marks.to_csv())
        case "json":
            write_atomically(output, f"{marks.to_json()}\n".encode())
        case _:
            marks.save(output)
