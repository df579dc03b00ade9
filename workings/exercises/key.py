"""A class set, and `key.json`, which holds all that marking needs."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass
from decimal import Decimal
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np

from derivations.errors import WorkingsError
from derivations.notations import Notation
from numeric.inputs import as_column, as_number
from workings.exercises.questions import Question, chosen
from workings.fitting import Fit, fit
from workings.fitting.inference import exact_level
from workings.notation_files import NotationName, notation_for, settings_of
from workings.tables import Columns
from workings.text_files import read_text

FORMAT, VERSION = "workings class set", 1
LIMIT_BYTES = 10**8
MOST_DIGITS = 10


@dataclass(frozen=True)
class Student:
    """`id` heads the student's row of answers. It is a number, a roster's ID, or else the name."""

    id: str
    name: str = ""

    def __str__(self) -> str:
        if self.name:
            return f"{self.name} ({self.id})"
        return f"Student {self.id}" if self.id.isdigit() else self.id


@dataclass(frozen=True)
class Exercise:
    """One student's data, as decimals in text. `at` is the x at which to predict."""

    student: Student
    x: list[str]
    y: list[str]
    at: str
    labels: list[str] | None = None

    def fit(self, x_name: str = "x", y_name: str = "y") -> Fit:
        x, y = (as_column(list(map(Decimal, texts))) for texts in (self.x, self.y))
        return fit(Columns(x, y, x_name, y_name, self.labels, np.arange(1, len(x) + 1), []))


@dataclass(frozen=True)
class ClassSet:
    """The students' exercises, the names of the questions `asked`, and how the sheets are set."""

    exercises: list[Exercise]
    asked: list[str]
    x_name: str = "x"
    y_name: str = "y"
    title: str = "Regression exercise"
    digits: int = 3
    level: str = "0.95"
    notation: NotationName = "standard"
    seed: int | None = None

    def __post_init__(self) -> None:
        # These two raise on a wrong question or level.
        chosen(self.asked)
        exact_level(self.level)
        if self.digits not in range(1, MOST_DIGITS + 1):
            raise WorkingsError(f"The digits must be from 1 to {MOST_DIGITS}, not {self.digits}.")

    @cached_property
    def questions(self) -> list[Question]:
        return chosen(self.asked)

    @cached_property
    def spelling(self) -> Notation:
        return notation_for(self.notation)

    def to_json(self) -> str:
        """The key: the settings on one line, and then a line for each student."""
        dump = partial(json.dumps, ensure_ascii=False)
        settings: dict[str, Any] = {"format": FORMAT, "version": VERSION, **asdict(self)}
        settings["asked"] = [question.name for question in self.questions]
        settings["notation"] = settings_of(self.spelling)
        lines = ",\n  ".join(map(dump, settings.pop("exercises")))
        return f'{dump(settings).removesuffix("}")},\n "exercises": [\n  {lines}\n ]}}\n'


def read_key(path: str | Path) -> ClassSet:
    """The class set that a key.json was written from."""
    not_a_key = (
        f"{path} is not a class set's key. Give the key.json that `workings exercises` wrote."
    )
    text = read_text(path, LIMIT_BYTES)
    try:
        content = json.loads(text)
    except (ValueError, RecursionError):
        raise WorkingsError(not_a_key) from None
    if not isinstance(content, dict) or content.pop("format", None) != FORMAT:
        raise WorkingsError(not_a_key)
    if (version := content.pop("version", None)) != VERSION:
        raise WorkingsError(
            f"{path} has format version {version}, and this Workings reads version {VERSION}. "
            "Mark it with the release that wrote it."
        )
    try:
        exercises = [_exercise(**entry) for entry in content.pop("exercises")]
        content |= {key: str(content[key]) for key in ("x_name", "y_name", "title")}
        content |= {"notation": notation_for(content["notation"])}
        return ClassSet(exercises, **content)
    except (TypeError, KeyError, AttributeError, WorkingsError) as error:
        raise WorkingsError(
            f"{path} is damaged ({error}). Use the key as it was written."
        ) from None


def _exercise(student: dict[str, Any], x: Any, y: Any, at: Any, labels: Any = None) -> Exercise:
    def decimal(value: Any) -> str:
        if "/" in str(value):
            raise WorkingsError(f"{value} is not a decimal")
        as_number(str(value), "A value")  # raises unless it is a finite number
        return str(value)

    exercise = Exercise(
        Student(**{key: str(text) for key, text in student.items()}),
        list(map(decimal, x)),
        list(map(decimal, y)),
        decimal(at),
        labels,
    )
    if not is_workable(exercise.fit()):
        raise WorkingsError(f"the data of {exercise.student} leave some answers undefined")
    return exercise


def is_workable(line: Fit) -> bool:
    """Whether every question has an answer."""
    return line.value("slope_t") is not None
