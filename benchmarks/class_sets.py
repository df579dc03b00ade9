"""A class set against one solution sheet, each as a whole process in the same run.

    python benchmarks/class_sets.py [STUDENTS]

The target is at most 30 sheets' time for 200 students in PDF.
"""

import subprocess
import sys
import tempfile
import time

from timing import compile_packages

CASES = {"PDF": [], "PDF, all questions": ["--questions=all"], "Word": ["--to=docx"]}


def seconds(*arguments: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "workings", *arguments], check=True, capture_output=True)
    return time.perf_counter() - start


def main(students: int) -> None:
    compile_packages()
    with tempfile.TemporaryDirectory() as folder:
        one = ["sheet", "--example=stinchcombe", "--at=35", "-o", f"{folder}/sheet.pdf"]
        sheet = min(seconds(*one) for _ in range(3))
        print(f"{'one PDF sheet':<36}{sheet:6.1f} s")
        for name, options in CASES.items():
            made = seconds(
                "exercises", f"--count={students}", "--seed=1", "-o", f"{folder}/{name}", *options
            )
            print(f"{f'{students} students, {name}':<36}{made:6.1f} s {made / sheet:6.1f} sheets")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
