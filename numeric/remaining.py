"""What is left of a long sequence when a few items are taken out."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np

Item = TypeVar("Item")


class Remaining(Sequence[Item]):
    """`items` without those at the positions `removed`, which rise. Nothing is copied."""

    def __init__(self, items: Sequence[Item] | np.ndarray, removed: np.ndarray) -> None:
        self.items = items
        self._kept_before = removed - np.arange(len(removed))

    def __len__(self) -> int:
        return len(self.items) - len(self._kept_before)

    def __getitem__(self, at: Any) -> Any:
        at = range(len(self))[at]
        if isinstance(at, range):
            return [self[each] for each in at]
        return self.items[int(self.source_positions(at))]

    def source_positions(self, positions: Any) -> Any:
        return positions + self._kept_before.searchsorted(positions, "right")


def pick(numbers: Sequence[int] | np.ndarray, positions: np.ndarray) -> np.ndarray:
    """The numbers at these positions, without unpacking the others."""
    if isinstance(numbers, Remaining):
        return pick(numbers.items, numbers.source_positions(positions))
    if isinstance(numbers, range):
        return numbers.start + numbers.step * positions
    return np.asarray(numbers)[positions]
