"""A fit with its standard errors and p-value, against scipy and statsmodels in the same run.

    python benchmarks/fitting.py [--quick] [arrays] [command]

Each figure is the peer's best time over ours, so more is better. `--quick` leaves out 1e7 rows.
"""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import time
from functools import partial

from timing import best_times, compile_packages

SCRIPT = """
import sys, pandas, statsmodels.api as sm
table = pandas.read_csv(sys.argv[1])
print(sm.OLS(table["y"], sm.add_constant(table["x"])).fit().summary())
"""

WRITE_CSV = """
import sys, numpy, pandas
path, rows, places = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
x, noise = numpy.random.default_rng(0).normal(50, 10, (2, rows))
pandas.DataFrame({"x": x, "y": x / 2 + noise}).round(places).to_csv(path, index=False)
"""


def arrays(sizes: list[int]) -> None:
    import numpy as np
    import statsmodels.api as sm
    from scipy.stats import linregress

    import workings

    def ours(x: np.ndarray, y: np.ndarray) -> object:
        fit = workings.fit(x, y)
        return fit.slope, fit.intercept, fit.slope_se, fit.intercept_se, fit.slope_p

    def ols(x: np.ndarray, y: np.ndarray) -> object:
        fit = sm.OLS(y, sm.add_constant(x)).fit()
        return fit.params, fit.bse, fit.pvalues

    print(f"{'rows':>10}  {'values':<16}{'ours, ms':>10}{'scipy':>8}{'statsmodels':>13}")
    for rows in sizes:
        x, noise = np.random.default_rng(0).normal(0, 100, (2, rows))
        y = x / 2 + noise
        kinds = {
            "whole numbers": (x.astype(int), y.astype(int)),
            "2 decimals": (x.round(2), y.round(2)),
            "6 decimals": (x.round(6), y.round(6)),
            "9 decimals": (x.round(9), y.round(9)),
            "12 decimals": (x.round(12), y.round(12)),
            "doubles": (x, y),
        }
        for kind, pair in kinds.items():
            rounds = 2000 if rows < 10**5 else 60 if rows < 10**7 else 10
            mine, scipy = best_times([partial(f, *pair) for f in (ours, linregress)], rounds)
            (slow,) = best_times([partial(ols, *pair)], rounds // 5)
            print(f"{rows:>10,}  {kind:<16}", end="")
            print(f"{mine * 1e3:>10.3f}{scipy / mine:>8.2f}{slow / mine:>13.1f}")


def process(*arguments: str) -> tuple[float, int]:
    """Seconds, and peak memory in the system's unit."""
    start = time.perf_counter()
    child = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{arguments} failed")
    return time.perf_counter() - start, usage.ru_maxrss


def command() -> None:
    compile_packages()
    print(f"{'rows':>10}  {'CSV':<16}{'ours, s':>10}{'time':>8}{'memory':>13}")
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/data.csv"
        for rows, places in (30, 2), (10**6, 2), (10**6, 20):
            process("-c", WRITE_CSV, path, str(rows), str(places))
            commands = ("-m", "workings", "fit", path, "-x", "x", "-y", "y"), ("-c", SCRIPT, path)
            runs = [[process(*each) for each in commands] for _ in range(4)]
            (mine, my_memory), (peer, memory) = map(min, zip(*runs, strict=True))
            kind = "2 decimals" if places == 2 else "17 digits"
            print(f"{rows:>10,}  {kind:<16}", end="")
            print(f"{mine:>10.2f}{peer / mine:>8.2f}{memory / my_memory:>13.2f}")


if __name__ == "__main__":
    # The command goes first: a child's peak memory starts from its parent's.
    if "arrays" not in sys.argv:
        command()
    if "command" not in sys.argv:
        arrays([10, 1000, 10**6] + [10**7] * ("--quick" not in sys.argv))
