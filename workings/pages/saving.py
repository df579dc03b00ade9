"""Saving documents, one or many, in the formats that their files' names ask for."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import count, islice
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from workings.pages import latex, markdown
from workings.pages.blocks import Figure
from workings.pages.files import format_of, write_atomically

if TYPE_CHECKING:
    from workings.pages.document import Document
    from workings.pages.pandoc import Writer

BATCH = 50  # documents that share one run of pandoc

# A file's path, its content as text, and what turns that text into the file's bytes.
Draft = tuple[Path, str, Callable[[str], bytes]]


def save_all(jobs: Iterable[tuple[Document, str | os.PathLike[str]]]) -> Generator[Path]:
    """Save many documents, much faster than one by one, and yield each path once it is written.

    `jobs` is read in batches, and one batch is typeset on all cores while the next is laid out.
    """
    from concurrent.futures import ThreadPoolExecutor

    waiting = ((document, Path(path)) for document, path in jobs)
    pool = ThreadPoolExecutor(os.cpu_count())
    under_way: Iterable[Path] = ()
    try:
        while batch := list(islice(waiting, BATCH)):
            started = pool.map(_finish, _drafts(batch))
            yield from under_way
            under_way = started
        yield from under_way
    finally:
        pool.shutdown(cancel_futures=True)


def _finish(draft: Draft) -> Path:
    path, source, typeset = draft
    write_atomically(path, typeset(source))
    return path


def _drafts(batch: list[tuple[Document, Path]]) -> Iterator[Draft]:
    for_pandoc: dict[str, dict[Path, Document]] = defaultdict(dict)
    for document, path in batch:
        title, blocks = document.title, document.blocks
        match format_of(path):
            case "txt":
                yield path, f"{document}\n", str.encode
            case "md":
                yield path, markdown.write(title, blocks, _beside(path, "png")), str.encode
            case "tex":
                body = latex.write(title, blocks, _beside(path, "pdf"))
                yield path, latex.standalone(body), str.encode
            case kind:
                for_pandoc[kind][path] = document
    for kind, documents in for_pandoc.items():
        writer = _writer(kind)
        for path, source in zip(documents, writer.sources(documents.values()), strict=True):
            yield path, source, writer.typeset


def _writer(kind: str) -> Writer:
    """Each is imported when it is needed, as it brings a typesetter with it."""
    if kind == "pdf":
        from workings.pages.pdf import TypstWriter

        return TypstWriter()
    if kind == "docx":
        from workings.pages.word import WordWriter

        return WordWriter()
    from workings.pages.html import HtmlWriter

    return HtmlWriter()


def _beside(path: Path, kind: Literal["png", "pdf"]) -> Callable[[Figure], str]:
    """Stores figures next to `path`, under names that neither LaTeX nor Markdown trips over."""
    stem = re.sub(r"[^A-Za-z0-9_-]", lambda match: f"+{ord(match[0]):x}", path.stem)
    numbers = count(1)

    def link(figure: Figure) -> str:
        name = f"{stem}-figure-{next(numbers)}.{kind}"
        write_atomically(path.with_name(name), figure.image(kind))
        return name

    return link
