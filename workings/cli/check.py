"""`workings check`: the steps of documents, or one typed claim."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from derivations.errors import WorkingsError
from workings.cli.options import chosen_columns, output_option, refuse_overwriting

if TYPE_CHECKING:
    from workings.checking import Report

_COLOURS = {
    "proved": "green",
    "consistent": "green",
    "refuted": "red",
    "undecided": "yellow",
    "unreadable": "yellow",
}


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("--claim", metavar="LATEX", help="Check this relation or chain, in place of files.")
@click.option("--given", metavar="LATEX", multiple=True, help="A definition or hypothesis for it.")
@click.option(
    "--notation",
    metavar="NAME|FILE",
    help="standard, kutner, speekenbrink, wooldridge, islr, or a TOML file. Without it, names "
    "that books disagree on stay open.",
)
@click.option("--macros", metavar="FILE", multiple=True, help="Read macros from this file first.")
@click.option("--data", metavar="FILE", help="Check printed values against these data too.")
@click.option("-x", metavar="COLUMN", help="The predictor's column in the data.")
@click.option("-y", metavar="COLUMN", help="The response's column in the data.")
@click.option("--example", metavar="NAME", help="Bundled data in place of --data.")
@click.option("--strict", is_flag=True, help="Fail on undecided and unreadable steps too.")
@click.option("--allow-empty", is_flag=True, help="Accept a file with nothing to check.")
@click.option("-v", "--verbose", is_flag=True, help="Show every step and how it was read.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "github"]),
    help="What to print; text.",
)
@output_option
def command(
    files: tuple[str, ...],
    claim: str | None,
    given: tuple[str, ...],
    notation: str | None,
    macros: tuple[str, ...],
    data: str | None,
    x: str | None,
    y: str | None,
    example: str | None,
    strict: bool,
    allow_empty: bool,
    verbose: bool,
    form: str | None,
    output: Path | None,
) -> None:
    """Check the algebra and arithmetic in documents, or one claim.

    Reads .tex, .md, .Rmd, .qmd, .txt, .ipynb, .html and .docx. The exit status is 1 if a step is
    refuted, and 2 if a file cannot be read or holds nothing to check. --claim implies --strict.
    """
    _check_what_is_asked(files, claim, given)
    has_data = any(each is not None for each in (data, example, x, y))
    if has_data and data is None and example is None:
        raise click.UsageError("-x and -y name columns of --data FILE.")
    if claim is not None and (has_data or macros):
        raise click.UsageError("--macros and --data go with files, not with --claim.")
    if output:
        _check_output(output, [*files, *macros, data])

    from workings.checking import check

    errors: list[str] = []
    if claim is not None:
        report, strict = check(claim, given, notation), True
    else:
        columns = chosen_columns(data, x, y, example) if has_data else None
        report, errors = _check_files(
            files, allow_empty, notation=notation, macros=macros, x=columns
        )
    if report.steps or not errors:
        _show(report, form, verbose, output)
    for message in dict.fromkeys(errors):
        click.echo(f"Error: {message}", err=True)
    click.get_current_context().exit(2 if errors else _status(report, strict))


def _status(report: Report, strict: bool) -> int:
    failing = ["refuted", "undecided", "unreadable"] if strict else ["refuted"]
    return 1 if any(report.summary[verdict] for verdict in failing) else 0


def _check_what_is_asked(files: tuple[str, ...], claim: str | None, given: tuple[str, ...]) -> None:
    if bool(files) == (claim is not None):
        raise click.UsageError("Give either files or --claim LATEX.")
    if any("=" in file and not os.path.exists(file) for file in files):
        raise click.UsageError("To check a formula and not a file, put --claim before it.")
    if given and files:
        raise click.UsageError("--given goes with --claim. In a file, write it as a formula.")


def _check_output(output: Path, inputs: list[str | None]) -> None:
    from workings.checking.page import REPORT_FORMATS
    from workings.pages import format_of

    format_of(output, REPORT_FORMATS)
    for source in inputs:
        refuse_overwriting(source, output)


def _check_files(
    files: tuple[str, ...], allow_empty: bool, **choices: Any
) -> tuple[Report, list[str]]:
    """One report for all, and a message for each file that could not be checked."""
    from workings.checking import Report
    from workings.documents import check_file

    parts, errors = {}, []
    for file in {os.path.abspath(file): file for file in files}.values():  # each file once
        try:
            parts[file] = check_file(file, **choices)
        except WorkingsError as error:
            errors.append(str(error))
    steps = []
    for file, part in _outermost(parts).items():
        steps += part.steps
        if not allow_empty and all(step.verdict in ("noted", "unreadable") for step in part.steps):
            errors.append(
                f"Nothing could be checked in {file}. Claims must be LaTeX or Word equations "
                "with a relation sign; --verbose shows what was found."
            )
    return Report(steps), errors


def _outermost(parts: dict[str, Report]) -> dict[str, Report]:
    """A chapter that is named beside its book is reported once, with the book's definitions."""
    included: set[str] = set()
    for file, part in parts.items():
        path = os.path.abspath(file)
        if path not in included:  # of two that include each other, the first is kept
            sources = {step.file for step in part.steps if step.file}
            included |= set(map(os.path.abspath, sources)) - {path}
    return {file: part for file, part in parts.items() if os.path.abspath(file) not in included}


def _show(report: Report, form: str | None, verbose: bool, output: Path | None) -> None:
    from workings.checking.writers import as_text, count

    if output:
        click.echo(f"Wrote {report.save(output, verbose)}", err=True)
    if form == "json":
        click.echo(report.to_json())
    elif form == "github":
        click.echo(report.to_github())
    elif output and not form:
        click.echo(count(report))
    else:
        click.echo(as_text(report, verbose, _painted))


def _painted(verdict: str) -> str:
    return click.style(verdict, _COLOURS.get(verdict), bold=True)
