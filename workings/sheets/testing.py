"""Tests of the coefficients: by t, and by comparing a restricted model with the general one."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal

from derivations import diagnostics, model
from derivations.diagnostics import restricted_intercept, restricted_slope, test_f, test_t
from derivations.tree import ONE, Expr, Sum, Sym, substitute
from numeric.reals import to_decimal
from workings.fitting import Comparison
from workings.fitting.digits import percent
from workings.pages import Block, Heading, Inline, Line, Paragraph
from workings.sheets.problem import Problem, chain
from workings.sheets.rounding import TYPED_DIGITS, places, rounded

PARAMETERS = {"slope": model.beta_1, "intercept": model.beta_0}
SS_RESTRICTED = Sym(r"\mathrm{SS}_{\mathrm{null}}")
# With one coefficient fixed: the other, its name in the restricted model, and its letter here.
REFITTED = {
    "slope": ("intercept", restricted_intercept, Sym("a")),
    "intercept": ("slope", restricted_slope, Sym("c")),
}


def t_tests(problem: Problem) -> Iterator[Block]:
    fit, pen, work = problem.fit, problem.pen, problem.work
    yield Heading("Standard errors and t tests")
    if not fit.df_residual:
        yield problem.undefined("The standard errors and t")
        return
    errors = (work(Sym(f"{name}_se"), f"of the {name}") for name in problem.coefficients)
    yield from chain(work(model.residual_sd, "standard error of estimate"), *errors)
    if fit.value(model.slope_t) is None:
        yield problem.undefined("The t statistics")
        return
    for name in problem.coefficients:
        test = problem.test(name)
        head, formula = _t(problem, name)
        yield Paragraph([f"For the {name}, test ", *_hypothesis(problem, name), ", two-sided."])
        yield from chain(pen.work(head, test.values, formula=formula))
        if name == "slope":
            caption = "The t distribution if the null hypothesis about the slope holds"
            yield from problem.plot(caption, "t_density", test)
        opening = f"With {problem.degrees_of_freedom} the critical values are ±"
        yield Paragraph([opening, *_decision(problem, test, "t_critical", name)])


def _null(problem: Problem, name: str) -> Expr:
    return problem.pen.given(problem.test(name).fixed[name])


def _hypothesis(problem: Problem, name: str) -> list[Inline]:
    return ["the null hypothesis ", problem.pen.equation(PARAMETERS[name], _null(problem, name))]


def _t(problem: Problem, name: str) -> tuple[Sym, Expr | None]:
    """The model's own t is against 0, so one against another value needs another symbol."""
    if not problem.nulls.get(name):
        return Sym(f"{name}_t"), None
    parts: dict[Expr, Expr] = {
        diagnostics.estimate: Sym(name),
        diagnostics.se: Sym(f"{name}_se"),
        diagnostics.null: _null(problem, name),
    }
    return Sym(rf"t_{{\mathrm{{{name}}}}}"), substitute(problem.definition(test_t), parts)


def _decision(problem: Problem, test: Comparison, critical: str, name: str) -> list[Inline]:
    fit, pen = problem.fit, problem.pen
    null = pen.math(_null(problem, name))
    finding: list[Inline]
    if name == "intercept":
        finding = [f"the mean of {fit.y_name} where {fit.x_name} is 0 differs from ", null]
    elif problem.nulls.get(name):
        finding = [f"the slope of {fit.y_name} on {fit.x_name} differs from ", null]
    else:
        finding = [f"{fit.y_name} is linearly related to {fit.x_name}"]
    if test.rejected:
        verdict = "we reject the null hypothesis: there is evidence that "
    else:
        verdict = "we do not reject the null hypothesis: there is too little evidence that "
    return [
        pen.figure(problem.value(critical, test)),
        " and the p-value is ",
        pen.inline(_p_value(problem, test)),
        f". At the {percent(1 - problem.level)} level {verdict}",
        *finding,
        ".",
    ]


def _p_value(problem: Problem, test: Comparison) -> Decimal:
    """With enough digits to show on which side of the level it lies."""
    p, alpha = problem.value("p", test), to_decimal(1 - problem.level, TYPED_DIGITS)
    for extra in range(TYPED_DIGITS):
        shown = rounded(p, places(p, problem.pen.digits) + extra)
        if shown != alpha and (shown < alpha) == test.rejected:
            return shown
    return alpha


def comparison(problem: Problem) -> Iterator[Block]:
    yield Heading("Model comparison")
    if problem.fit.value(model.f_statistic) is None:
        yield problem.undefined("The F statistic that compares two models")
        return
    for name in dict.fromkeys(("slope", *problem.nulls)):
        yield from _compared(problem, name)


def _compared(problem: Problem, name: str) -> Iterator[Block]:
    fit, pen, test = problem.fit, problem.pen, problem.test(name)
    opening = "The general model is the fitted line. The restricted model obeys "
    errors: list[Inline] = [", and its sum of squared errors is ", pen.math(SS_RESTRICTED), "."]
    yield Paragraph([opening, *_hypothesis(problem, name), *errors])
    usual = name == "slope" and not problem.nulls.get(name)
    f = model.f_statistic if usual else Sym(rf"F_{{\mathrm{{{name}}}}}")
    counts: dict[Expr, Expr] = {
        diagnostics.restrictions: ONE,
        diagnostics.df_residual: model.n - len(problem.coefficients),
    }
    formula = substitute(problem.definition(test_f), counts)
    if usual:  # the restricted model is then the one from which SST is measured
        restricted = problem.work(SS_RESTRICTED, "", problem.definition(model.ss_total))
    else:
        restricted = _restricted(problem, name)
    yield from chain(
        restricted,
        pen.work(f, test.values, "", formula, {diagnostics.ss_restricted: SS_RESTRICTED}),
        pen.work(f, test.values, "from the t test", test_t**2, {test_t: _t(problem, name)[0]}),
    )
    yield from problem.plot("The general and the restricted model", "models", fit, test)
    yield from problem.plot("The F distribution if the restricted model holds", "f_density", test)
    opening = f"With {test.df1} and {test.df2} degrees of freedom the critical value is "
    yield Paragraph([opening, *_decision(problem, test, "f_critical", name)])


def _restricted(problem: Problem, name: str) -> list[Line]:
    """The best line that has this coefficient fixed, and its sum of squared errors."""
    pen, values = problem.pen, problem.test(name).values
    other, free, letter = REFITTED[name]
    null = _null(problem, name)
    lines = []
    if problem.fit.has_intercept:
        formula = substitute(diagnostics.REFITTED[free], {Sym(f"restricted_{name}"): null})
        lines = pen.work(letter, values, f"its {other}", formula)
    fitted = substitute(problem.definition(model.fitted), {Sym(name): null, Sym(other): free})
    summand = problem.summand(diagnostics.ss_restricted)
    errors = Sum(substitute(summand, {diagnostics.restricted_fitted: fitted}))
    return lines + pen.work(SS_RESTRICTED, values, "", errors, {free: letter})
