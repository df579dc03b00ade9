"""Exact values as text."""

from __future__ import annotations

from numeric.reals import Value, sign, to_decimal

LONGEST_WHOLE = 15  # digits before the point


def shown(value: Value | None, digits: int = 6) -> str:
    """To significant digits, with its whole part in full. Only a rounded value ends in zeros."""
    if value is None:
        return "undefined"
    rounded = to_decimal(value, digits)
    if digits <= rounded.adjusted() < LONGEST_WHOLE:
        whole_digits = to_decimal(value, 2 * LONGEST_WHOLE).adjusted() + 1
        rounded = to_decimal(value, whole_digits)
    if -5 < rounded.adjusted() < LONGEST_WHOLE:
        return f"{rounded:f}".replace("-", "−")
    return f"−{rounded.copy_abs():e}" if rounded < 0 else f"{rounded:e}"


def percent(share: Value) -> str:
    return f"{to_decimal(100 * share, 15):f}%"


def equation(intercept: Value | None, slope: Value, x_name: str, digits: int) -> str:
    """The right side of a line's equation, such as 14.6 − 0.169 × seasonality."""
    if intercept is None:
        return f"{shown(slope, digits)} × {x_name}"
    joint, size = ("−", -slope) if sign(slope) < 0 else ("+", slope)
    return f"{shown(intercept, digits)} {joint} {shown(size, digits)} × {x_name}"
