"""A statement is a relation or a chain of them. Each relation sign in it makes one link."""

from __future__ import annotations

from dataclasses import dataclass, field

from derivations.latex.tokens import MAX_LENGTH
from derivations.tree import Expr
from workings.checking.report import Step, Verdict
from workings.documents.sources import Formula
from workings.documents.statements.prose import Prose

_TYPED = {
    "!=": r"\ne ",
    "<=": r"\le ",
    ">=": r"\ge ",
    ":=": "=",
    "≈": r"\approx ",
    "∼": r"\sim ",
    "∝": r"\propto ",
    "→": r"\to ",
}


@dataclass(frozen=True)
class Sign:
    text: str  # one of the values of `pieces.SIGNS`
    line: int
    rival: str = ""  # the last side of a remark before it, which it may carry on instead


@dataclass(eq=False)
class Statement:
    """`sides[k]`, `signs[k]` and `sides[k + 1]` make a link. An expression has one side."""

    formula: Formula
    sides: list[str] = field(default_factory=lambda: [""])
    signs: list[Sign] = field(default_factory=list)
    # By the place of a side:
    seams: dict[int, int] = field(default_factory=dict)  # where another equation may start in it
    variants: dict[int, str] = field(default_factory=dict)  # what else it may be
    lead: str = ""  # the words before it in its formula
    trail: str = ""  # the words after it
    row: int = 0  # of its formula, on which it starts
    implied: bool = False  # it follows a sign such as ⇒
    aside: bool = False  # a remark that interrupts a chain
    aligned: bool = False  # one of its signs stands at a tab
    hypothesis: bool = False  # labelled H₀ or the like
    evaluated: frozenset[str] = frozenset()  # what stands at the foot of its evaluation bars
    continues: Statement | None = None  # the chain in an earlier formula that this one carries on

    @property
    def links(self) -> list[Link]:
        """Each sign with its two sides, apart from their setting."""
        return [
            Link(self, left, sign, right)
            for left, sign, right in zip(self.sides, self.signs, self.sides[1:], strict=False)
        ]


@dataclass(frozen=True)
class Link:
    statement: Statement
    left: str
    sign: Sign
    right: str
    prose: Prose = field(default_factory=Prose)
    earlier: tuple[Expr, ...] = ()  # the trees of the chain's sides before `left`
    following: str = ""  # the next side, if an equals sign leads to it
    first: bool = True  # `left` starts the chain

    @property
    def exact_latex(self) -> str:
        """With = for ≈, which the reader does not know."""
        return self.latex.replace(r"\approx", "=")

    @property
    def latex(self) -> str:
        left, right = " ".join(self.left.split()), " ".join(self.right.split())
        sign = _TYPED.get(self.sign.text, self.sign.text)
        spaced = f"{left} {sign.strip()} {right}".strip()
        # Our own spaces must not take a formula past the limit.
        return spaced if len(spaced) <= MAX_LENGTH else left + sign + right

    @property
    def is_equation(self) -> bool:
        return self.sign.text in ("=", ":=")

    @property
    def is_inequality(self) -> bool:
        return self.sign.text in ("<", "<=", ">", ">=")

    @property
    def is_alone(self) -> bool:
        """Whether it is the whole of its statement."""
        return len(self.statement.signs) == 1 and not self.statement.continues

    @property
    def is_inline(self) -> bool:
        return not self.statement.formula.display

    def step(self, verdict: Verdict, role: str = "claim", note: str = "") -> Step:
        return self.statement.formula.step(self.latex, verdict, role, note, self.sign.line)
