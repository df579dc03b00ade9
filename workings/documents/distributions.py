"""X ∼ N(m, v) says what the mean and the variance of X are."""

from __future__ import annotations

import re

_NORMAL = re.compile(
    r"(?:\\[a-z]+\s*)?\{?\s*N(?:orm(?:al)?)?\s*\}?\*?\s*(?:\\left|\\[bB]igg?l?)?\s*[({\[]"
    r"(?P<inside>.*?)(?:\\right|\\[bB]igg?r?)?\s*[)}\]]",
    re.DOTALL,
)
_INDEPENDENT = re.compile(r"(?:\\[a-z]+\s*\{\s*)?i\.?i\.?d\.?\s*\}?\s*(?:~|\\[,; ])*")


def normal_parameters(latex: str) -> tuple[str, str] | None:
    """The LaTeX of the two parameters, if this is a normal distribution."""
    prefix = _INDEPENDENT.match(latex)
    if not (match := _NORMAL.fullmatch(latex[prefix.end() if prefix else 0 :].replace(r"\N", "N"))):
        return None
    inside, depth, cuts = match["inside"], 0, []
    for place, character in enumerate(inside):
        depth += (character in "({[") - (character in ")}]")
        if character == "," and not depth and inside[place - 1] != "\\":
            cuts.append(place)
    if len(cuts) != 1 or "=" in inside:
        return None
    return inside[: cuts[0]].strip(), inside[cuts[0] + 1 :].strip()
