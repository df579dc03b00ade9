"""The rules, in the order in which a lecturer would reach for them.

A rule takes a node and yields the `Rewrite`s that it offers there; its docstring is the rewrite
in one line. To add one, write it in its topic's module and give it a place in this list. Taking
the first rule that fits, again and again, brings a formula down to n, x̄, ȳ, S_xx, S_xy and S_yy.
"""

from derivations.explaining import algebra, calculus, known, moments, names, sums
from derivations.explaining.rewriting import Offers, Rule, Setting, Site, moves
from derivations.tree import Expr, walk

RULES: tuple[Rule, ...] = (
    names.use_hypothesis,
    calculus.expose_variable,
    calculus.split_logarithm,
    calculus.split_product,
    calculus.differentiate,
    moments.use_the_model_in_a_sum,
    moments.use_the_model,
    known.cite_moment,
    moments.separate_new_observation,
    moments.keep_the_diagonal,
    moments.drop_cross_terms,
    moments.take_mean_inside,
    moments.take_out_of_covariance,
    moments.mean_of_a_product,
    names.centre_inside_moment,
    known.cite_inside_moment,
    names.unfold_random,
    known.cite_value,
    names.split_deviation,
    names.name_a_residual,
    names.name_a_sum,
    algebra.simplify,
    sums.count_pairs_twice,
    sums.complete_sum,
    sums.write_out_mean,
    sums.add_up_powers,
    sums.expand_double_sum,
    sums.split_sum,
    sums.take_out_constants,
    sums.multiply_out_beside_residual,
    names.centre_the_line,
    names.unfold_term,
    sums.regroup,
    sums.multiply_out_a_bracket,
    sums.centre,
    sums.expand_square,
    known.cite_formula,
    names.unfold_statistic,
)

# These undo the others or make a line longer, so the search turns to them last.
LAST_RESORTS: tuple[Rule, ...] = (
    sums.expand_fully,
    sums.name_a_mean,
    names.split_observation,
    names.solve_a_definition,
    names.put_in_the_model,
    known.cite_backwards,
    names.unfold_basic,
    moments.take_covariance_inside,
    moments.expand_inside,
    moments.write_out_covariance,
)


class Rulebook:
    """Called on a line, it gives the next lines, in the order of the rules."""

    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self._sites: dict[Expr, Site] = {}

    def __call__(self, line: Expr) -> Offers:
        nodes = dict.fromkeys(walk(line))
        sites = [self._sites.setdefault(node, Site(node, self._setting)) for node in nodes]
        for rule in (*RULES, *LAST_RESORTS):
            for move in moves(rule, line, sites):
                yield move, rule in LAST_RESORTS
