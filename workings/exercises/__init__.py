"""Class sets: a different exercise for every student, and the marking of their answers."""

from workings.exercises.drawing import Design, draw
from workings.exercises.handouts import write_set
from workings.exercises.key import ClassSet, Exercise, Student, read_key
from workings.exercises.marking import Mark, Verdict, mark_exercise
from workings.exercises.reports import Marks, mark
from workings.exercises.rosters import numbered, read_roster

__all__ = [
    "ClassSet",
    "Design",
    "Exercise",
    "Mark",
    "Marks",
    "Student",
    "Verdict",
    "draw",
    "mark",
    "mark_exercise",
    "numbered",
    "read_key",
    "read_roster",
    "write_set",
]
