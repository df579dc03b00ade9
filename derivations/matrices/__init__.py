"""Regression in matrix form: its names, how it is read, and the shapes of its formulas."""
