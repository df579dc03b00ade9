"""The symbolic layer: the model, the prover, LaTeX in and out, and the catalogue."""
