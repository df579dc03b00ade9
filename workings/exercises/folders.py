"""Writing a folder of documents whole or not at all."""

from __future__ import annotations

import tempfile
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from derivations.errors import WorkingsError
from workings.exercises.key import Student
from workings.pages import Document, save_all
from workings.pages.files import writing

LONGEST_NAME = 50  # characters of a student's name in a file's name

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
        words = _words(student.name or student.id)
        padded = f"{number:0{width}}"
        names.append(
            "-".join(["student", padded] if words in ([], [str(number)]) else [padded, *words])
        )
    return names


def _words(name: str) -> list[str]:
    """Runs of letters, digits and marks, which are the vowels of scripts such as Devanagari."""
    letters = unicodedata.normalize("NFC", name)[:LONGEST_NAME]
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in letters).split()


def write_folder(
    folder: Path,
    documents: Iterable[tuple[Document, str]],
    files: Mapping[str, bytes],
    progress: Progress | None = None,
) -> None:
    """Fill a new or empty folder. Names are relative to it. A failure leaves it as it was."""
    with _draft_of(folder) as draft:
        jobs = ((document, draft / path) for document, path in documents)
        # Closing waits for the threads, which would otherwise write into a deleted folder.
        with closing(save_all(jobs)) as saved:
            for _ in saved:
                if progress:
                    progress()
        for path, content in files.items():
            (draft / path).write_bytes(content)


@contextmanager
def _draft_of(folder: Path) -> Iterator[Path]:
    """A hidden folder inside `folder`, whose content moves up if all goes well."""
    with writing(folder):
        check_unused(folder)
        existed = folder.exists()
        folder.mkdir(parents=True, exist_ok=True)
        try:
            with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=folder) as name:
                yield Path(name)
                for part in sorted(Path(name).iterdir(), key=Path.is_file):  # folders first
                    part.rename(folder / part.name)
        finally:
            if not existed and not any(folder.iterdir()):
                folder.rmdir()
