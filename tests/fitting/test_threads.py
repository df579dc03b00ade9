"""Long columns are summed on several threads, which must change nothing."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import workings
from numeric import chunks
from numeric.inputs import as_column
from numeric.one_pass import read_and_sum
from numeric.sums import exact_sums

ROWS = 2 * chunks.LONGEST_CHUNK - 3  # the longest chunks that there are


@pytest.fixture(autouse=True)
def two_threads(monkeypatch):
    monkeypatch.setattr(chunks, "THREADS", 2)


def python_sums(x, y):
    x, y = x.astype(object), y.astype(object)
    return [x.sum(), y.sum(), x @ x, x @ y, y @ y]


@pytest.mark.parametrize("rows", [chunks.LONGEST_CHUNK, ROWS + 4, 5_000_001])
@pytest.mark.parametrize("arrays", [2, 25])
def test_each_row_is_in_one_chunk(rows, arrays):
    def job(part, space):
        assert len(space) == arrays and space.shape[1] >= len(range(rows)[part])
        return range(rows)[part]

    parts = sorted(chunks.map_chunks(job, rows, arrays), key=lambda part: part.start)
    assert [part.start for part in parts] + [rows] == [0] + [part.stop for part in parts]


@pytest.mark.parametrize("size", [5_931_641, 2**27 + 2**25, 2**28, 2**31, 2**40, 2**43, 10**15])
def test_whole_numbers_at_each_limit_keep_every_digit(size):
    x, y = np.random.default_rng(size).integers(1, 9, (2, ROWS))
    x, y = size - x, y - size
    assert list(read_and_sum(x, y)[2]) == python_sums(x, y)


@pytest.mark.parametrize("rows", [100, 300, 1000, 5000, 20_000])
@pytest.mark.parametrize("size", [2**44, 2**45, 2**46, 2**48, 10**15])
def test_fifteen_digits_are_kept_in_a_column_of_any_length(size, rows):
    x, y = np.random.default_rng(rows).integers(size // 2, size, (2, rows))
    y[::3] *= -1
    assert list(read_and_sum(x, y)[2]) == python_sums(x, y)


def test_doubles_give_the_sums_of_their_binary_values():
    x, y = np.random.default_rng(0).integers(-(2**53), 2**53, (2, ROWS))
    x[-1000:] >>= 40
    expected = python_sums(x, y)
    sums = read_and_sum(x * 2.0**-70, y * 2.0**-70)[2]
    assert list(sums.scaled(2, 70, 70)) == expected


@pytest.mark.parametrize("row", [7, -2])
def test_one_odd_value_is_noticed_on_either_thread(row):
    x = np.arange(ROWS) / 10
    x[row] = 1e9
    assert read_and_sum(x, x)[2] == exact_sums(as_column(x), as_column(x))
    for odd in 0.125, np.nan:
        x[row] = odd
        assert read_and_sum(x, x) is None


def test_several_callers_share_the_threads():
    x = np.arange(ROWS)
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda k: workings.fit(x, k * x).slope, range(6))) == [*range(6)]


LATE = f"""
import atexit, os, numpy, workings
x = numpy.arange({ROWS})
show = lambda: print(workings.fit(x, 2 * x).slope, flush=True)
show()
if hasattr(os, "fork") and not os.fork():
    assert workings.fit(x, 2 * x).slope == 2
    os._exit(0)
assert not hasattr(os, "fork") or os.wait()[1] == 0
atexit.register(show)
"""


def test_a_fit_works_after_a_fork_and_while_python_exits():
    done = subprocess.run([sys.executable, "-c", LATE], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout.split()) == (0, ["2.0", "2.0"]), done.stderr
