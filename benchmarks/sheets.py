"""One whole `workings sheet` process in each format, against `python -c "import sympy"`.

    python benchmarks/sheets.py

Each figure is our best time over that of the import, so less is better. The target for PDF is 5.
"""

from __future__ import annotations

import subprocess
import sys
import tempfile
from functools import partial

from timing import best_times, compile_packages

SHEET = [sys.executable, "-m", "workings", "sheet", "--example", "stinchcombe", "--at", "35"]
CASES = {
    "terminal": [],
    "PDF, 7 plots": ["-o", "sheet.pdf"],
    "PDF, no plots": ["-o", "sheet.pdf", "--no-plots"],
    "HTML": ["-o", "sheet.html"],
    "Word": ["-o", "sheet.docx"],
}


def main() -> None:
    compile_packages()
    commands = [[sys.executable, "-c", "import sympy"], *(SHEET + rest for rest in CASES.values())]
    with tempfile.TemporaryDirectory() as folder:
        run = partial(subprocess.run, cwd=folder, check=True, capture_output=True)
        peer, *ours = best_times([partial(run, command) for command in commands], rounds=7)
    print(f"{'import sympy':<16}{peer:6.2f} s")
    for name, seconds in zip(CASES, ours, strict=True):
        print(f"{name:<16}{seconds:6.2f} s {seconds / peer:5.1f} times")


if __name__ == "__main__":
    main()
