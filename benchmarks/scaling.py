"""Every command and public function, on a usual input and on one ten times its size.

    python benchmarks/scaling.py [WORD]...

With words, only the rows that contain one of them are run. Times are CPU time, that of child
processes included. "growth" is the larger input's time over the usual one's. The last two columns
are our time over the peer's at each size, so less is better. Where no other tool does the job,
the peer is `python -c "import sympy"`.
"""

from __future__ import annotations

import logging
import random
import re
import resource
import shlex
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from contextlib import chdir
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import Any

import math_verify
import numpy as np
import pandas
import statsmodels.api as sm
from documents import chapter
from scipy.stats import linregress
from timing import compile_packages

import workings
from workings import exercises
from workings.exercises.questions import USUAL
from workings.reasons import ALGEBRA

ROUNDS = 3
IMPORT = "python -c 'import sympy'"
OLS_SCRIPT = (
    'python -c "import pandas, statsmodels.formula.api as sm; '
    "print(sm.ols('y ~ x', pandas.read_csv('data.csv')).fit().summary())\""
)
TOOLS = {
    **{name: getattr(workings, name) for name in workings.__all__},
    "ALGEBRA": ALGEBRA,
    "exercises": exercises,
    "linregress": linregress,
    "math_verify": math_verify,
    "pandas": pandas,
    "sm": sm,
}
PEERS = ("import sympy", "math_verify", "linregress")  # any other is statsmodels

# Each function below makes an input of some size: files in the current folder, and the names that
# the statements use. Inputs differ at each call, since tools remember what they have seen.
Names = dict[str, Any]
_random = random.Random(0)
_entries = cycle(workings.catalogue())
_sections = re.split("(?=\n## )", chapter(15_000))[1:]  # of 15 steps each


def entries(size: int) -> Names:
    return {"names": list(islice(_entries, size))}


def terms(size: int) -> Names:
    shifts = _random.sample(range(2, 10**4), size)
    left = " + ".join(rf"\sum_{{i=1}}^n (x_i + {k})^2" for k in shifts)
    right = rf"{size} \sum_{{i=1}}^n x_i^2 + {2 * sum(shifts)} \sum_{{i=1}}^n x_i"
    right += f" + {sum(k * k for k in shifts)} n"
    criterion = " + ".join(rf"\sum (y_i - a - b x_i - {k})^2" for k in shifts)
    return {"left": left, "right": right, "claim": f"{left} = {right}", "criterion": criterion}


def steps(size: int) -> Names:
    Path("notes.md").write_text("".join(_random.sample(_sections, size // 15)))
    shifts = _random.sample(range(2, 10**4), size)
    return {"lines": [f"= (a + {k})^2 - {2 * k} a - {k * k}" for k in shifts]}


def rows(size: int) -> Names:
    x, noise = np.random.default_rng(_random.getrandbits(32)).normal(50, 10, (2, size)).round(1)
    y = (x / 2 + noise).round(1)
    pandas.DataFrame({"x": x, "y": y}).to_csv("data.csv", index=False)
    ols = sm.OLS(y, sm.add_constant(x)).fit()
    summary = {"n": size, "mean_x": x[0], "mean_y": y[0], "var_x": 3.7, "var_y": 99.8, "r": 0.4}
    return {"x": x, "y": y, "line": workings.fit(x, y), "ols": ols, "summary": summary}


def students(size: int) -> Names:
    """A class in which one answer in five is a guess."""
    drawn = exercises.draw(exercises.numbered(size), _random.getrandbits(32))
    class_set = exercises.ClassSet(drawn, USUAL)
    Path("key.json").write_text(class_set.to_json())
    table = [["student", *USUAL]]
    for exercise in drawn:
        right = [mark.right for mark in exercises.mark_exercise(class_set, exercise, {})]
        typed = [f"{float(value) * _random.choice([1, 1, 1, 1, 1.3]):.3f}" for value in right]
        table.append([exercise.student.id, *typed])
    Path("answers.csv").write_text("\n".join(map(",".join, table)))
    return {"size": size, "class_set": class_set}


# (the input, its usual size): {our command or statement: the peer's}
CASES: dict[tuple[Callable[[int], Names], int], dict[str, str]] = {
    (entries, 1): {
        "workings --help": IMPORT,
        "workings derive {names[0]}": IMPORT,  # one entry at either size
        "catalogue()": IMPORT,
        "[str(derive(name)) for name in names]": IMPORT,
        "[derive(name).to_latex() for name in names]": IMPORT,
        "[derive(name).to_markdown() for name in names]": IMPORT,
        "[derive(name).result for name in names]": IMPORT,
    },
    (terms, 1): {
        "workings check --claim '{claim}'": IMPORT,
        "workings explain '{claim}'": IMPORT,
        "workings minimize '{criterion}' --over a,b": IMPORT,
        "check(claim).verdict": (
            "math_verify.verify(math_verify.parse(f'${left}$'), math_verify.parse(f'${right}$'))"
        ),
        "check(claim + ' - n').steps[0].suggestion": IMPORT,
        "explain(claim).steps": IMPORT,
        "minimize(criterion, over=['a', 'b']).solution": IMPORT,
    },
    (steps, 60): {
        "workings check notes.md": IMPORT,
        "workings check notes.md -o report.html": IMPORT,
        "check_file('notes.md').verdict": IMPORT,
        "b = Blackboard('a'); b.start('a^2'); [b.step(s, ALGEBRA) for s in lines]": IMPORT,
    },
    (rows, 1000): {
        "workings fit data.csv -x x -y y": OLS_SCRIPT,
        "fit(x, y).slope_p": "linregress(x, y)",
        "fit('x', 'y', data='data.csv').slope_p": (
            "linregress(*pandas.read_csv('data.csv').to_numpy().T)"
        ),
        "fit(x, y, intercept=False).slope_p": "sm.OLS(y, x).fit().pvalues",
        "fit_summary(**summary).slope_p": IMPORT,
        "str(line)": "str(ols.summary())",
        "line.exact.slope_se": IMPORT,
        r"line.evaluate(r'\sum e_i^2 / (n - 2)')": IMPORT,
        r"line.evaluate(r'\sum |e_i|')": IMPORT,
        "line.test(slope=1).p": "ols.t_test('x1 = 1').pvalue",
        "tuple(line.interval('slope'))": "ols.conf_int()",
        "tuple(line.predict(35).prediction_interval)": "ols.get_prediction([1, 35]).conf_int(True)",
        "line.predict(x)": "ols.predict(sm.add_constant(x))",
        "line.plot().savefig('plot.png')": "sm.graphics.plot_fit(ols, 1).savefig('plot.png')",
    },
    (rows, 30): {
        "workings sheet data.csv -x x -y y --at 35": IMPORT,
        "workings sheet data.csv -x x -y y --at 35 -o sheet.pdf": IMPORT,
        "workings sheet data.csv -x x -y y --at 35 -o sheet.docx": IMPORT,
        "str(sheet(line, at=35))": IMPORT,
        **{
            f"sheet(line, at=35).save('sheet.{kind}')": IMPORT
            for kind in ("pdf", "html", "docx", "tex", "md")
        },
    },
    (students, 10): {
        "workings exercises --count {size} --seed 1 -o set": IMPORT,
        "workings mark key.json answers.csv": IMPORT,
        "workings mark key.json answers.csv -o marked": IMPORT,
        "exercises.draw(exercises.numbered(size), 1)": IMPORT,
        "exercises.write_set(class_set, 'set', 'docx')": IMPORT,
        "exercises.mark('key.json', 'answers.csv')": IMPORT,
    },
}


def cpu_time() -> float:
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def seconds(statement: str, names: Names) -> float:
    program, _, arguments = statement.partition(" ")
    if program not in ("python", "workings"):
        return timeit.timeit(statement, timer=cpu_time, number=1, globals=TOOLS | names)
    module = ["-m", "workings"] if program == "workings" else []
    command = [sys.executable, *module, *shlex.split(arguments.format(**names))]
    start = cpu_time()
    subprocess.run(command, check=True, capture_output=True)
    return cpu_time() - start


def typical(statement: str, make: Callable[[int], Names], size: int) -> float:
    """The median of some rounds, which passes over a first one that has modules to load."""
    times = []
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            times.append(seconds(statement, make(size)))
    return median(times)


def main(words: list[str]) -> None:
    logging.disable()
    compile_packages()
    for (make, size), cases in CASES.items():
        heading = f"{size} and {10 * size} {make.__name__}"
        print(f"\n{heading:<58}{'ms':>9}{'growth':>8}  {'peer':<12}{'usual':>7}{'larger':>8}")
        for ours, peer in cases.items():
            if words and not any(word in ours for word in words):
                continue
            usual, larger = (typical(ours, make, each) for each in (size, 10 * size))
            # The peer is timed again for each row, as the computer's load may have changed.
            peer_usual = typical(peer, make, size)
            peer_larger = peer_usual if peer == IMPORT else typical(peer, make, 10 * size)
            name = next((name for name in PEERS if name in peer), "statsmodels")
            print(
                f"{ours[:57]:<58}{usual * 1000:9.1f}{larger / usual:8.1f}  {name:<12}"
                f"{usual / peer_usual:7.2f}{larger / peer_larger:8.2f}",
                flush=True,
            )


if __name__ == "__main__":
    main(sys.argv[1:])
