"""Word's equations and MathML, which pandoc turns into LaTeX."""

from __future__ import annotations

import io
import json
import subprocess
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from derivations.errors import WorkingsError
from workings.documents.sources.manuscript import MAX_BYTES, Manuscript
from workings.documents.sources.scanner import Scanner
from workings.pages import pandoc
from workings.text_files import read_bytes, refuse_if_large


def scan_word(manuscript: Manuscript, path: Path) -> None:
    """A Word file has no lines, so its paragraphs are counted in their place."""
    try:
        with zipfile.ZipFile(io.BytesIO(read_bytes(path, MAX_BYTES))) as archive:
            sizes = {part.filename: part.file_size for part in archive.infolist()}
        text = sum(size for name, size in sizes.items() if name.endswith(".xml"))
        refuse_if_large(f"The text of {path}, unpacked,", text, MAX_BYTES)
        refuse_if_large(f"{path}, unpacked,", sum(sizes.values()), 10 * MAX_BYTES)
        blocks = _blocks("", "--from=docx", "--track-changes=all", str(path.resolve()))
    except (zipfile.BadZipFile, subprocess.CalledProcessError):
        raise WorkingsError(f"{path} is not a Word file. Save it again as .docx.") from None
    paragraphs = _nodes(blocks, ("Para", "Plain", "Header"))
    for number, paragraph in enumerate(paragraphs, 1):
        leaves = list(_nodes(paragraph["c"], ("Str", "Space", "LineBreak", "Math", "comment")))
        if paragraph["t"] == "Header":
            manuscript.heading(paragraph["c"][0], _text(leaves))
        words: list[dict[str, Any]] = []
        for leaf in leaves:
            if leaf["t"] not in ("Math", "comment"):
                words.append(leaf)
                continue
            Scanner(manuscript, _text(words), number).run()
            words = []
            if leaf["t"] == "Math":
                manuscript.formula(_latex(leaf), number, leaf["c"][0]["t"] == "DisplayMath")
            else:
                manuscript.comment(_text(list(_nodes(leaf["c"], ("Str", "Space")))))
        Scanner(manuscript, _text(words) + "\n\n", number).run()


def latex_of_mathml(elements: list[str]) -> list[str]:
    """One run of pandoc for all. An element that it cannot read gives no LaTeX."""
    blocks = _blocks("".join(f"<div>{element}</div>" for element in elements), "--from=html")
    found = ["".join(map(_latex, _nodes(block, ("Math",)))) for block in blocks]
    return found + [""] * (len(elements) - len(found))


def _blocks(source: str, *options: str) -> list[Any]:
    return json.loads(pandoc.run(source, "--sandbox", "--to=json", *options))["blocks"]


def _nodes(tree: Any, kinds: tuple[str, ...]) -> Iterator[dict[str, Any]]:
    """The outermost nodes of these kinds, without text that was struck out or deleted."""
    if isinstance(tree, list):
        for part in tree:
            yield from _nodes(part, kinds)
    elif isinstance(tree, dict):
        kind = tree.get("t")  # a citation has none
        classes = tree["c"][0][1] if kind == "Span" else []
        if "comment-start" in classes:
            yield {"t": "comment", "c": tree["c"]}
        elif kind in kinds:
            yield tree
        elif "deletion" not in classes and kind != "Strikeout":
            yield from _nodes(tree.get("c"), kinds)


def _latex(math: dict[str, Any]) -> str:
    return math["c"][1].replace("\n", " ")


def _text(leaves: list[dict[str, Any]]) -> str:
    return "".join(leaf["c"] if leaf["t"] == "Str" else " " for leaf in leaves)
