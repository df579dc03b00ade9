"""LaTeX files: comments, verbatim text, sections, included files, and macros that open formulas."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import lru_cache

from derivations.errors import WorkingsError
from workings.documents.sources.macros import Macro, visible
from workings.documents.sources.scanner import ENVIRONMENTS, MATH, Scanner
from workings.documents.sources.stream import Stream, texts, written

_LEVELS = ["part", "chapter", "section", "subsection", "subsubsection", "frametitle", "paragraph"]
_VERBATIM = (
    r"[BL]?[vV]erbatim|semiverbatim|lstlisting|minted|comment|alltt|filecontents|Sinput|Soutput"
    r"|Shaded|kframe|tikzpicture|algorithmic|pycode|sageblock"
)
_OPENS = re.compile(rf"\\begin ?\{{((?:{ENVIRONMENTS})\*?)\}}|\\\[|\$\$")
_CONDITIONAL = r"\\(?:if(?!f\b|thenelse|blank)[a-zA-Z]*|else|fi)(?![a-zA-Z])"


@lru_cache
def _holds_math(body: str) -> bool:
    return bool(_OPENS.search(body)) or "$" in body or r"\(" in body


class TexScanner(Scanner):
    events = re.compile(
        rf"""(?=[%\\$<>])(?: (?P<remark>%.*)
          | (?P<verbatim>\\begin\s*\{{(?P<kind>(?:{_VERBATIM})\*?)\}})
          | (?P<chunk>^<<.*>>=)
          | (?P<hidden>\\(?:verb\*?|lstinline(?:\[[^]\n]{{0,99}}\])?|mintinline\{{\w+\}}
                |url|href|Sexpr)
                (?:\{{[^{{}}\n]*\}}|(?P<fence>[^a-zA-Z\s{{]).{{0,999}}?(?P=fence))
                | [<>]\{{\$\}})
          | (?P<false>\\iffalse(?![a-zA-Z]))
          | (?P<end>\\end\s*\{{document\}}|^\\endinput)
          | (?P<heading>\\(?P<level>{"|".join(_LEVELS)})\*?(?:\[[^]\n]{{0,200}}\])?
                (?=\s*\{{(?P<title>(?:[^{{}}]|\{{[^{{}}]*\}}){{0,300}})))
          | (?P<input>\\(?:input|include|subfile|(?:sub)?import\s*\{{(?P<folder>[^{{}}\n]*)\}})
                (?:\s*\{{(?P<file>[^{{}}\n\#]*)\}}|\ +(?P<bare>[\w./-]+)))
          | (?P<package>\\(?:usepackage|RequirePackage|documentclass)(?:\[[^]]{{0,999}}\])?
                \{{(?P<packages>[^{{}}]*)\}})
          | (?P<new_environment>\\(?:re)?newenvironment\*?(?![a-zA-Z]))
          | {MATH}
          | (?P<command>\\begin\{{\w+\*?\}}|\\[a-zA-Z]+) | (?P<prose>\\.))""",
        re.VERBOSE | re.MULTILINE,
    )
    opaque = Scanner.opaque + "|%.*"
    must_close = ("$$", r"\[", r"\(")
    _expanding = False

    def closing(self, closer: str) -> str:
        aliases = self.manuscript.macros.spellings.get(closer, ())
        return "|".join(
            [super().closing(closer), *(re.escape(a) + "(?![a-zA-Z])" for a in aliases)]
        )

    def is_money(self, latex: str, closer: re.Match[str]) -> bool:
        return False

    def on_remark(self, match: re.Match[str]) -> int:
        self.manuscript.comment(match[0])
        return match.end()

    def on_verbatim(self, match: re.Match[str]) -> int:
        return (self.find(self.closing(rf"\end{{{match['kind']}}}"), match.end()) or match).end()

    def on_chunk(self, match: re.Match[str]) -> int:
        return (self.find("^@", match.end()) or match).end()

    def on_hidden(self, match: re.Match[str]) -> int:
        return match.end()

    def on_false(self, match: re.Match[str]) -> int:
        depth, at = 1, match.end()
        while depth and (found := self.find(_CONDITIONAL, at, r"\\.|%.*")):
            at = found.end()
            depth += {r"\fi": -1, r"\else": -(depth == 1)}.get(found[0], 1)
        return at

    def on_end(self, match: re.Match[str]) -> int:
        return len(self.text)

    def on_heading(self, match: re.Match[str]) -> int:
        self.manuscript.heading(_LEVELS.index(match["level"]), match["title"])
        return self.on_prose(match)

    def on_input(self, match: re.Match[str]) -> int:
        name = (match["file"] or match["bare"] or "").strip(' "')
        name = f"{match['folder']}/{name}" if match["folder"] else name
        self.include(match, name, ".tex")
        return match.end()

    def on_package(self, match: re.Match[str]) -> int:
        suffix = ".cls" if match[0].startswith(r"\documentclass") else ".sty"
        for name in match["packages"].split(","):
            if path := self.manuscript.find(name.strip() + suffix):
                self.manuscript.include(path, self.scan)
        return match.end()

    def on_new_environment(self, match: re.Match[str]) -> int:
        stream = Stream(self.text, match.end())
        with suppress(WorkingsError):
            name = "".join(texts(stream.argument()))
            stream.optional(), stream.optional()
            for side in ("begin", "end"):
                self.manuscript.macros.add(rf"\{side}{{{name}}}", Macro(visible(stream.argument())))
        return stream.at

    def on_command(self, match: re.Match[str]) -> int:
        """A macro in the prose may open a formula, as `\\be` does, or hold a whole one."""
        macros = self.manuscript.macros
        macro = macros.known.get(match[0])
        if not macro or not _holds_math(macro.source) or self._expanding:
            return self.on_prose(match)
        if opens := _OPENS.fullmatch(macro.source):
            closer = rf"\end{{{opens[1]}}}" if opens[1] else opens[0].replace("[", "]")
            return self.math(match, closer, (opens[1] or "").rstrip("*"))
        stream = Stream(self.text, match.end())
        with suppress(WorkingsError):
            if macros.credit > 0:
                body = written(macros.applied(macro, stream))
                inner = TexScanner(self.manuscript, body, self.line_at(match.start()))
                inner._expanding = True
                inner.run()
        return stream.at
