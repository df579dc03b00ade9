"""Time `workings check` on a long chapter, against `python -c "import sympy"` in the same run.

The chapter's steps are all different, so that nothing is saved by remembering a verdict.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# Fifteen steps of a typical section. #w is a name and #c a factor that change with each section.
SECTION = r"""
## Section #c

Let $#w_i = (x_i - \bar x)/S_{xx}$. Then $#c \sum #w_i = 0$ and $\sum #c #w_i x_i = #c$, so that

$$\begin{aligned}
#c \hat\beta_1 &= \frac{#c \sum (x_i - \bar x)(y_i - \bar y)}{\sum (x_i - \bar x)^2} \\
  &= #c \sum #w_i y_i \\
  &= #c \sum #w_i (\beta_0 + \beta_1 x_i + \epsilon_i) \\
  &= #c \beta_1 + #c \sum #w_i \epsilon_i.
\end{aligned}$$

The variance follows from the independence of the errors:

$$\begin{aligned}
\mathrm{Var}(#c \hat\beta_1) &= #c^2 \sum #w_i^2 \mathrm{Var}(y_i) \\
  &= \frac{#c^2 \sigma^2}{S_{xx}}.
\end{aligned}$$

The sums of squares add up:

$$\begin{aligned}
#c \sum (y_i - \bar y)^2 &= #c \sum (e_i + \hat y_i - \bar y)^2 \\
  &= #c \sum e_i^2 + 2 #c \sum e_i (\hat y_i - \bar y) + #c \sum (\hat y_i - \bar y)^2 \\
  &= #c \sum e_i^2 + #c \hat\beta_1^2 S_{xx}.
\end{aligned}$$

$$\frac{\partial}{\partial \beta_1} #c \sum (y_i - \beta_0 - \beta_1 x_i)^2
  = -2 #c \sum x_i (y_i - \beta_0 - \beta_1 x_i) = 0$$

In the example, $#c \times 1.25 = #p$.
"""


def chapter(steps: int) -> str:
    sections = (
        SECTION.replace("#w", "cdgkvw"[count % 6])
        .replace("#p", f"{(count + 2) * 1.25:.2f}")
        .replace("#c", f"({count + 2})")
        for count in range(steps // 15)
    )
    return "".join(sections)


def best(command: list[str], runs: int) -> tuple[float, str]:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        times.append(time.perf_counter() - start)
    return min(times), output


def main() -> None:
    peer, _ = best([sys.executable, "-c", "import sympy"], 5)
    print(f"import sympy   {peer:.2f} s")
    times = []
    with tempfile.TemporaryDirectory() as folder:
        for steps in (300, 3000):
            path = Path(folder, "chapter.md")
            path.write_text(chapter(steps))
            command = [sys.executable, "-m", "workings", "check", "--format", "json", str(path)]
            seconds, output = best(command, 3)
            counts = {verdict: n for verdict, n in json.loads(output)["summary"].items() if n}
            print(f"{steps:5} steps    {seconds:.2f} s   {counts}")
            times.append(seconds)
    print(f"300 steps take {times[0] / peer:.1f} times the import (target: at most 5)")
    print(f"ten times the text takes {times[1] / times[0]:.1f} times as long (target: at most 12)")


if __name__ == "__main__":
    main()
