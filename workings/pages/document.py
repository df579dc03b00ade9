"""A document, and the ways to show and save one or many."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from typing import Literal

from workings.pages import latex, markdown, terminal
from workings.pages.blocks import Block, Figure, Text
from workings.pages.files import format_of, write_atomically

WIDTH = 100
_BATCH = 50  # documents that share one run of pandoc


class Printable:
    """Gives every format to a class that can make a `Document` of itself."""

    def to_document(self) -> Document:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return str(self)

    def _repr_markdown_(self) -> str:
        document = self.to_document()
        return markdown.for_notebook(document.title, document.blocks)

    def to_text(self, width: int = WIDTH) -> str:
        """Unicode text, without figures, in lines of at most `width` characters."""
        document = self.to_document()
        return terminal.write(document.title, document.blocks, width)

    def to_markdown(self) -> str:
        """Markdown with dollar maths. Figures need files, so only `save` includes them."""
        document = self.to_document()
        return markdown.write(document.title, document.blocks, None)

    def to_latex(self) -> str:
        """LaTeX to paste into a file that loads amsmath, array, booktabs and longtable.

        `save` writes a whole file, with its figures.
        """
        document = self.to_document()
        return latex.write(document.title, document.blocks, None)

    def to_html(self) -> str:
        """A whole page, with its figures inside it."""
        return _sources([self.to_document()], "html")[0]

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write a .pdf, .html, .docx, .tex, .md or .txt file, whole or not at all.

        The figures of a .tex or .md file go beside it, as NAME-figure-1.pdf or .png and so on.
        """
        (saved,) = save_all([(self.to_document(), path)])
        return saved


@dataclass(frozen=True, repr=False)
class Document(Printable):
    """A title, which may be empty, and blocks."""

    title: Text
    blocks: Sequence[Block]

    def to_document(self) -> Document:
        return self


def save_all(jobs: Iterable[tuple[Document, str | os.PathLike[str]]]) -> Iterator[Path]:
    """Save many documents, much faster than one by one, and yield each path once it is written.

    `jobs` is read in batches, and one batch is typeset on all cores while the next is laid out.
    """
    from concurrent.futures import ThreadPoolExecutor

    waiting = ((document, Path(path)) for document, path in jobs)
    pool = ThreadPoolExecutor(os.cpu_count())
    earlier: list[Iterator[Path]] = []
    try:
        while batch := list(islice(waiting, _BATCH)):
            started = []
            for kind in dict.fromkeys(format_of(path) for _, path in batch):
                documents, paths = zip(*(j for j in batch if format_of(j[1]) == kind), strict=True)
                started.append(pool.map(_finish, _sources(documents, kind, paths), paths))
            for results in earlier:
                yield from results
            earlier = started
        for results in earlier:
            yield from results
    finally:
        pool.shutdown(cancel_futures=True)


def _sources(documents: Sequence[Document], kind: str, paths: Sequence[Path] = ()) -> list[str]:
    """Each document as text: the file itself, or what `_finish` typesets."""
    if kind == "txt":
        return [f"{document}\n" for document in documents]
    if kind == "md":
        pairs = zip(documents, paths, strict=True)
        return [markdown.write(d.title, d.blocks, _beside(path, "png")) for d, path in pairs]
    if kind == "tex":
        pairs = zip(documents, paths, strict=True)
        return [
            latex.standalone(latex.write(d.title, d.blocks, _beside(p, "pdf"))) for d, p in pairs
        ]

    from workings.pages.html import HtmlWriter, with_fixed_hats
    from workings.pages.pdf import TypstWriter
    from workings.pages.word import WordWriter

    writers: dict[str, type[HtmlWriter | TypstWriter]]
    writers = {"html": HtmlWriter, "docx": WordWriter, "pdf": TypstWriter}
    writer = writers[kind]()
    pages = writer.formulas.fill([writer.page(d.title, d.blocks) for d in documents])
    return [*map(with_fixed_hats, pages)] if kind == "html" else pages


def _finish(source: str, path: Path) -> Path:
    if format_of(path) == "pdf":
        from workings.pages.pdf import from_typst

        content = from_typst(source)
    elif format_of(path) == "docx":
        from workings.pages.word import from_html

        content = from_html(source)
    else:
        content = source.encode()
    write_atomically(path, content)
    return path


def _beside(path: Path, kind: Literal["png", "pdf"]) -> Callable[[Figure], str]:
    """Stores figures next to `path`, under names that neither LaTeX nor Markdown trips over."""
    stem = re.sub(r"[^A-Za-z0-9_-]", lambda match: f"+{ord(match[0]):x}", path.stem)
    numbers = count(1)

    def link(figure: Figure) -> str:
        name = f"{stem}-figure-{next(numbers)}.{kind}"
        write_atomically(path.with_name(name), figure.image(kind))
        return name

    return link
