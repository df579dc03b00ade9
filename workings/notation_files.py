"""Find a notation by its name, or read one from a user's TOML file."""

from __future__ import annotations

import os
import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from derivations import model
from derivations.errors import WorkingsError
from derivations.habits import numbered_as_in, with_habits
from derivations.latex.lexicon import printed_spelling
from derivations.matrices.reading import in_matrices, in_matrix_form
from derivations.notations import NOTATIONS, STANDARD, Notation, named
from derivations.scope import Scope

NotationName = str | os.PathLike[str] | Notation | None
FORMAT = 1
MAX_BYTES = 100_000


def notation_for(name: NotationName) -> Notation:
    """A built-in notation, or the one in a file. None gives the standard one."""
    if name is None or isinstance(name, Notation):
        return name or STANDARD
    if isinstance(name, str) and (name.lower() in NOTATIONS or not re.search(r"[./\\]", name)):
        return named(name)
    return _read(Path(name))


def scope_for(notation: NotationName, given: Iterable[Any] | str = (), claim: Any = "") -> Scope:
    """The scope of a notation, with givens in LaTeX or SymPy.

    It is in matrix form if the claim or a given looks so.
    """
    scope = Scope.of(None if notation is None else notation_for(notation))
    givens = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    formulas = [each for each in (claim, *givens) if isinstance(each, str)]
    if in_matrices(formulas):
        scope = in_matrix_form(scope)
    else:
        scope = with_habits(scope, formulas)
        for latex in formulas[isinstance(claim, str) :]:
            scope = numbered_as_in(latex, scope)
    if not all(isinstance(each, str) for each in givens):
        from derivations.symbolic import relation_from_sympy

        givens = [each if isinstance(each, str) else relation_from_sympy(each) for each in givens]
    return scope.given(*givens)


def _read(path: Path) -> Notation:
    from workings.text_files import read_text

    try:
        settings = tomllib.loads(read_text(path, MAX_BYTES))
        notation = _notation(path.stem, settings)
        for key in STANDARD.own:
            printed_spelling(notation, key)
    except tomllib.TOMLDecodeError as error:
        raise WorkingsError(
            f"{path} is not valid TOML: {error}. Put LaTeX in single quotes, as in '\\hat b'."
        ) from None
    except _Mistake as error:
        raise WorkingsError(f"{path}: {error}") from None
    return notation


class _Mistake(Exception):
    pass


def _notation(name: str, settings: dict[str, Any]) -> Notation:
    if unknown := settings.keys() - {"format", "base", "names", "definitions"}:
        raise _Mistake(
            f"{min(unknown)!r} is not a setting. The settings are format, base and definitions, "
            "and spellings go under [names]."
        )
    if settings.get("format", FORMAT) != FORMAT:
        raise _Mistake(f"it is in format {settings['format']!r}. Upgrade Workings to read it.")
    if not isinstance(names := settings.get("names", {}), dict):
        raise _Mistake("names must be a table, under [names].")
    own = {}
    for key, value in names.items():
        if key.lower() not in STANDARD.own:
            raise _Mistake(f"{key!r} is not a quantity. Choose from {', '.join(STANDARD.own)}.")
        index = r"\s*_\s*(i|ii|ij|\{\s*i[ij]?\s*\})$" if key.lower() in model.SEQUENCES else "^$"
        own[key.lower()] = tuple(re.sub(index, "", typed) for typed in _formulas(key, value))
    base = named(str(settings.get("base", "standard")))
    return Notation(name, own, base, _formulas("definitions", settings.get("definitions", [])))


def _formulas(key: str, value: Any) -> tuple[str, ...]:
    values = value if isinstance(value, list) else [value]
    if not all(isinstance(each, str) for each in values):
        raise _Mistake(f"{key} must be LaTeX in quotes, or a list of such.")
    if any(re.search(r"[\b\t\f\r]", each) for each in values):  # "\beta" starts with a backspace
        raise _Mistake(f"double quotes lose a backslash in {key}. Use single quotes.")
    return tuple(each.strip("$ ") for each in values)
