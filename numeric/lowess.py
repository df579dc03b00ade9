"""Cleveland's LOWESS smoother, in floating point: it only guides the eye in a plot."""

from __future__ import annotations

import numpy as np

MOST_KNOTS = 100


def lowess(
    x: np.ndarray, y: np.ndarray, span: float = 2 / 3, passes: int = 3
) -> tuple[np.ndarray, np.ndarray]:
    """Points of the curve, at each distinct x or at 100 of them. The defaults are R's.

    Each pass fits a local line at every knot, and then trusts less the points that it missed.
    """
    knots = np.unique(x)
    if len(knots) > MOST_KNOTS:
        knots = knots[np.linspace(0, len(knots) - 1, MOST_KNOTS).round().astype(int)]
    neighbours = min(len(x), max(2, int(span * len(x) + 1e-7)))
    trust = np.ones(len(x))
    for _ in range(passes + 1):
        curve = np.array([_local_line(x - knot, y, trust, neighbours) for knot in knots])
        misses = abs(y - np.interp(x, knots, curve))
        scale = 6 * np.median(misses)
        if scale <= 1e-7 * misses.mean():
            break
        trust = (1 - np.minimum(misses / scale, 1) ** 2) ** 2
    return knots, curve


def _local_line(offsets: np.ndarray, y: np.ndarray, trust: np.ndarray, neighbours: int) -> float:
    """The height at offset 0 of the line fitted with tricube weights."""
    distances = abs(offsets)
    reach = np.partition(distances, neighbours - 1)[neighbours - 1]
    inside = distances < reach if reach else distances == 0
    near, y = offsets[inside] / (reach or 1), y[inside]
    weights = (1 - abs(near) ** 3) ** 3
    if (trusted := weights * trust[inside]).any():
        weights = trusted
    weights /= weights.sum()
    centre = weights @ near
    spread = weights @ (near - centre) ** 2
    tilt = -centre * (near - centre) / spread if spread > 1e-12 else 0
    return float((weights * (1 + tilt)) @ y)
