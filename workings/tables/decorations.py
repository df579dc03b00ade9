"""A table that was printed for reading, as plain lines whose cells are parted by bars or spaces."""

import re

_PLAIN = str.maketrans("│┆┃║，；\u00a0\u3000", "||||,;  ")
_REPLACEMENTS = [
    (re.compile(pattern, re.MULTILINE), plain)
    for pattern, plain in [
        (r"^(##|#>) ", ""),  # R's output, in knitr and reprex
        (r"^([ \d.]*)\|([^|\n]*)\| *$", r"\1 \2"),  # the frame of Stata's list
        (r"^[─-╿ ]+$", ""),  # a rule in box-drawing characters
        (r"\\\\|\\(hline|(top|mid|bottom)rule)|\\(begin|end)\{tabular\}.*", ""),  # LaTeX
        (r"\$([^$&\n]*)\$", r"\1"),
        (r" & ", "|"),
    ]
]


def undecorated(text: str) -> str:
    """Every line stays a line, so that rows keep their numbers."""
    text = text.translate(_PLAIN)
    for pattern, plain in _REPLACEMENTS:
        text = pattern.sub(plain, text)
    return text
