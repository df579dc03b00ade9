"""Choose a format by a file's extension, and write files whole or not at all."""

from __future__ import annotations

import os
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from derivations.errors import WorkingsError

FORMATS = ("pdf", "html", "docx", "tex", "md", "txt")


def format_of(path: str | os.PathLike[str], choices: Sequence[str] = FORMATS) -> str:
    """One of `choices`. Call it before slow work, to refuse a wrong name at once."""
    extension = Path(path).suffix.lower().removeprefix(".")
    if extension not in choices:
        endings = ", ".join(f".{name}" for name in choices)
        raise WorkingsError(
            f"Cannot tell the format of {path}. End its name with one of {endings}."
        )
    return extension


@contextmanager
def writing(path: str | os.PathLike[str]) -> Iterator[None]:
    """Turns a failure of the system into a message about `path`."""
    try:
        yield
    except OSError as error:
        raise WorkingsError(
            f"Cannot write {path}: {error.strerror}. Choose another place."
        ) from None


def write_atomically(path: str | os.PathLike[str], content: bytes) -> None:
    """Write beside the file and then rename, so that a failure leaves the old file as it was."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{secrets.token_hex(8)}.part"
    with writing(path):
        if not target.parent.exists():  # for a file in its place, mkdir would say "File exists"
            target.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(content)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
