"""The reasons that a step can give. Each lets the prover use one thing more than plain algebra."""

from __future__ import annotations

from dataclasses import dataclass, replace

from derivations.derivation import Prose
from derivations.prover import Means, Proof
from derivations.tree import Expr


@dataclass(frozen=True)
class Reason:
    words: str | Prose
    means: Means = Means()  # noqa: RUF009 (it is immutable)
    definitions: tuple[str | Expr, ...] = ()  # names, in LaTeX or as trees
    entry: str = ""  # of the catalogue
    which: int = 0  # of that entry's results, from 1; 0 for all
    optimum: bool = False

    def worded(self, words: str | Prose) -> Reason:
        """The same rule in other words, such as `ALGEBRA.worded("divide by n")`."""
        return replace(self, words=words)


# Algebra of fractions, roots and logarithms, inside sums and moments too.
ALGEBRA = Reason("algebra")
EXPAND = Reason("expand")
COLLECT = Reason("collect terms")
FACTOR = Reason("factor")
CANCEL = Reason("cancel")
REARRANGE = Reason("rearrange")
SIGNS = Reason("a square is not negative")

SPLIT_SUM = Reason("split the sum", Means(sums=True))
JOIN_SUMS = Reason("join the sums", Means(sums=True))
TAKE_OUT = Reason("take out constants", Means(sums=True))
DIFFERENTIATE = Reason("differentiate", Means(sums=True, derivatives=True))
LINEARITY = Reason("linearity of E", Means(sums=True, moments=True))
VARIANCE_RULES = Reason("rules for variances", Means(sums=True, moments=True))
ERRORS = Reason("the model's errors", Means(sums=True, moments=True, errors=True))
NORMAL_ERRORS = Reason("normal errors", Means(sums=True, moments=True, errors=True, normal=True))
HYPOTHESIS = Reason("by assumption", Means(hypotheses=True))

# Only for a line that sets a derivative to zero. It says what the estimators are.
AT_THE_OPTIMUM = Reason("zero at the optimum", optimum=True)


def definition(*names: str | Expr) -> Reason:
    r"""Put in the definitions of these names: `definition("e_i", r"\hat y_i")`."""
    return Reason("", definitions=names)


def result(entry: str, which: int = 0) -> Reason:
    """Use an earlier entry of the catalogue: all its results, or one by its number from 1."""
    return Reason("", entry=entry, which=which)


def above(*proofs: Proof) -> Reason:
    """Use what `Blackboard.lemma` or `Blackboard.conclude` gave earlier on the same board."""
    return Reason("", Means(lemmas=proofs))
