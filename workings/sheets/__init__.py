"""Worked solutions: each calculation as its formula, the numbers put in, and the result."""

from workings.sheets.solution import PARTS, sheet

__all__ = ["PARTS", "sheet"]
