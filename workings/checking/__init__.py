"""Check a claim: the prover and the evaluator each look at it, and `judge` weighs the two."""

from workings.checking.claims import check
from workings.checking.report import Counterexample, Report, Step, Verdict

__all__ = ["Counterexample", "Report", "Step", "Verdict", "check"]
