"""TeX's tokens, read on demand, with room to push an expansion back in front of them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from derivations.errors import WorkingsError
from derivations.latex.tokens import MAX_LENGTH

_TOKEN = re.compile(r"%[^\n]*|\\[a-zA-Z]+|\\.|#[#1-9]|\s+|.", re.DOTALL)


class Token(NamedTuple):
    text: str
    row: int  # how many line breaks stand before it in the source


class Stream:
    def __init__(self, source: str, at: int = 0) -> None:
        self.at = at
        self._source, self._row = source, 0
        self._ahead: list[Token] = []

    def next(self) -> Token | None:
        if self._ahead:
            return self._ahead.pop()
        while match := _TOKEN.match(self._source, self.at):
            self.at, text = match.end(), match[0]
            if "\n" in text:
                self._row += text.count("\n")
                return Token(" " if text.isspace() else "\\ ", self._row)
            if text[0] != "%":
                return Token(text, self._row)
        return None

    def push(self, tokens: list[Token]) -> None:
        self._ahead += reversed(tokens)

    def take(self, text: str) -> bool:
        """Step over the next token that is not a space, if it is this one."""
        seen = []
        while token := self.next():
            seen.append(token)
            if token.text == text:
                return True
            if not token.text.isspace():
                break
        self.push(seen)
        return False

    def until(self, closer: str) -> list[Token]:
        """The tokens before the next `closer` outside braces, which is stepped over."""
        tokens: list[Token] = []
        depth = 0
        while (token := self.next()) and len(tokens) < MAX_LENGTH:
            if token.text == closer and not depth:
                return tokens
            depth += (token.text == "{") - (token.text == "}")
            tokens.append(token)
        raise WorkingsError(f"A macro has no closing {closer} within the limit of its length")

    def argument(self) -> list[Token]:
        if self.take("{"):
            return self.until("}")
        while token := self.next():
            if not token.text.isspace():
                return [token]
        raise WorkingsError("A macro's argument is missing")

    def optional(self) -> list[Token] | None:
        return self.until("]") if self.take("[") else None


def texts(tokens: Iterable[Token]) -> tuple[str, ...]:
    return tuple(token.text for token in tokens)


def tokens_of(source: str) -> tuple[str, ...]:
    return texts(iter(Stream(source).next, None))


def written(tokens: Iterable[Token]) -> str:
    """The source of some tokens, each on the row that it came from."""
    parts, row, last = [], 0, ""
    for text, its_row in tokens:
        if its_row > row:
            parts.append("\n" * (its_row - row))
            row = its_row
        elif text[0].isalpha() and last[:1] == "\\" and last[-1].isalpha():
            parts.append(" ")
        parts.append(last := text)
    return "".join(parts)
