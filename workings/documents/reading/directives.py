"""Comments such as `% workings: skip`, with which an author guides the checker."""

from __future__ import annotations

from dataclasses import dataclass, replace

from derivations.errors import WorkingsError
from derivations.notations import named
from derivations.scope import Scope
from workings.checking.report import Step, Verdict
from workings.documents.knowledge.state import Knowledge
from workings.documents.sources import Formula

_USAGE = "Write skip, off, on, notation NAME, or given and a formula."


@dataclass
class Directives:
    known: Knowledge
    off: bool = False
    skip: bool = False  # the next formula that has a relation in it

    def obey(self, formula: Formula) -> list[Step]:
        """Follow the directives before a formula. Gives a step for each with something to show."""
        steps = (formula.step(text, Verdict.NOTED, "given") for text in formula.directives)
        return list(filter(None, map(self._obey, steps)))

    def skips(self, has_relation: bool) -> bool:
        """Whether to leave out the formula that comes now."""
        skipped = self.off or self.skip
        self.skip = self.skip and not has_relation
        return skipped

    def _obey(self, step: Step) -> Step | None:
        text = step.latex
        word, _, rest = " ".join(text.split()).partition(" ")
        try:
            match word.lower().rstrip(".:,"):
                case "skip" | "ignore":
                    self.skip = True
                case "off" | "on" as switch:
                    self.off = switch == "off"
                case "notation":
                    self.known.names = Scope.of(named(rest))
                case "given" | "let" | "define" | "assume":
                    return self._given(replace(step, latex=rest.strip("$ ")))
                case _ if set(text) & set("=<>"):
                    return self._given(replace(step, latex=text.strip("$ ")))
                case _:
                    raise WorkingsError(f"This is not a directive. {_USAGE}")
        except WorkingsError as error:
            return replace(step, verdict=Verdict.UNREADABLE, note=str(error))
        return None

    def _given(self, step: Step) -> Step:
        known = self.known
        before = known.names.context
        names = known.names.given(step.latex)
        for hypothesis in names.context.hypotheses[len(before.hypotheses) :]:
            known.suppose(hypothesis, lasting=True)
            known.variables |= {name.name for name in known.unknowns(hypothesis.difference)}
        known.names = replace(names, context=replace(names.context, hypotheses=before.hypotheses))
        return step
