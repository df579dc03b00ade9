"""Find a notation by its name, or read one from a user's TOML file."""

from __future__ import annotations

import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from derivations import model
from derivations.errors import WorkingsError
from derivations.latex.lexicon import printed_spelling
from derivations.notations import NOTATIONS, STANDARD, Notation, named

NotationName = str | os.PathLike[str] | Mapping[str, Any] | Notation | None
FORMAT = 1
MAX_BYTES = 100_000

_SETTINGS = {"format", "base", "names", "definitions"}
_INDEX = re.compile(r"\s*_\s*(i|ii|ij|\{\s*i[ij]?\s*\})$")  # which a sequence may be typed with


class _WrongSetting(WorkingsError):
    """Its message goes after the name of the file."""


def notation_for(name: NotationName) -> Notation:
    """A built-in notation, the one in a file, or one with a file's settings. None is standard."""
    if name is None or isinstance(name, Notation):
        return name or STANDARD
    if isinstance(name, Mapping):
        return _notation("given", name)
    if isinstance(name, str) and not re.search(r"[./\\]", name):  # it does not look like a path
        return named(name)
    return _read(Path(name))


def settings_of(notation: Notation) -> str | dict[str, Any]:
    """Plain data from which `notation_for` makes the notation again, with no file."""
    if notation.base is None or notation in NOTATIONS.values():
        return notation.name
    names = {key: list(spellings) for key, spellings in notation.own.items()}
    return {"base": notation.base.name, "names": names, "definitions": list(notation.formulas)}


def _read(path: Path) -> Notation:
    from workings.text_files import read_text

    try:
        settings = tomllib.loads(read_text(path, MAX_BYTES))
        notation = _notation(path.stem, settings)
        for key in STANDARD.own:
            printed_spelling(notation, key)  # raises if the quantity is left without one
    except tomllib.TOMLDecodeError as error:
        raise WorkingsError(
            f"{path} is not valid TOML: {error}. Put LaTeX in single quotes, as in '\\hat b'."
        ) from None
    except _WrongSetting as error:
        raise WorkingsError(f"{path}: {error}") from None
    return notation


def _notation(name: str, settings: Mapping[str, Any]) -> Notation:
    if unknown := settings.keys() - _SETTINGS:
        raise _WrongSetting(
            f"{min(unknown)!r} is not a setting. The settings are format, base and definitions, "
            "and spellings go under [names]."
        )
    if settings.get("format", FORMAT) != FORMAT:
        raise _WrongSetting(f"it is in format {settings['format']!r}. Upgrade Workings to read it.")
    if not isinstance(names := settings.get("names", {}), dict):
        raise _WrongSetting("names must be a table, under [names].")
    own = {key.lower(): _spellings(key, value) for key, value in names.items()}
    base = named(str(settings.get("base", "standard")))
    definitions = _formulas("definitions", settings.get("definitions", []))
    return Notation(name, _following(own, base) | own, base, definitions)


def _spellings(key: str, value: Any) -> tuple[str, ...]:
    if key.lower() not in STANDARD.own:
        raise _WrongSetting(f"{key!r} is not a quantity. Choose from {', '.join(STANDARD.own)}.")
    if key.lower() in model.SEQUENCES:
        return tuple(_INDEX.sub("", typed) for typed in _formulas(key, value))
    return _formulas(key, value)


def _following(own: dict[str, tuple[str, ...]], base: Notation) -> dict[str, tuple[str, ...]]:
    """The spellings that are built on a renamed one: se(b) on the slope b, and t̄ on x as t."""
    renamed = {
        base.spellings(key)[0]: own[key][0]
        for key in ("slope", "intercept", "x", "y")
        # A bar or a hat goes only on a single letter.
        if own.get(key) and (key not in model.SEQUENCES or len(own[key][0]) == 1)
    }
    if not renamed:
        return {}
    part = re.compile("|".join(map(re.escape, renamed)))
    taken = {_bare(typed) for spellings in own.values() for typed in spellings}
    following: dict[str, tuple[str, ...]] = {}
    for key in STANDARD.own:
        usual = base.spellings(key)[0]
        spelling = part.sub(lambda found: renamed[found[0]], usual)
        if spelling != usual and _bare(spelling) not in taken:
            following[key] = (spelling,)
    return following


def _bare(latex: str) -> str:
    return re.sub("[{} ]", "", latex)


def _formulas(key: str, value: Any) -> tuple[str, ...]:
    values = value if isinstance(value, list) else [value]
    if not all(isinstance(each, str) for each in values):
        raise _WrongSetting(f"{key} must be LaTeX in quotes, or a list of such.")
    if any(re.search(r"[\b\t\f\r]", each) for each in values):  # "\beta" starts with a backspace
        raise _WrongSetting(f"double quotes lose a backslash in {key}. Use single quotes.")
    return tuple(each.strip("$ ") for each in values)
