"""Print a tree as a textbook would: terms in the order written, and nothing simplified."""

from derivations.notations import STANDARD, Notation
from derivations.printing.latex import LatexPrinter
from derivations.printing.text import TextPrinter
from derivations.tree import Expr, Relation


def to_latex(node: Expr | Relation, notation: Notation = STANDARD) -> str:
    return LatexPrinter(notation).show(node)


def to_text(node: Expr | Relation, notation: Notation = STANDARD) -> str:
    """Unicode text, such as β̂₁ = S_xy/S_xx."""
    return TextPrinter(notation).show(node)
