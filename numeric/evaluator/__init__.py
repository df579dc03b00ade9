"""The evaluator computes both sides of a claim as written, term by term, on small exact data.

It says "here is a counterexample" or nothing, and shares no algebra with the prover.
"""

from numeric.evaluator.counterexamples import Example
from numeric.evaluator.evaluation import Evaluation
from numeric.evaluator.reals import Undefined, Unevaluable
from numeric.evaluator.search import Finding, search

__all__ = ["Evaluation", "Example", "Finding", "Undefined", "Unevaluable", "search"]
