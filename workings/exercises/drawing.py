"""Each student's data: made up to suit a pencil, or sampled from the lecturer's table."""

from __future__ import annotations

import math
import random
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

import numpy as np

from derivations.errors import WorkingsError
from numeric.reals import rational, to_decimal
from workings.exercises.key import Exercise, Student, is_workable
from workings.tables import Columns

LARGEST_N = 1000
LARGEST_VALUE = 10**9
TRIES = 2000  # for one student
STRENGTH_TOLERANCE = 0.05
SIGNS = {"positive": (1,), "negative": (-1,), "mixed": (1, -1)}

Cases = tuple[tuple[str, str], ...]  # the same for the same data in any order


@dataclass(frozen=True)
class Design:
    """`n` cases a student: rows of `table`, or else whole numbers with whole means.

    Made-up data lie within the ranges, and their |r| is within 0.05 of `strength`.
    """

    n: int = 8
    strength: float = 0.8
    sign: str = "positive"
    x_range: tuple[int, int] = (1, 20)
    y_range: tuple[int, int] = (10, 50)
    table: Columns | None = None

    def __post_init__(self) -> None:
        if not 3 <= self.n <= LARGEST_N:
            raise WorkingsError(f"n must be from 3 to {LARGEST_N}, not {self.n}.")
        if not 0 <= self.strength <= 1:
            raise WorkingsError(
                f"The strength is |r|, from 0 to 1, not {self.strength}. The sign is set apart."
            )
        if self.sign not in SIGNS:
            raise WorkingsError(f"The sign must be one of {', '.join(SIGNS)}, not {self.sign}.")
        for low, high in (self.x_range, self.y_range):
            if not -LARGEST_VALUE <= low <= high - 2 <= LARGEST_VALUE:
                raise WorkingsError(
                    f"The range {low} to {high} must hold three whole numbers, within ±10⁹."
                )


def draw(students: Sequence[Student], seed: int, design: Design | None = None) -> list[Exercise]:
    """A different exercise for each student. Adding students at the end changes no earlier one."""
    design = design or Design()
    complete = _complete_rows(design.table, design.n) if design.table else []
    exercises: list[Exercise] = []
    seen: set[Cases] = set()
    for student in students:
        source = random.Random(f"{seed} {student.id}")
        candidates: Iterator[Exercise | None]
        if design.table:
            candidates = _sampled(student, source, design.n, design.table, complete)
        else:
            candidates = _made_up(student, source, design)
        suitable = (each for each in islice(candidates, TRIES) if each and _suits(each, design))
        exercise = next((each for each in suitable if _cases(each) not in seen), None)
        if exercise is None:
            remedy = (
                "a smaller n or a longer table" if design.table else "a larger n or wider ranges"
            )
            raise WorkingsError(
                f"Found only {len(exercises)} different data sets of this kind. Choose {remedy}."
            )
        seen.add(_cases(exercise))
        exercises.append(exercise)
    return exercises


def _cases(exercise: Exercise) -> Cases:
    return tuple(sorted(zip(exercise.x, exercise.y, strict=True)))


def _suits(exercise: Exercise, design: Design) -> bool:
    if len(set(exercise.x)) < 2 or not is_workable(line := exercise.fit()):
        return False
    if design.table:
        return True
    if line.s_xx == line.s_yy or line.ss_regression == line.ss_residual or line.slope == 0:
        return False  # one of the usual mistakes would give the right answer
    as_strong = abs(abs(line.r) - design.strength) <= STRENGTH_TOLERANCE
    return as_strong and math.copysign(1, line.r) in SIGNS[design.sign]


def _below(source: random.Random, limit: int) -> int:
    """Of a generator's methods, only random() is the same in every version of Python."""
    return int(source.random() * limit)


def _made_up(student: Student, source: random.Random, design: Design) -> Iterator[Exercise | None]:
    """One try after another without end; None stands for one that failed."""
    (x_low, x_high), (y_low, y_high) = design.x_range, design.y_range
    signs = SIGNS[design.sign]
    r = design.strength * signs[_below(source, len(signs))]
    while True:
        x = [x_low + _below(source, x_high - x_low + 1) for _ in range(design.n)]
        x = _with_whole_mean(x, design.x_range, source)
        if len(set(x)) < 3:
            yield None
            continue
        # Noise that is uncorrelated with x gives exactly r, until y is rounded.
        noise = [source.random() + source.random() + source.random() for _ in x]
        tilt = statistics.linear_regression(x, noise).slope
        scatter = _standardized([value - tilt * at for at, value in zip(x, noise, strict=True)])
        shape = r * _standardized(x) + math.sqrt(1 - r**2) * scatter
        span = (y_high - y_low) * (0.5 + 0.5 * source.random())
        start = y_low + (y_high - y_low - span) * source.random()
        y = [round(value) for value in start + span * (shape - shape.min()) / np.ptp(shape)]
        y = _with_whole_mean(y, design.y_range, source)
        at = min(x) + _below(source, max(x) - min(x) + 1)
        usable = at * design.n != sum(x) and at != 0  # or the answer is just ȳ or the intercept
        yield Exercise(student, list(map(str, x)), list(map(str, y)), str(at)) if usable else None


def _standardized(values: Sequence[float]) -> np.ndarray:
    return (np.array(values) - statistics.fmean(values)) / (statistics.pstdev(values) or 1)


def _with_whole_mean(
    values: list[int], bounds: tuple[int, int], source: random.Random
) -> list[int]:
    """Move values by 1, within the bounds, until the sum is the nearest multiple of their count."""
    excess = sum(values) - len(values) * round(Fraction(sum(values), len(values)))
    step = -1 if excess > 0 else 1
    while excess:
        at = _below(source, len(values))
        if bounds[0] <= values[at] + step <= bounds[1]:
            values[at] += step
            excess += step
    return values


def _complete_rows(table: Columns, n: int) -> list[int]:
    rows = np.delete(np.arange(len(table.x)), np.union1d(table.x.missing, table.y.missing))
    if len(rows) < n:
        raise WorkingsError(f"The table has {len(rows)} complete rows. Choose an n below that.")
    return rows.tolist()


def _sampled(
    student: Student, source: random.Random, n: int, table: Columns, complete: list[int]
) -> Iterator[Exercise]:
    while True:
        picked: set[int] = set()
        while len(picked) < n:
            picked.add(complete[_below(source, len(complete))])
        rows = sorted(picked)
        x, y = ([_typed(column.number(row)) for row in rows] for column in (table.x, table.y))
        labels = table.labels and [table.labels[row] for row in rows]
        yield Exercise(student, x, y, x[_below(source, n)], labels)


def _typed(value: Fraction) -> str:
    """A file's decimal, in full."""
    enough = value.numerator.bit_length() + value.denominator.bit_length()
    return str(to_decimal(rational(value), enough))
