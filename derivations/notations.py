"""Notations: how each quantity of the model is spelled. One table drives reading and printing.

A quantity's first spelling is printed and all of them are read. A sequence is spelled without
its index, and x and y are read in either case.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from derivations.errors import WorkingsError

Table = Mapping[str, tuple[str, ...]]


@dataclass(frozen=True, eq=False)
class Notation:
    """`own` holds the spellings that this notation settles; the rest come from `base`."""

    name: str
    own: Table
    base: Notation | None = None
    formulas: tuple[str, ...] = ()  # further definitions, in LaTeX
    operators: Mapping[str, str] = field(default_factory=dict)  # "Var": r"\sigma^2\{#\}"

    def spellings(self, key: str) -> tuple[str, ...]:
        return (*self.own.get(key, ()), *(self.base.spellings(key) if self.base else ()))

    @property
    def all_formulas(self) -> tuple[str, ...]:
        return (*(self.base.all_formulas if self.base else ()), *self.formulas)

    def settles(self, key: str) -> bool:
        """Whether a notation that the user chose has its own spelling of a quantity."""
        if self.base is None or self.name == "standard":
            return False
        return key in self.own or self.base.settles(key)

    def operator(self, name: str) -> str:
        return self.operators.get(name) or (self.base.operator(name) if self.base else name)


def _table(**rows: str) -> Table:
    return {key: tuple(row.split(" ; ")) for key, row in rows.items()}


# Every quantity ends with a spelling that no book gives to another, to fall back on.
STANDARD = Notation(
    "standard",
    _table(
        n="n ; N",
        x="x",
        y="y",
        pi=r"\pi",
        beta_0=r"\beta_0",
        beta_1=r"\beta_1",
        sigma=r"\sigma ; \sigma_\epsilon ; \sigma_u",
        error=r"\epsilon ; u",
        fitted=r"\hat y",
        residual=r"e ; \hat\epsilon ; \hat u",
        hat="h",
        mean_x=r"\bar x",
        mean_y=r"\bar y",
        sxx="S_{xx} ; Sxx ; SXX ; SS_{xx} ; SS_x ; SSX ; SST_x",
        sxy="S_{xy} ; S_{yx} ; Sxy ; SXY ; SS_{xy} ; SP_{xy}",
        syy="S_{yy} ; Syy ; SYY ; SS_{yy} ; SS_y ; SSY",
        intercept=r"\hat\beta_0 ; b_0",
        slope=r"\hat\beta_1 ; b_1",
        ss_total=r"SST ; SSTO ; TSS ; SS_T ; SSTot ; SS_{\mathrm{total}} ; SS_{\mathrm{tot}}",
        ss_regression=r"SSR ; ESS ; SS_R ; SSReg ; RegSS ; SS_{\mathrm{reg}}",
        ss_residual=r"SSE ; RSS ; SS_E ; SSRes ; SS_{\mathrm{error}} ; SS_{\mathrm{res}}",
        msr=r"MSR ; MS_R ; MSReg ; MS_{\mathrm{reg}}",
        mse=r"MSE ; \hat\sigma^2 ; s^2 ; s_e^2 ; MS_E ; MSRes ; MS_{\mathrm{res}}",
        ml_variance=r"\hat\sigma^2_{\mathrm{ML}} ; \hat\sigma^2_{\mathrm{MLE}}",
        residual_sd=r"s ; \hat\sigma ; s_e ; RSE",
        correlation=r"r ; r_{xy} ; r_{yx} ; \mathrm{Cor}(x, y)",
        r_squared="R^2",
        adjusted_r_squared=r"R^2_{\mathrm{adj}} ; R^2_a ; \bar R^2",
        slope_se=r"\mathrm{se}(\hat\beta_1) ; s_{b_1} ; s_{\hat\beta_1} ; SE_{\hat\beta_1}",
        intercept_se=r"\mathrm{se}(\hat\beta_0) ; s_{b_0} ; s_{\hat\beta_0} ; SE_{\hat\beta_0}",
        slope_t=r"t ; t_{\hat\beta_1}",
        intercept_t=r"t_{\hat\beta_0}",
        f_statistic=r"F ; F_{\mathrm{obs}}",
        var_x=r"s_x^2 ; S_x^2 ; \mathrm{Var}(x) ; s^2_{x,n-1}",
        var_y=r"s_y^2 ; S_y^2 ; \mathrm{Var}(y) ; s^2_{y,n-1}",
        cov_xy=r"s_{xy} ; \mathrm{Cov}(x, y) ; s_{xy,n-1}",
        sd_x=r"s_x ; S_x ; \mathrm{sd}(x) ; s_{x,n-1}",
        sd_y=r"s_y ; S_y ; \mathrm{sd}(y) ; s_{y,n-1}",
        var_x_n=r"\hat\sigma_x^2",
        var_y_n=r"\hat\sigma_y^2",
        cov_xy_n=r"\hat\sigma_{xy}",
        sd_x_n=r"\hat\sigma_x",
        sd_y_n=r"\hat\sigma_y",
    ),
    operators={"E": r"\mathrm{E}[#]", "Var": r"\mathrm{Var}(#)", "Cov": r"\mathrm{Cov}(#)"},
)

KUTNER = Notation(
    "kutner",
    _table(
        x="X",
        y="Y",
        error=r"\varepsilon",
        fitted=r"\hat Y",
        mean_x=r"\bar X",
        mean_y=r"\bar Y",
        sxx="S_{XX}",
        sxy="S_{XY}",
        syy="S_{YY}",
        intercept="b_0",
        slope="b_1",
        ss_total="SSTO",
        ml_variance=r"\hat\sigma^2",
        adjusted_r_squared="R^2_a",
        slope_se=r"s\{b_1\}",
        intercept_se=r"s\{b_0\}",
        slope_t="t^*",
        intercept_t="t^*_0",
        f_statistic="F^*",
        var_x="s_X^2",
        var_y="s_Y^2",
        cov_xy="s_{XY}",
        sd_x="s_X",
        sd_y="s_Y",
    ),
    STANDARD,
    formulas=(r"\hat\sigma = \sqrt{\hat\sigma^2}",),
    operators={"E": r"E\{#\}", "Var": r"\sigma^2\{#\}", "Cov": r"\sigma\{#\}"},
)

SPEEKENBRINK = Notation(
    "speekenbrink",
    _table(
        x="X",
        y="Y",
        sigma=r"\sigma_\epsilon",
        fitted=r"\hat Y",
        residual=r"\hat\epsilon",
        mean_x=r"\overline X",
        mean_y=r"\overline Y",
        sxx="S_{XX}",
        sxy="S_{XY}",
        syy="S_{YY}",
        residual_sd=r"\hat\sigma_\epsilon",
        mse=r"MSE ; \hat\sigma_\epsilon^2",
        correlation="r_{X,Y}",
        slope_se=r"\mathrm{SE}(\hat\beta_1)",
        intercept_se=r"\mathrm{SE}(\hat\beta_0)",
        var_x_n=r"S_X^2 ; \mathrm{Var}(X)",
        var_y_n=r"S_Y^2 ; \mathrm{Var}(Y)",
        cov_xy_n=r"\mathrm{Cov}(X, Y)",
        sd_x_n=r"S_X ; \mathrm{sd}(X)",
        sd_y_n=r"S_Y ; \mathrm{sd}(Y)",
    ),
    STANDARD,
)

WOOLDRIDGE = Notation(
    "wooldridge",
    _table(
        error="u",
        residual=r"\hat u",
        sxx="SST_x",
        ss_regression="SSE",
        ss_residual="SSR",
        mse=r"\hat\sigma^2",
        residual_sd=r"\hat\sigma ; SER",
        correlation=r"\hat\rho_{xy}",
        adjusted_r_squared=r"\bar R^2",
    ),
    STANDARD,
)

ISLR = Notation(
    "islr",
    _table(
        ss_total="TSS",
        ss_regression="ESS",
        ss_residual="RSS",
        residual_sd="RSE",
        slope_se=r"\widehat{\mathrm{SE}}(\hat\beta_1)",
        intercept_se=r"\widehat{\mathrm{SE}}(\hat\beta_0)",
    ),
    STANDARD,
    formulas=(
        r"\mathrm{SE}(\hat\beta_1) = \sqrt{\mathrm{Var}(\hat\beta_1)}",
        r"\mathrm{SE}(\hat\beta_0) = \sqrt{\mathrm{Var}(\hat\beta_0)}",
    ),
)

NOTATIONS = {each.name: each for each in (STANDARD, KUTNER, SPEEKENBRINK, WOOLDRIDGE, ISLR)}

# Where no notation is named, these spellings have other usual meanings besides the standard one.
OTHER_MEANINGS = {
    r"SSR ; SS_R": ("ss_residual",),
    r"SSE ; ESS": ("ss_regression", "ss_residual"),
    r"\hat\sigma^2": ("ml_variance",),
    r"s^2": ("var_y", "var_x"),
    r"s": ("sd_y", "sd_x"),
    r"s_x^2 ; S_x^2 ; \mathrm{Var}(x)": ("var_x_n", "sxx"),
    r"s_y^2 ; S_y^2 ; \mathrm{Var}(y)": ("var_y_n", "syy"),
    r"s_{xy} ; \mathrm{Cov}(x, y)": ("cov_xy_n", "sxy"),
    r"s_x ; S_x ; \mathrm{sd}(x)": ("sd_x_n",),
    r"s_y ; S_y ; \mathrm{sd}(y)": ("sd_y_n",),
    r"\hat\sigma_x^2": ("var_x",),
    r"\hat\sigma_y^2": ("var_y",),
    r"\hat\sigma_{xy}": ("cov_xy",),
    r"\hat\sigma_x": ("sd_x",),
    r"\hat\sigma_y": ("sd_y",),
}


def named(name: str) -> Notation:
    if name.lower() not in NOTATIONS:
        raise WorkingsError(
            f"There is no notation called {name!r}. Choose one of {', '.join(NOTATIONS)}, "
            "or give the path of a TOML file."
        )
    return NOTATIONS[name.lower()]
