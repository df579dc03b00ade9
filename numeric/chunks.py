"""Go through long columns a chunk at a time, on several cores where that pays."""

from __future__ import annotations

import math
import os
import threading
from collections.abc import Callable
from functools import cache
from queue import SimpleQueue
from typing import TYPE_CHECKING, TypeVar

import numpy as np

if TYPE_CHECKING:
    from concurrent.futures import Executor

BLOCK = 512  # rows in one dot product
CHUNK = 127 * BLOCK  # rows at a time: enough to hide the cost of a call, few enough for the cache
LONGEST_CHUNK = 511 * BLOCK  # threads wait for the GIL between calls, so they need longer ones
MOST_SCRATCH = 2_000_000  # doubles for each thread, as a larger piece of memory is slow to get
THREADS = min(os.cpu_count() or 1, 4)  # more would only wait for memory

Result = TypeVar("Result")


def scratch(count: int, rows: int) -> np.ndarray:
    """Room for `count` arrays of this many rows, in whole blocks."""
    rows = math.ceil(rows / BLOCK) * BLOCK
    if rows < CHUNK:
        return np.empty((count, rows))
    space = np.empty(count * rows + 8)  # vector instructions like the start of a cache line
    return space[-space.ctypes.data % 64 // 8 :][: count * rows].reshape(count, rows)


def map_chunks(job: Callable[[slice, np.ndarray], Result], rows: int, arrays: int) -> list[Result]:
    """`job` on each chunk of rows, with scratch for some arrays. The results are in no order."""
    threads = min(THREADS, 2 * rows // LONGEST_CHUNK)
    if threads < 2 or not threading.main_thread().is_alive():  # Python then shuts the pool
        space = scratch(arrays, min(rows, CHUNK))
        return [job(slice(start, start + CHUNK), space) for start in range(0, rows, CHUNK)]

    turns = math.ceil(rows / threads / min(LONGEST_CHUNK, MOST_SCRATCH // arrays))
    size = math.ceil(rows / threads / turns)
    waiting: SimpleQueue[int] = SimpleQueue()  # shared, so that a busy core does less
    for start in (*range(0, rows, size), *[rows] * threads):
        waiting.put(start)

    def work(space: np.ndarray) -> list[Result]:
        return [job(slice(start, start + size), space) for start in iter(waiting.get, rows)]

    own, *spaces = scratch(threads * arrays, size).reshape(threads, arrays, -1)
    others = [_pool().submit(work, space) for space in spaces]
    results = work(own)
    return results + [each for other in others if not other.cancel() for each in other.result()]


@cache
def _pool() -> Executor:
    """Kept, since starting threads would add a tenth to a fit of a million rows."""
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(THREADS - 1, "workings")


if hasattr(os, "register_at_fork"):  # a forked process has none of these threads
    os.register_at_fork(after_in_child=_pool.cache_clear)
