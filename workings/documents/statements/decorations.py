"""What is in a formula only for its looks: labels, sizes, colours and layout environments."""

from __future__ import annotations

import re

_LAYOUT = r"(?:align(?:ed)?(?:at)?|flalign|split|equation|eqnarray|gather(?:ed)?|multline)\*?"
_LEADER = r"(?:[-.~\s]|\\[,;\s]|\\[lc]?dots){0,80}"
_DECORATION = re.compile(
    rf"""\\(?:label|tag\*?|color|textcolor|[hv]?phantom|eqref|ref|vspace\*?)\s*\{{[^{{}}]*\}}
      | \\tag\s*\d | \\text\s*\{{(?:\\!|\u200b)?\}}
      | \(\\?\#eq:[^()]*\)                                   # bookdown's label
      | \\begin\s*\{{align(?:ed)?at\*?\}}\s*\{{\d+\}}
      | \\(?:begin|end)\s*\{{{_LAYOUT}\}}
      | \\(?:nonumber|notag|displaystyle|textstyle|boxed|lefteqn|tiny|small|scriptsize|footnotesize
          |[lL]arge|square|blacksquare|Box|qed|qedhere|checkmark|hline|pause)(?![a-zA-Z])
      # An equation's number, typed at the end of its row after a space or a leader.
      | (?: (?:(?<![\d\s])|(?<=[_^]\d))\s?(?:\\[,;]|\s\s) | \\\s | ~ | \\[lc]?dots | \.\.\. | --
          | \\q?quad | \\(?:long)?rightarrow | \\to | (?<=\s)-(?=\() )
        {_LEADER}[(\[]\d+(?:\.\d+)?[a-z]?[)\]](?=\s*(?:\\\\|\\end|$))
      | \\(?:left|right)\s*\. | (?<!\\)\$ | \\$
      | \.(?=\s*(?:\\\\|\\end|\\q?quad|$))(?<!\.\.)          # a full stop""",
    re.VERBOSE,
)
# A system of equations in a brace, or an array that only lines equations up.
_SYSTEM = re.compile(
    r"(?:\\left\s*(?:\\\{|\\lbrace)\s*)?\\begin\s*\{(?:(array)\}\s*\{[^{}]*|([dr]?cases))\}"
    r"|\\left\s*(?:\\\{|\\lbrace)(?=\s*\\begin\s*\{(?:align|split|gather))"
)


def undecorated(latex: str) -> str:
    """The formula with spaces for its decorations, so that offsets and lines stay as they were."""
    return _DECORATION.sub(_blank, _without_system(latex))


def _without_system(latex: str) -> str:
    system = _SYSTEM.search(latex)
    if not system:
        return latex
    before, after = latex[: system.start()], latex[system.end() :]
    if _DECORATION.sub("", before).rstrip().endswith(("=", "(", "[", "&")):
        return latex  # a matrix, or a definition by cases
    ending = rf"\\end\s*\{{{system[1] or system[2]}\}}"
    return before + _blank(system) + re.sub(ending, _blank, after, count=1)


def _blank(match: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", match[0])
