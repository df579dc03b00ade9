"""The prover. It says "proved" or nothing; finding counterexamples is the evaluator's job.

`normal_form` turns each side into a rational function of atoms (`field`): n, means, centred
sums, parameters, and opaque terms that carry what they depend on. Every rewrite on the way is
an identity, so a zero difference is a proof for all n. `kernel` alone makes a `Proof`.
"""

from derivations.prover.display import in_sums
from derivations.prover.kernel import Proof, Unproved, assumptions_of, chain, prove
from derivations.prover.means import ALL_BUT_HYPOTHESES, Means

__all__ = [
    "ALL_BUT_HYPOTHESES",
    "Means",
    "Proof",
    "Unproved",
    "assumptions_of",
    "chain",
    "in_sums",
    "prove",
]
