"""Rules that cite a result of the catalogue. `results` says which may be cited, and for what."""

from __future__ import annotations

from collections.abc import Iterator

from derivations import model
from derivations.explaining.editing import names_in
from derivations.explaining.fingerprints import agree
from derivations.explaining.known import Fact, instances
from derivations.explaining.results import Use
from derivations.explaining.rewriting import Rewrite, Rule, Setting, inside_moments, rule
from derivations.explaining.terms import term_of, terms_of
from derivations.tree import Add, Expr, Moment, Pow, Sum, Sym, plus

# The names that a result in `Use.TOWARDS` may bring in, if the claim has them.
_GOALS = frozenset({"correlation", "r_squared", "f_statistic", "sd_x", "sd_y"})


def _cite(fact: Fact, node: Expr, setting: Setting, rank: int) -> Iterator[Rewrite]:
    for value in instances(fact.relation, node):
        if cited := setting.known.citation(fact):
            yield Rewrite(value, cited.reason, rank)


def _citing(use: Use, *kinds: type[Expr]) -> Rule:
    @rule(*kinds)
    def cite(node: Expr, setting: Setting) -> Iterator[Rewrite]:
        for rank, fact in enumerate(setting.known.facts[use]):
            yield from _cite(fact, node, setting, rank)

    return cite


cite_value = _citing(Use.VALUE, Sum)
cite_formula = _citing(Use.FORMULA, Sym, Sum, Pow)
cite_moment = _citing(Use.MOMENT, Moment)
cite_inside_moment = inside_moments(_citing(Use.INSIDE_MOMENT, Sym))
cite_backwards = _citing(Use.BACKWARDS, Sym)
cite_in_errors = _citing(Use.IN_ERRORS, Sym, Add)
cite_slope_in_errors = _citing(Use.SLOPE_IN_ERRORS, Sym, Add)


@rule(Sym, Pow)
def cite_towards_the_claim(node: Expr, setting: Setting) -> Iterator[Rewrite]:
    """SSE → (1 − r²)S_yy, for a claim that speaks of r."""
    spoken = names_in(setting.claim.difference)
    if model.correlation.name in spoken:  # the way to r is through R², and to R² through F
        spoken |= {model.r_squared.name}
    if model.r_squared.name in spoken:
        spoken |= {model.f_statistic.name}
    for rank, fact in enumerate(setting.known.facts[Use.TOWARDS]):
        if names_in(fact.relation.right) & _GOALS <= spoken:
            yield from _cite(fact, node, setting, rank)


@rule(Add)
def cite_shortcut(node: Add, setting: Setting) -> Iterator[Rewrite]:
    """nΣxᵢyᵢ − ΣxᵢΣyᵢ → nS_xy, and so for any multiple of a shortcut formula."""
    for fact in setting.known.facts[Use.SHORTCUT]:
        raw_sum, correction = terms_of(fact.relation.left)
        for place, term in enumerate(terms_of(node)):
            if not raw_sum.key <= term.key:
                continue
            multiple = term * raw_sum**-1
            wanted = (multiple * correction).tree()
            partner = next((k for k, each in enumerate(node.terms) if agree(each, wanted)), None)
            if partner is not None and (cited := setting.known.citation(fact)):
                terms = list(node.terms)
                terms[place] = (multiple * term_of(fact.relation.right)).tree()
                del terms[partner]
                yield Rewrite(plus(terms), cited.reason)
