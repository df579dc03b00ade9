"""Turning a user's file into text."""

import math
from pathlib import Path

from derivations.errors import WorkingsError


def read_bytes(path: str | Path, limit_bytes: int) -> bytes:
    """A file's bytes. One that is larger than the limit is refused before it is read."""
    try:
        with open(path, "rb") as file:
            refuse_if_large(path, Path(path).stat().st_size, limit_bytes)
            # A pipe has no size until it has been read.
            data = file.read(limit_bytes + 1)
    except OSError as error:
        raise WorkingsError(f"Cannot read {path}: {error.strerror}.") from None
    refuse_if_large(path, len(data), limit_bytes)
    return data


def refuse_if_large(name: str | Path, size: int, limit_bytes: int) -> None:
    if size > limit_bytes:
        thousands = min(3, (len(str(limit_bytes)) - 1) // 3)
        limit = f"{limit_bytes / 1000**thousands:g} {('bytes', 'kB', 'MB', 'GB')[thousands]}"
        raise WorkingsError(
            f"{name} is larger than the limit of {limit}. Use a smaller part of it."
        )


def decode(data: bytes, name: str | Path = "The file") -> str:
    """Text in UTF-8, UTF-16 or cp1252, without its byte-order mark and with \\n for line ends."""
    import charset_normalizer

    # Not `.best()`, which scores for prose and reads a table with a UTF-8 minus sign as cp1252.
    matches = charset_normalizer.from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=math.inf
    )
    match = min(matches, key=lambda match: match.encoding == "cp1252", default=None)
    if match is None:
        raise WorkingsError(f"{name} is not text in UTF-8, UTF-16 or cp1252. Save it as UTF-8.")
    return str(match).replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: str | Path, limit_bytes: int) -> str:
    return decode(read_bytes(path, limit_bytes), path)
