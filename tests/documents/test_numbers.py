"""Printed results with units, and values that are put into a formula."""

import pytest

from workings.documents import check_text

SUMS = r"$n = 9$, $SSE = 40.5 - 12.2 = 28.3$, $S_{xx} = 62.0$. ¶ # Later ¶ "
POINT = r"$\bar x = 14$, $x_0 = 18$, $S_{xx} = 62.0$. "
DISTANCE = r"$$(x_0 - \bar x)^2/S_{xx} = "


def last(text):
    return check_text(text.replace(" ¶ ", "\n\n")).steps[-1]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"$$7.2/1.70 = 4.24 \text{ g/L}$$", "consistent"),
        (r"$$7.2/1.70 = 4.42 \text{ g/L}$$", "refuted"),
        (r"$$7.2/1.70 = 42.4\,\mathrm{kg\,s^{-1}}$$", "refuted"),
        (r"$$7.2 - 1.7 = \$8.9$$", "refuted"),
        (r"$$33/40 = 82.5\%$$", "proved"),
        (r"$$33/40 = 28.5\%$$", "refuted"),
        (r"$$7.5 - 2.1 = 5.4\%$$", "proved"),
        (r"$$3 \times 4.1 = 2\,\mathrm{MSE}$$", "noted"),
        # The units may have been changed on the way.
        (r"$$7.2/1.70 = 4240 \text{ µg/L}$$", "undecided"),
        (r"$$7.2/1.70 = 42.4 \text{ mm}$$", "undecided"),
        (r"$$3.5 \times 2 = 17.8 \text{ cm}$$", "undecided"),
        (r"That is $30/4 = 27$ km per hour.", "undecided"),
        (r"That is $30/4 = 27$.", "refuted"),
        # Digits are dropped, or the root is the negative one.
        (r"$$\sqrt{7} = 2.645$$", "undecided"),
        (r"$$\sqrt{7} = 2.644$$", "refuted"),
        (r"$$\sqrt{0.64} = -0.8$$", "undecided"),
        # Values from further back count only with a sign that they are still meant.
        (SUMS + r"$$SSE/(n - 2) = 28.3/7$$", "consistent"),
        (SUMS + r"$$SSE/(n - 2) = 28.3/8$$", "refuted"),
        (SUMS + r"With ten plots, $$SSE/(n - 2) = 28.3/8$$", "noted"),
        (SUMS + r"$$SSE/(n - 2) = 31.9/8$$", "noted"),
        (SUMS + r"$$SSE/S_{xx} = 0.465$$", "refuted"),
        (r"$SSE = 28.3$, $SST = 90.0$. On the log scale, $$SSE/SST = 0.12$$", "noted"),
        (r"$SSE = 28.3$, $SST = 90.0$, so $$SSE/SST = 0.12$$", "refuted"),
        (POINT + DISTANCE + "4/62.0$$", "refuted"),
        (POINT + "At 16 weeks, " + DISTANCE + "4/62.0$$", "noted"),
    ],
)
def test_last_verdict(text, expected):
    assert last(text).verdict == expected


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        (r"7.2/1.70 = 4.42 \text{ g/L}", r"7.2/1.70 = 4.24 \text{ g/L}"),
        (r"33/40 = 28.5\%", r"33/40 = 82.5\%"),
    ],
)
def test_a_repair_keeps_the_unit(wrong, right):
    assert last(f"$${wrong}$$").suggestion == right


def test_the_formula_that_was_used_is_named():
    assert last(SUMS + r"$$SSE/(n - 2) = 28.3/8$$").note.endswith("`SSE/(n - 1)`")
