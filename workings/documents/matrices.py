"""Steps in matrix form."""

from __future__ import annotations

import re

_MATRIX = re.compile(
    r"\\(?:mathbf|boldsymbol|bm|pmb|symbf|vec|bf)\b(?!\s*\{?\s*(?:E|Var|Cov|SS))|\\mathbb\s*\{?[XYHI]"
    r"|\\top\b|\\intercal|\^\s*\{?\s*(?:\\[a-z]+\s*\{)?T\b|matrix\}|[A-Z)]\s*(?:'|\^\{?\\prime)\s*[a-zA-Z\\(]"
)


def in_matrix_form(latex: str) -> bool:
    return bool(_MATRIX.search(re.sub(r"\\sum(?:\\limits)?\s*_\s*\{[^{}]*\}\s*\^\s*\{?T", "", latex)))
