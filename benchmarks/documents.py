"""Time `workings check` on a long chapter, against `python -c "import sympy"` in the same run.

The chapter's steps are all different, so that nothing is saved by remembering a verdict.
"""

import json
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from timing import best_times, compile_packages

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


def run(command: list[str]) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def main() -> None:
    compile_packages()
    with tempfile.TemporaryDirectory() as folder:
        commands = [[sys.executable, "-c", "import sympy"]]
        for steps in (300, 3000):
            path = Path(folder, f"{steps}.md")
            path.write_text(chapter(steps))
            commands.append(
                [sys.executable, "-m", "workings", "check", "--format", "json", str(path)]
            )
            print(f"{steps:5} steps:", json.loads(run(commands[-1]))["summary"])
        peer, *times = best_times([partial(run, command) for command in commands], rounds=3)
    print(f"import sympy {peer:.2f} s, 300 steps {times[0]:.2f} s, 3000 steps {times[1]:.2f} s")
    print(f"300 steps take {times[0] / peer:.1f} times the import (target: at most 5)")
    print(f"ten times the text takes {times[1] / times[0]:.1f} times as long (target: at most 12)")


if __name__ == "__main__":
    main()
