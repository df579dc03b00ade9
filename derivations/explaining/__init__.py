"""Find a blackboard proof of a claim by named rules. Nothing here is trusted: the lines that it
finds are written on a `Blackboard`, which proves each from its reason alone.

`rules` lists the rules and says how to add one; `results` lists the results that may be cited.
`search` tries the rules, for `equations` and for `differences`, and `chains` writes the route.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from derivations import catalogue
from derivations.blackboard import Blackboard
from derivations.derivation import Derivation
from derivations.errors import WorkingsError
from derivations.explaining import differences, equations
from derivations.explaining.algebra import alike
from derivations.explaining.chains import Plan
from derivations.explaining.fingerprints import fingerprint
from derivations.explaining.known import Known
from derivations.explaining.results import WORKED, WORKED_IN_MATRICES
from derivations.explaining.rewriting import Setting
from derivations.explaining.rules import rulebooks
from derivations.explaining.rules.matrices import MatrixRulebook
from derivations.matrices.reading import in_matrix_form
from derivations.printing import to_text
from derivations.prover import Means, prove
from derivations.scope import Scope
from derivations.tree import Add, Call, Expr, Relation


class NoExplanationError(WorkingsError):
    """The rules do not reach a claim. That does not make it false."""


def explain(claims: Sequence[Relation], scope: Scope) -> Derivation:
    """A proof of each of the claims, which are known to be true."""
    whole = Add(tuple(claim.difference for claim in claims))
    board = Blackboard("", scope.freeing_variables(whole))
    for name in _given_names(whole, scope):
        board.recall(name)
    for claim in claims:
        if write := plan_for(claim, board.scope):
            write(board)
        elif len(claims) == 1 and (worked := _worked_entry(claim, board.scope)):
            return worked
        else:
            raise NoExplanationError(
                f"{to_text(claim, scope.notation)} is true, but Workings found no short proof of "
                "it by named rules. Try it as a chain, with a line or two of your own between."
            )
    return board.finish()


def _given_names(node: Expr, scope: Scope) -> list[Expr]:
    """The heads of the user's own definitions that `node` rests on."""
    usual = (in_matrix_form(Scope.of()) if scope.matrices else Scope.of()).context.definitions
    used = {scope.context.definition(part) for part in scope.context.nodes(node)}
    return [
        each.head
        for key, each in scope.context.definitions.items()
        if each in used and each is not usual.get(key) and not isinstance(each.body, Call)
    ]


def plan_for(claim: Relation, scope: Scope) -> Plan | None:
    """What writes the proof of one claim on a board, if the rules find one."""
    setting = Setting(claim, scope, Known(scope.context, claim))
    if scope.matrices:
        if claim.sign != "=":
            return None
        book = MatrixRulebook(setting)
        return equations.shortest_plan(setting, [book], book.words.mark)
    if claim.sign == "=":
        mark = partial(fingerprint, roots=True)
        plan = equations.shortest_plan(setting, rulebooks(setting), mark)
        if plan or not scope.context.hypotheses:
            return plan
    return differences.shortest_plan(setting)


def _worked_entry(claim: Relation, scope: Scope) -> Derivation | None:
    """The worked derivation of a result that needs an idea which no rule has."""
    difference, sign = differences.against_zero(claim)
    for entry in map(catalogue.build, WORKED_IN_MATRICES if scope.matrices else WORKED):
        for proof in entry.results:
            theirs, their_sign = differences.against_zero(proof.claim)
            if sign == their_sign and alike(difference, theirs):
                if prove(claim, scope.context, Means(lemmas=(proof,))):
                    return replace(entry, results=(proof,))
    return None
