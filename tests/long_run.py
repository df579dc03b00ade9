"""The long runs: generated claims against both judges, and fuzzing of the three readers.

    python -m tests.long_run                  all four, at full length
    python -m tests.long_run latex --minutes 1 --seed 5000

Each fault is printed with its seed. Keep a fault that it finds as a quick test.
"""

import argparse
import random
import re
import signal
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from itertools import count
from pathlib import Path

import workings
from tests.core import generators, test_judges, test_verdicts

HANG_SECONDS = 20
CLAIMS = 100_000
ROWS = [
    row.split(" ;; ")
    for table in (test_verdicts.PROVED, test_verdicts.REFUTED, test_verdicts.UNDECIDED)
    for row in table.strip().splitlines()
]
PIECES = re.compile(r"\\[a-zA-Z]+|.", re.DOTALL)
LATEX = [*{piece: 0 for row in ROWS for piece in PIECES.findall("".join(row))}, *"&%#$~²é\0−\n"]
LATEX += [r"\\", r"\text{", r"\underbrace", r"\sim", "10^{99}", "0.5", r"\quad", r"\|"]
MARKUP = ["$", "$$", "\n\n", "```", "<!--", "-->", "%", r"\[", r"\]", "# ", "<p>", "</p>", "&"]
MARKUP += [r"\begin{align}", r"\end{align}", r"\newcommand{\a}[1]{#1\a}", r"\a", r"\input{x}"]
CELLS = [*',;\t|" \n\n.-eE0123456789', "NA", "Total", "\r\n", "1e999", "−", "\ufeff", "x", "\0"]


def mutated(rng, text, spare, changes):
    pieces = PIECES.findall(text) or [""]
    for _ in range(rng.randint(0, changes)):
        start = rng.randrange(len(pieces))
        stop = start + rng.choice([0, 1, 1, 1, 3])
        new = rng.choice([[], [rng.choice(spare)], [rng.choice(spare)], pieces[start:stop] * 2])
        pieces[start:stop] = new or [""]
    return "".join(pieces)


def judges(rng, folder):
    """Gives the number of claims that it put to the judges."""
    kind = rng.choice(generators.KINDS)
    test, arguments, claims = rng.choice(
        [
            *[(test_judges.test_a_slip_is_never_both_proved_and_refuted, [kind], 1)] * 6,
            (test_judges.test_a_sign_is_never_both_proved_and_refuted, [kind], 4),
            (test_judges.test_a_normal_form_has_the_value_of_its_formula, [kind], 1),
            (test_judges.test_an_equal_rewrite_is_proved, [rng.choice(["algebra", "moment"])], 1),
            (test_judges.test_matrices_are_never_both_proved_and_refuted, [], 6),
            (test_judges.test_a_near_miss_is_never_both_proved_and_refuted, [], 6),
            (test_judges.test_printed_latex_reads_back, [kind], 0),
        ]
    )
    test.hypothesis.inner_test(*arguments, rng)
    return claims


def latex(rng, folder):
    claim, *given = (mutated(rng, part, LATEX, 3) for part in rng.choice(ROWS))
    folder.joinpath("input").write_text(repr((claim, given)))
    str(workings.check(claim, given))
    return 1


def documents(rng, folder):
    suffix = rng.choice([".md", ".tex", ".txt", ".Rmd", ".md", ".tex", ".html"])
    formulas = (part for row in rng.choices(ROWS, k=3) for part in reversed(row))
    frames = ["Let ${}$ here.", "$$ {} $$", r"\[ {} \]", "\\begin{{align}}\n{}\n\\end{{align}}"]
    text = "\n\n".join(rng.choice(frames).format(formula) for formula in formulas)
    path = folder / f"input{suffix}"
    path.write_text(mutated(rng, text, LATEX + MARKUP * 6, 8), encoding="utf-8")
    with suppress(workings.WorkingsError):
        str(workings.check_file(path))
    return 1


def tables(rng, folder):
    separator = rng.choice(",;\t ")
    rows = [("x", "y"), *((rng.randint(-9, 99), round(rng.gauss(5, 9), 2)) for _ in range(6))]
    text = "\n".join(separator.join(map(str, row)) for row in rows)
    path = folder / f"input{rng.choice(['.csv'] * 12 + ['.txt', '.xlsx', '.ods', '.dta', '.sav'])}"
    encoding = rng.choice(["utf-8", "utf-8", "utf-16", "cp1252"])
    path.write_bytes(mutated(rng, text, CELLS, 6).encode(encoding, "replace"))
    with suppress(workings.WorkingsError):
        str(workings.fit("x", "y", data=path))
    return 1


def hang(*_):
    raise TimeoutError(f"one case took {HANG_SECONDS} s of processor time")


def run(job, minutes, seed):
    cases = faults = 0
    deadline = time.process_time() + 60 * (minutes or 10)
    with tempfile.TemporaryDirectory() as name:
        for each in count(seed):
            if cases >= CLAIMS if job is judges and not minutes else time.process_time() > deadline:
                break
            signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
            try:
                cases += job(random.Random(each), Path(name))
            except Exception:
                faults += 1
                inputs = sorted(Path(name).iterdir(), key=lambda path: path.stat().st_mtime)[-1:]
                print(job.__name__, "seed", each, *(path.read_bytes() for path in inputs))
                print(traceback.format_exc(limit=-4), flush=True)
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    print(f"{job.__name__}: {cases:,} cases, {faults} faults", flush=True)
    return faults


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (judges, latex, documents, tables)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", nargs="?", choices=jobs)
    parser.add_argument("--minutes", type=float, help="of processor time")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    signal.signal(signal.SIGVTALRM, hang)
    chosen = [jobs[options.job]] if options.job else jobs.values()
    sys.exit(min(1, sum(run(job, options.minutes, options.seed) for job in chosen)))
