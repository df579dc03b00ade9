"""Turning a user's file into text, whole or as a stream."""

import io
import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import BinaryIO, TextIO

from derivations.errors import WorkingsError

PIECE = 2**16  # bytes

Opener = Callable[[], BinaryIO]  # gives the same bytes from the start, as often as it is called


def refuse_if_large(name: str | Path, size: int, limit_bytes: int) -> None:
    if size > limit_bytes:
        thousands = min(3, (len(str(limit_bytes)) - 1) // 3)
        limit = f"{limit_bytes / 1000**thousands:g} {('bytes', 'kB', 'MB', 'GB')[thousands]}"
        raise WorkingsError(
            f"{name} is larger than the limit of {limit}. Use a smaller part of it."
        )


def file_opener(path: str | Path, limit_bytes: int) -> Opener:
    """A file that is larger than the limit is refused before it is read."""
    try:
        with open(path, "rb") as file:
            if not Path(path).is_file():
                return stream_opener(file, path, limit_bytes)
            refuse_if_large(path, Path(path).stat().st_size, limit_bytes)
    except OSError as error:
        raise WorkingsError(f"Cannot read {path}: {error.strerror}.") from None
    return lambda: open(path, "rb")


def stream_opener(stream: BinaryIO, name: str | Path, limit_bytes: int) -> Opener:
    """A pipe has no size and can be read only once, so it is kept in memory."""
    kept = io.BytesIO()
    while kept.write(stream.read(PIECE)):
        refuse_if_large(name, kept.tell(), limit_bytes)
    return partial(io.BytesIO, kept.getvalue())


def text_opener(opener: Opener, name: str | Path) -> Callable[[], TextIO]:
    """The text, in UTF-8, UTF-16 or cp1252, without a byte-order mark and with \\n line ends."""
    with opener() as file:
        encoding = _encoding(_first_unusual_piece(file), name)
    return lambda: io.TextIOWrapper(opener(), encoding, errors="replace")


def _first_unusual_piece(file: BinaryIO) -> bytes:
    """The first bytes that are not all ASCII, and so can tell the encodings apart."""
    for piece in iter(partial(file.read, PIECE), b""):
        if not piece.isascii():
            # After two ASCII bytes, a character has ended in each of the encodings.
            while not piece[-2:].isascii() and len(piece) < 2 * PIECE and (more := file.read(2)):
                piece += more
            return piece
    return b""


def _encoding(sample: bytes, name: str | Path) -> str:
    import charset_normalizer

    # Not `.best()`, which scores for prose and reads a table with a UTF-8 minus sign as cp1252.
    matches = charset_normalizer.from_bytes(
        sample, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=math.inf
    )
    match = min(matches, key=lambda match: match.encoding == "cp1252", default=None)
    if match is None:
        raise WorkingsError(f"{name} is not text in UTF-8, UTF-16 or cp1252. Save it as UTF-8.")
    return "utf_8_sig" if match.encoding == "utf_8" else match.encoding


def read_bytes(path: str | Path, limit_bytes: int) -> bytes:
    with file_opener(path, limit_bytes)() as file:
        return file.read()


def decode(data: bytes, name: str | Path = "The file") -> str:
    return io.TextIOWrapper(io.BytesIO(data), _encoding(data, name)).read()


def read_text(path: str | Path, limit_bytes: int) -> str:
    return decode(read_bytes(path, limit_bytes), path)
