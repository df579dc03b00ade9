"""Split formulas into statements: each is one relation or a chain, without its remarks."""

from __future__ import annotations

import re

from workings.documents.sources import Formula
from workings.documents.statements.decorations import undecorated
from workings.documents.statements.links import Sign, Statement
from workings.documents.statements.pieces import Piece, pieces_of

_LAYOUT = ("row", "tab", "gap")
_HYPOTHESIS = re.compile(r"H\W*_|\\mathrm\s*\{H\}")
_REASON = re.compile(r"\W*(?:since|because|as|by|using|recall|note|from)\b", re.IGNORECASE)
_NUMBER = re.compile(r"\([1-9]\d?(?:\.\d\d?)?[a-z]?\)")
_COEFFICIENT = re.compile(r"(?:\\(?:hat|widehat|beta|[dt]?frac|sqrt|times|cdot)|[bm\d\W_])*+")
_EVALUATED = re.compile(
    r"(?:\\(?:right|[bB]igg?[rm]?)\s*)?(?:\||\\r?vert|\\mid)\s*_\s*"
    r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}(?:\^\{[^{}]*\})?\s*$"
)


class _Splitter:
    """Goes through the pieces of one formula. A piece of kind K is handled by `_K`."""

    def __init__(self, formula: Formula, earlier: Statement | None) -> None:
        self.formula, self.earlier = formula, earlier
        self.source = undecorated(formula.latex)
        self.pieces = pieces_of(self.source)
        self.statements: list[Statement] = []
        self.chain: Statement | None = None  # the one that a row starting with = carries on
        self.open: Statement | None = None  # the one that the next piece belongs to
        self.row: list[Statement] = []
        self.rows = 0
        self.tabbed = False  # the row has had a tab
        # What has been seen of the statement that starts next.
        self.words, self.implied, self.hypothesis = "", False, False
        self.in_margin = False  # whether the words stand after a tab or a statement
        self.last = Piece("math", 0, 0)  # the last piece that went into a side
        self.term = ""  # what has gone into it since its last + or −

    def split(self) -> list[Statement]:
        skipping = False
        for place, piece in enumerate(self.pieces):
            skipping = piece.kind == "because" or (skipping and piece.kind != "row")
            if not skipping:
                getattr(self, f"_{piece.kind}")(piece, place)
        for statement in self.statements:
            bars = filter(None, map(_EVALUATED.search, statement.sides))
            statement.evaluated = frozenset(" ".join(bar[1].split()) for bar in bars)
            statement.sides = [_EVALUATED.sub("", side).strip() for side in statement.sides]
        return self.statements

    def _next(self, place: int, *skipped: str) -> str:
        """The kind of the next piece that is none of these."""
        rest = (self.pieces[k].kind for k in range(place + 1, len(self.pieces)))
        return next((kind for kind in rest if kind not in skipped), "")

    def _is_unfinished(self) -> bool:
        return bool(self.open and (not self.open.sides[-1] or self.last.kind == "operator"))

    def _start(self) -> Statement:
        aside = bool(self.words) and (self.in_margin or bool(_REASON.match(self.words)))
        self.open = Statement(
            self.formula,
            lead=self.words,
            row=self.rows,
            implied=self.implied,
            aside=aside or any(each.aside for each in self.row),
            hypothesis=self.hypothesis,
        )
        if not self.open.aside and not (self.chain in self.row and self.chain.aligned):
            self.chain = self.open
        self.statements.append(self.open)
        self.row.append(self.open)
        self.words, self.implied = "", False
        return self.open

    def _math(self, piece: Piece, place: int) -> None:
        statement, text = self.open or self._start(), self.source[piece.start : piece.end]
        at, side = len(statement.signs), statement.sides[-1]
        between = self.source[self.last.end : piece.start] if side else ""
        longer = side + (" " if between.strip(" ~") else between) + text
        if at and self._is_label(text, place):
            statement.variants[at] = longer
            return
        if re.search(r"\n|~|\\[;: ]", between) and piece.kind == self.last.kind == "math":
            statement.seams[at] = len(side)
        if piece.kind == "operator" and text not in "+-−":
            if re.search(r"&|quad", between) and "\\\\" not in between:
                statement.variants[at] = side  # what is done next, as in `a = b && /n`
        self.term = "" if text in ("+", "-", "−") else self.term + text if side else text
        statement.sides[-1], self.last = longer, piece

    def _is_label(self, text: str, place: int) -> bool:
        """Whether a (3) ends its row, and is not a value put in as it is in b₀ + b₁(3)."""
        if (
            not _NUMBER.fullmatch(text)
            or self._is_unfinished()
            or self._next(place) not in ("row", "")
        ):
            return False
        return self.term in ("0", "1") or not _COEFFICIENT.fullmatch(self.term)

    _operator = _math

    def _sign(self, piece: Piece, place: int) -> None:
        if "arrow" in self.source[piece.start : piece.end] and self._joins_equations(place):
            self._implies(piece, place)
            return
        rival = ""
        if not self.open:
            if self.statements and self.statements[-1] is not self.chain:
                rival = self.statements[-1].sides[-1]
            self.open = self.chain if self.chain and not self.implied else self._carry_on()
            self.row.append(self.open)
            self.words = ""
        statement = self.open
        if not statement.sides[-1] and statement.signs:  # = at the end of a row and again after
            statement.signs.pop()
            statement.sides.pop()
        if self._next(place) == "tab" or (place and self.pieces[place - 1].kind == "tab"):
            statement.aligned, statement.aside, self.chain = True, False, statement
        statement.signs.append(Sign(piece.text, self.formula.line_at(piece.start), rival))
        statement.sides.append("")

    def _joins_equations(self, place: int) -> bool:
        """Whether an arrow stands for "therefore"."""
        follows = self._next(place, "math", "operator", "tab", "gap") == "sign"
        return follows and (not self.open or bool(self.open.signs))

    def _carry_on(self) -> Statement:
        earlier = None if self.statements or self.implied else self.earlier
        statement = self._start()
        if earlier:
            statement.sides = [earlier.sides[-1]]
            # In a table, a chain's first side has a cell to itself.
            is_start = not earlier.signs and not self.formula.before.strip()
            statement.continues = None if is_start else earlier
        return statement

    def _row(self, piece: Piece, place: int) -> None:
        following = self._next(place, *_LAYOUT)
        self.tabbed, self.rows = False, self.rows + 1
        if self._is_unfinished() or (following == "operator" and self._goes_on(place)):
            self.open = self.open or self.chain
        else:
            self.open, self.row, self.words, self.hypothesis = None, [], "", False

    def _goes_on(self, place: int) -> bool:
        """Whether a row that starts with + or − is more of the last side, not a new equation."""
        statement = self.open or self.chain
        if not statement or not statement.signs:
            return True
        rest = self.pieces[place + 1 :]
        first = next(k for k, piece in enumerate(rest) if piece.kind == "operator")
        kinds = [piece.kind for piece in rest[first:]]
        row = kinds[: kinds.index("row")] if "row" in kinds else kinds
        if "sign" not in row:
            return True
        indented = any(piece.kind == "gap" for piece in rest[:first])
        return indented or self.source[rest[first].start] not in "-−"

    def _tab(self, piece: Piece, place: int) -> None:
        self.tabbed = True
        self._gap(piece, place)

    def _gap(self, piece: Piece, place: int) -> None:
        """A wide space parts two statements, unless what follows cannot stand alone."""
        following = self._next(place, "gap", "tab")
        if not self.open or self._is_unfinished() or following in ("sign", "row", ""):
            return
        has_sign = self._next(place, "gap", "tab", "math", "operator") == "sign"
        if has_sign and (self.open.signs or len(self.row) > 1):  # or it is a cell of a table
            self.open = None
        elif following == "math" and self.open.signs and self.source[piece.start] != "~":
            self.open.sides[-1] += r" \quad"

    def _comma(self, piece: Piece, place: int) -> None:
        self.open = None

    def _colon(self, piece: Piece, place: int) -> None:
        if self.open and not self.open.signs:
            self.hypothesis |= bool(_HYPOTHESIS.search(self.open.sides[0]))
            self.open.sides[0] = ""
        self.open = None

    def _implies(self, piece: Piece, place: int) -> None:
        self.open, self.implied = None, True

    def _words(self, piece: Piece, place: int) -> None:
        beside = self._next(place, "tab") in ("sign", "operator") and piece.text[:1].isalpha()
        is_first = not self.open and not (self.chain and self._next(place) == "tab")
        if self._is_unfinished() or (beside and is_first):  # a quantity named by a phrase
            self._math(piece, place)
            return
        if self.row:
            self.row[-1].trail += " " + piece.text
        self.open, self.in_margin = None, self.tabbed or bool(self.row)
        self.words = f"{self.words} {piece.text}".strip()


def statements_in(formulas: list[Formula]) -> list[list[Statement]]:
    """The statements of each formula. A formula that starts with = carries on the last chain."""
    found: list[list[Statement]] = []
    displayed: Statement | None = None
    last: Statement | None = None
    for formula in formulas:
        if formula.problem:
            found.append([])
            displayed = last = None
            continue
        earlier = displayed if formula.display else None if formula.before.strip() else last
        splitter = _Splitter(formula, earlier)
        found.append(splitter.split())
        last = splitter.chain
        displayed = last if formula.display else displayed
    return found
