"""The rules, in the order in which a lecturer would reach for them.

A rule takes a node and yields the `Rewrite`s that it offers there; its docstring is the rewrite
in one line. To add one, write it under `@rule` in its topic's module and give it a place here.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from derivations.explaining.editing import parts
from derivations.explaining.rewriting import Move, Offers, Rewrite, Rule, Setting, moves
from derivations.explaining.rules import (
    calculus,
    citations,
    errors,
    moments,
    names,
    simplifying,
    sums,
)
from derivations.tree import Expr

FIRST = (
    names.use_hypothesis,
    simplifying.drop_zero,
    calculus.expose_variable,
    calculus.split_logarithm,
    calculus.split_product,
    calculus.differentiate,
    errors.use_the_model_in_a_sum,
    errors.use_the_model,
    citations.cite_moment,
    names.name_inside_mean,
    errors.separate_observations,
    errors.keep_the_diagonal,
    errors.write_with_delta,
    errors.drop_cross_terms,
    moments.take_mean_inside,
    moments.take_out_of_covariance,
    moments.mean_of_a_product,
    errors.square_normals,
    moments.take_covariance_inside_squares,
)
INSIDE_MOMENTS = (
    names.unfold_residual_squares,
    names.centre_inside_moment,
    citations.cite_inside_moment,
    names.unfold_random,
)
SHORTENING = (
    citations.cite_shortcut,
    citations.cite_value,
    names.split_deviation,
    names.name_a_residual,
    names.name_a_sum,
    simplifying.simplify,
    sums.sift,
    sums.telescope,
    sums.count_pairs_twice,
    sums.complete_sum,
)
SPLITTING = (
    sums.add_up_powers,
    sums.expand_double_sum,
    sums.split_sum,
    sums.take_out_constants,
    sums.multiply_out_beside_residual,
)
EXPANDING = (
    sums.regroup,
    sums.multiply_out_a_bracket,
    sums.centre,
    sums.expand_square,
)
FORMULAS = (
    citations.cite_towards_the_claim,
    citations.cite_formula,
    names.unfold_statistic,
)

# Taking the first rule that fits, again and again, brings a formula down to n, the means, S_xx,
# S_xy and S_yy.
TO_THE_DATA = (
    *FIRST,
    *INSIDE_MOMENTS,
    *SHORTENING,
    sums.write_out_mean,
    *SPLITTING,
    names.centre_the_line,
    names.unfold_term,
    names.unfold_error,
    *EXPANDING,
    *FORMULAS,
)
# A claim about the errors is more often worked the other way, until no yᵢ is left.
TO_THE_ERRORS = (
    *FIRST,
    citations.cite_in_errors,
    *SHORTENING,
    *SPLITTING,
    sums.name_a_mean,
    names.unfold_term,
    errors.put_in_the_model,
    *EXPANDING,
    citations.cite_slope_in_errors,
    *INSIDE_MOMENTS,
    names.unfold_statistic,
    sums.write_out_mean,
)
# These undo the others or make a line longer, so the search turns to them last.
LAST_RESORTS = (
    sums.expand_fully,
    sums.name_a_mean,
    names.split_observation,
    names.solve_a_definition,
    errors.put_in_the_model,
    citations.cite_backwards,
    names.unfold_basic,
    moments.take_covariance_inside,
    moments.expand_inside,
    moments.write_out_covariance,
)


def rulebooks(setting: Setting) -> list[Offers]:
    """The orders of the rules that are worth following for a claim."""

    @cache  # most nodes stand in many lines
    def offered(rule: Rule, node: Expr) -> list[Rewrite]:
        return rule(node, setting)

    orders = [TO_THE_DATA, TO_THE_ERRORS] if setting.mentions("error[]") else [TO_THE_DATA]
    return [_rulebook(order, offered) for order in orders]


def _rulebook(order: Sequence[Rule], offered: Callable[[Rule, Expr], list[Rewrite]]) -> Offers:
    turns = [(rule, False) for rule in order]
    turns += [(rule, True) for rule in LAST_RESORTS if rule not in order]

    def next_lines(line: Expr) -> Iterator[Move]:
        nodes_of: dict[tuple[type, ...], list[Expr]] = {}
        for rule, last_resort in turns:
            if rule.kinds not in nodes_of:
                nodes_of[rule.kinds] = [p for p in parts(line) if isinstance(p, rule.kinds)]
            if fits := {n: found for n in nodes_of[rule.kinds] if (found := offered(rule, n))}:
                yield from moves(line, fits, last_resort)

    return next_lines
