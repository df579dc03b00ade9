"""The prover for matrix form: sums of non-commuting products of shaped factors."""
