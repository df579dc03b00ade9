"""`workings exercises`: a different exercise for every student."""

from __future__ import annotations

import secrets
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from workings.cli.options import (
    chosen_columns,
    data_options,
    level_option,
    notation_option,
    to_option,
)
from workings.cli.output import progress

if TYPE_CHECKING:
    from workings.exercises import Student

_MADE_UP = ("strength", "sign", "x_range", "y_range")  # the options that shape made-up data


@click.command("exercises")
@data_options
@click.option("--count", metavar="N", type=int, help="The number of students.")
@click.option("--roster", metavar="FILE", help="The students' names or IDs, in place of --count.")
@click.option("--seed", metavar="S", type=int, help="Fixes the data; by default a random one.")
@click.option(
    "-o", "--output", "folder", metavar="FOLDER", type=Path, required=True, help="A new folder."
)
@to_option
@click.option("-n", "--n", "n", metavar="N", default=8, help="Cases for each student; 8.")
@click.option("--strength", metavar="R", type=float, help="|r| of made-up data; 0.8.")
@click.option("--sign", type=click.Choice(["positive", "negative", "mixed"]), help="Of the slope.")
@click.option("--x-range", metavar="LOW HIGH", type=(int, int), help="Of made-up x; 1 20.")
@click.option("--y-range", metavar="LOW HIGH", type=(int, int), help="Of made-up y; 10 50.")
@click.option("--questions", metavar="A,B,...", help="Such as slope,intercept,r_squared; or all.")
@click.option("--digits", metavar="N", default=3, help="Decimal places asked for; 3.")
@level_option
@click.option("--title", default="Regression exercise", help="Heads each sheet.")
@click.option("--plots", is_flag=True, help="Draw plots in the solutions, which takes longer.")
@notation_option
def command(
    data: str | None,
    x: str | None,
    y: str | None,
    example: str | None,
    count: int | None,
    roster: str | None,
    seed: int | None,
    folder: Path,
    to: str,
    n: int,
    questions: str | None,
    plots: bool,
    **choices: Any,
) -> None:
    """Write a question sheet and a solution for each student, answers.csv and key.json.

    Each student gets rows sampled from DATA. Without DATA the numbers are made up to suit hand
    calculation, and -x and -y name the variables.
    """
    from workings import exercises
    from workings.exercises.folders import check_unused
    from workings.exercises.questions import USUAL
    from workings.pages import counted

    check_unused(folder)
    students = _students(count, roster)
    shape = {name: value for name in _MADE_UP if (value := choices.pop(name)) is not None}
    table = None if data is None and example is None else chosen_columns(data, x, y, example)
    if table:
        if shape:
            option = next(iter(shape)).replace("_", "-")
            raise click.UsageError(f"--{option} shapes made-up data, so it cannot go with a table.")
        x, y = table.x_name, table.y_name
        for note in table.notes:
            click.echo(note, err=True)
    seed = secrets.randbelow(10**6) if seed is None else seed
    class_set = exercises.ClassSet(
        exercises.draw(students, seed, exercises.Design(n, table=table, **shape)),
        USUAL if questions is None else questions.split(","),
        x or "x",
        y or "y",
        seed=seed,
        **choices,
    )
    with progress(2 * len(students)) as advance:
        exercises.write_set(class_set, folder, to, plots=plots, progress=advance)
    marking = shlex.join((folder / name).as_posix() for name in ("key.json", "answers.csv"))
    click.echo(
        f"Wrote {counted(len(students), 'exercise')} to {folder}, with the seed {seed}. "
        f"Hand out questions/, fill in answers.csv,\nand then run: workings mark {marking}"
    )


def _students(count: int | None, roster: str | None) -> list[Student]:
    from workings.exercises import numbered, read_roster

    if roster is not None:
        students = read_roster(roster)
        if count not in (None, len(students)):
            raise click.UsageError(f"{roster} lists {len(students)} students, not {count}.")
        return students
    if count is None:
        raise click.UsageError("Give the number of students with --count, or a list with --roster.")
    return numbered(count)
