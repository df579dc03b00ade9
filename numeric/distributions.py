"""Tails and critical values of F and t, to any number of digits and however far out.

A line has two coefficients, so the numerator of F has 1 or 2 degrees of freedom. The series
below rely on that.
"""

from __future__ import annotations

from functools import lru_cache

from flint import arb, ctx, fmpq

from numeric.reals import Real, Value, midpoint, sqrt


def f_tail(f: fmpq, df1: int, df2: int) -> Value:
    """P(F ≥ f). With df1 = 1 and f = t², it is the two-sided p-value of t."""
    return Real(lambda: _tail(f, df1, df2)[0]) if f else fmpq(1)


def f_critical(level: fmpq, df1: int, df2: int) -> Value:
    """The value below which F falls with probability `level`."""
    return Real(lambda: _critical(level, df1, df2, ctx.prec))


def t_critical(level: fmpq, df: int) -> Value:
    """The value within ± which t falls with probability `level`."""
    return sqrt(f_critical(level, 1, df))


def f_density(f: fmpq, df1: int, df2: int) -> Value:
    """The density at f > 0. That of t is |t| times the density of F(1, df) at t²."""
    return Real(lambda: _front(df2 / (df2 + df1 * f), df1, df2) / f)


def _tail(f: fmpq, df1: int, df2: int) -> tuple[arb, arb]:
    """The incomplete beta function Iₓ(df2/2, df1/2), and how fast it falls with log f."""
    chi = df1 * f
    x = df2 / (df2 + chi)
    bits = ctx.prec + df2.bit_length() + 4
    central = chi < df2 and chi < 2 * bits
    if central:
        bits += int(chi.ceil()) * 3 // 4  # what taking the other tail from 1 can cancel
    with ctx.workprec(bits):
        front = _front(x, df1, df2)
        if central:
            return 1 - 2 * front * _series(df1 + df2, df1 + 2, 1 - x, bits) / df1, front
        if chi >= df2:
            return 2 * front * _series(df1 + df2, df2 + 2, x, bits) / df2, front
        # Pfaff's transformation. The terms alternate and fall to about exp(−chi/2) before they
        # grow, and the error is less than the first term left out.
        return 2 * front * _series(2 - df1, df2 + 2, -df2 / chi, bits) / (df2 * (1 - x)), front


def _front(x: fmpq, df1: int, df2: int) -> arb:
    """xᵃ (1 − x)ᵇ / B(a, b), for a = df2/2 and b = df1/2."""
    return (arb(x) ** df2 * arb(1 - x) ** df1).sqrt() / _beta(df1, df2, ctx.prec // 64 + 1)


@lru_cache(maxsize=256)
def _beta(df1: int, df2: int, words: int) -> arb:
    with ctx.workprec(64 * words + df2.bit_length()):
        a, b = arb(df2) / 2, arb(df1) / 2
        return (a.lgamma() + b.lgamma() - (a + b).lgamma()).exp()


def _series(top: int, bottom: int, z: fmpq, bits: int) -> arb:
    """₂F₁(top/2, 1; bottom/2; z) in fixed point, with a bound on the rounding errors."""
    point = bits + 2 * bits.bit_length() + 2
    z_point = point + top.bit_length()
    size = (abs(int(z.p)) << z_point) // int(z.q)
    term, terms = 1 << point, []
    while term:
        terms.append(term)
        term = (term * size * top >> z_point) // bottom
        top += 2
        bottom += 2
    total = sum(terms) if z > 0 else sum(terms[::2]) - sum(terms[1::2])
    # A term loses a few units, and later terms grow that loss by no more than the whole sum.
    error = 4 * len(terms) ** 2 * ((total >> point) + 1)
    return arb((total, -point), (error, -point))


@lru_cache(maxsize=256)
def _critical(level: fmpq, df1: int, df2: int, bits: int) -> arb:
    """Newton's method on log tail against log f, which is concave, so it always converges."""
    with ctx.workprec(bits + 16 + int((1 / level).ceil()).bit_length()):
        target, tolerance = arb(1 - level), arb((1, -bits))
        f = level ** (2 // df1)
        while True:
            tail, fall = _tail(f, df1, df2)
            step = ((tail / target).log() * tail / fall).mid()
            f = midpoint(f * step.exp())
            if not abs(step) > tolerance:
                # The steps shrink quadratically, so the last is far more than the error left.
                return f * arb(1, tolerance)
