"""Writing a folder of documents whole or not at all."""

from __future__ import annotations

import re
import tempfile
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path

from derivations.errors import WorkingsError
from workings.exercises.key import Student
from workings.pages import Document, save_all

Progress = Callable[[], None]  # called after each document


def check_unused(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise WorkingsError(
            f"{folder} already exists and is not an empty folder. Choose a new one."
        )


def file_names(students: Sequence[Student]) -> list[str]:
    """Names that sort in the roster's order, differ, and are safe on every system."""
    width = len(str(len(students)))
    names = []
    for number, student in enumerate(students, 1):
        called = student.name or ("" if student.id == str(number) else student.id)
        words = re.findall(r"\w+", unicodedata.normalize("NFC", called)[:50])
        names.append(
            "-".join([f"{number:0{width}}", *words] if words else ["student", f"{number:0{width}}"])
        )
    return names


def write_folder(
    folder: Path,
    documents: Iterable[tuple[Document, str]],
    files: Mapping[str, bytes],
    progress: Progress | None = None,
) -> None:
    """Fill a new or empty folder. Names are relative to it. A failure leaves it as it was."""
    existed = folder.exists()
    try:
        check_unused(folder)
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=folder) as name:
            draft = Path(name)
            jobs = ((document, draft / path) for document, path in documents)
            with closing(save_all(jobs)) as saved:  # type: ignore[type-var]
                for _ in saved:
                    if progress:
                        progress()
            for path, content in files.items():
                (draft / path).write_bytes(content)
            for part in sorted(draft.iterdir(), key=Path.is_file):
                part.rename(folder / part.name)
    except OSError as error:
        raise WorkingsError(
            f"Cannot write {folder}: {error.strerror}. Choose another place."
        ) from None
    finally:
        if not existed:
            with suppress(OSError):
                folder.rmdir()  # succeeds only if nothing was put there
