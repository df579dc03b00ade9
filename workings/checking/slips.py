"""The slips that authors make, each as the edits of one side's LaTeX that would undo it.

To add one, write a function that yields edits and put it in `SLIPS`, the likeliest first.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import combinations, pairwise, permutations, product

from derivations.latex.lexicon import printed_spelling
from derivations.latex.names import Written
from derivations.notations import STANDARD, Notation
from workings.checking.outline import Factor, Outline, Span, Term

Edit = list[tuple[Span, str]]  # each stretch and what replaces it
Slip = Callable[[Outline, "Habits"], Iterator[Edit]]

# In these, # stands for the author's letter for n.
_SIZES = ("#", "# - 1", "# - 2")
_LOST_FACTORS = ("#", "2", r"\sigma^2", r"\frac{1}{#}", r"\frac{1}{2}", "(# - 1)", "(# - 2)")
_LOST_TERMS = ("1", r"\frac{1}{#}", r"\sigma^2", r"\frac{\sigma^2}{#}")
_DATA = ("x", "y", "X", "Y")
_SEQUENCES = (*_DATA, "u", r"\epsilon")  # not e, whose mean of zero would mend anything
_MEAN = re.compile(r"\\(?:bar|overline)[{\s]*([xyXY])[{}^2\s]*")
_BRACKETS = ("(", "[", r"\{")
_SUMS_OF_SQUARES = ("SSE", "SST", "SSTO", "SSR", "MSE"), ("RSS", "TSS"), ("SSE", "RSS")
_SUBSCRIPTS = ("0", "1"), ("xx", "xy", "yy"), ("XX", "XY", "YY"), ("x", "y"), ("X", "Y"), ("i", "j")
_LETTERS = {"x": "y", "y": "x", "X": "Y", "Y": "X", "b": r"\beta", "e": r"\epsilon"}


class Habits:
    """How this author spells things, going by both sides of the relation."""

    def __init__(self, outlines: list[Outline], notation: Notation = STANDARD) -> None:
        source = " ".join(outline.source for outline in outlines)
        factors = [(f, outline.text(f.span)) for outline in outlines for f in outline.factors]
        self.hat = r"\widehat" if r"\widehat" in source else r"\hat"
        self.bar = r"\overline" if r"\overline" in source else r"\bar"
        self.sum = next((text for f, text in factors if f.head == r"\sum"), r"\sum")
        self.names = list(dict.fromkeys(text for f, text in factors if f.name))
        self.moments = [text for f, text in factors if f.name and f.name.base in ("E", "V", "Var")]
        typed = (name for name in self.names if name in ("n", "N"))
        self.size = next(
            typed, "N" if re.search(r"\^\{?N", source) else printed_spelling(notation, "n")
        )

    def sized(self, templates: tuple[str, ...]) -> list[str]:
        return [each.replace("#", self.size) for each in templates]


def flip_sign(side: Outline, habits: Habits) -> Iterator[Edit]:
    """Not within xᵢ − x̄: since Σ(yᵢ − ȳ) = 0, a plus there can be true by accident."""
    for terms in side.expressions:
        if not _is_deviation(side, terms):
            yield from ([_flipped(side, term)] for term in terms if side.text(term.sign))


def restore_minus(side: Outline, habits: Habits) -> Iterator[Edit]:
    for terms in side.expressions:
        if terms and not side.text(terms[0].sign) and not _is_deviation(side, terms):
            yield [_flipped(side, terms[0])]
    yield [_flipped(side, term) for term in side.expressions[0]]


def turn_difference(side: Outline, habits: Habits) -> Iterator[Edit]:
    for terms in side.expressions:
        if len(terms) == 2 and [side.text(term.sign) for term in terms] == ["", "-"]:
            first, second = (term.span for term in terms)
            yield [(first, side.text(second)), (second, side.text(first))]
        elif len(terms) > 1:
            yield [_flipped(side, term) for term in terms]
            yield [_flipped(side, term) for term in terms[1:]]


def change_accent(side: Outline, habits: Habits) -> Iterator[Edit]:
    """A bar or hat lost, added or taken for the other, once or on every such name."""
    together: dict[tuple[str, str], Edit] = {}
    for factor, name in _names(side):
        base, accents = name.base, name.accents
        if base == habits.size or (len(base) > 1 and base[0] != "\\"):
            continue
        index = factor.subscript or ("i" if base in _DATA else "")
        forms = {(r"\hat",): (habits.hat, index), (): ("", index)}
        if (base in _SEQUENCES or accents) and factor.subscript in (
            "",
            *"ijknt",
        ):  # not a new point
            forms[r"\bar",] = habits.bar, ""
        for accent, (command, subscript) in forms.items():
            if accent != accents or subscript != factor.subscript:
                change = _respelled(side, factor, base, command, subscript)
                together.setdefault((base, command), []).append(change)
                yield [change]
    yield from (edit for edit in together.values() if len(edit) > 1)


def change_power(side: Outline, habits: Habits) -> Iterator[Edit]:
    for factor in _operands(side):
        if factor.power:
            yield from ([(factor.power, power)] for power in ("", "^2", "^3", "^4"))
        elif factor.head == r"\frac":
            yield _wrapped(factor.span, r"\left(", r"\right)^2")
        else:
            yield [(_after(factor.span), "^2")]


def move_bar(side: Outline, habits: Habits) -> Iterator[Edit]:
    """The mean of the squares, with its square lost or outside the bar; or the reverse."""
    for factor in side.factors:
        if mean := _MEAN.fullmatch(side.text(factor.span)):
            yield [(factor.span, rf"\overline{{{mean[1]}^2}}")]
            yield [(factor.span, rf"{habits.bar}{{{mean[1]}}}^2")]


def change_size(side: Outline, habits: Habits) -> Iterator[Edit]:
    """n, n − 1 and n − 2 for one another."""
    for terms in side.expressions:
        texts = [side.text(term.span) for term in terms]
        if texts[:1] == [habits.size] and all(text.isdigit() for text in texts[1:]):
            span = terms[0].span[0], terms[-1].span[1]
            yield from ([(span, size)] for size in habits.sized(_SIZES))
    for factor in side.factors:
        if side.text(factor.span) == habits.size:
            yield from ([(factor.span, f"({size})")] for size in habits.sized(_SIZES[1:]))
        elif factor.head == r"\sum" and factor.power:
            yield [(factor.power, f"^{{{habits.size}}}")]
        if factor.head == r"\sum" and (start := re.search(r"= *[02]", side.text(factor.span))):
            yield [((factor.span[0] + start.end() - 1, factor.span[0] + start.end()), "1")]


def restore_sum(side: Outline, habits: Habits) -> Iterator[Edit]:
    """A sum sign lost, and put back as far in as it can go; or one too many."""
    for factor in sorted(side.factors, key=lambda factor: -factor.span[0]):
        if factor.head == r"\sum":
            yield [(factor.span, "")]
        elif factor.name or factor.inner:
            yield [(_before(factor.span), habits.sum + " ")]


def restore_count(side: Outline, habits: Habits) -> Iterator[Edit]:
    """A constant that was summed once, and not n times."""
    yield from (_multiplied(side, term, habits.size) for term in side.expressions[0])


def move_bracket(side: Outline, habits: Habits) -> Iterator[Edit]:
    """Σa + b for Σ(a + b), a/n − 2 for a/(n − 2), a − b + c for a − (b + c), Σx² for (Σx)²."""
    for terms in side.expressions:
        for place, term in enumerate(terms):
            ends, last = [later.span[1] for later in terms[place + 1 :]], term.factors[-1]
            for factor, following in pairwise(term.factors):
                if factor.head in (r"\sum", "/"):
                    yield from (_wrapped((following.span[0], end)) for end in ends)
                if factor.head == r"\sum" and last.power:
                    yield _wrapped((factor.span[0], last.power[0]), r"\left(", r"\right)")
            if side.text(term.sign) == "-":
                yield from (_wrapped((term.span[0], end)) for end in ends)
    for factor in side.factors:
        if factor.power and factor.head in _BRACKETS and factor.inner:
            inside = side.text(factor.inner[0])
            yield [((factor.span[0], factor.power[0]), inside)]


def change_factor(side: Outline, habits: Habits) -> Iterator[Edit]:
    """A factor that was lost or is too many, or a wrong whole number."""
    for term in side.terms:
        plain = (f for f in term.factors if f.name or (f.head.isdigit() and term.factors[1:]))
        yield from (_put(term, factor, "1") for factor in plain)
    for term in side.terms:
        for factor in term.factors:
            if (text := side.text(factor.span)).isdigit() and len(text) < 3:
                others = (int(text) - 1, int(text) + 1, 2 * int(text), habits.size)
                wanted = (str(other) for other in others if other not in (0, -1))
                yield from (_put(term, factor, other) for other in wanted)
    ones_first = sorted(side.terms, key=lambda term: side.text(term.span) != "1")
    for lost in habits.sized(_LOST_FACTORS):
        yield from (_multiplied(side, term, lost) for term in ones_first)
    for term in side.terms:
        if len(term.factors) > 1:
            yield from (_put(term, factor, "1") for factor in term.factors if factor.inner)


def change_name(side: Outline, habits: Habits) -> Iterator[Edit]:
    """x for y, β₀ for β₁, S_xx for S_xy, or one sum of squares for another."""
    for factor, name in _names(side):
        base, text = name.base, side.text(factor.span)
        swaps = [(base, _LETTERS[base])] if base in _LETTERS else []
        swaps += [(base, new) for names in _SUMS_OF_SQUARES if base in names for new in names]
        for old, new in swaps:
            pattern = rf"(?<![\\a-zA-Z]){old}"
            yield [(factor.span, re.sub(pattern, new.replace("\\", r"\\"), text, count=1))]
        for names in _SUBSCRIPTS:
            if factor.subscript in names:
                start, _, end = text.partition("_")
                changed = (end.replace(factor.subscript, new, 1) for new in names)
                yield from ([(factor.span, f"{start}_{each}")] for each in changed)


def turn_fraction(side: Outline, habits: Habits) -> Iterator[Edit]:
    if len(side.factors) == 1:
        yield _wrapped(side.whole, r"\frac{1}{", "}")
    for factor in side.factors:
        if factor.head == r"\frac" and len(factor.inner) == 2:
            top, bottom = factor.inner
            yield [(top, side.text(bottom)), (bottom, side.text(top))]
        elif factor.head == "/":
            yield [(factor.span, r"\cdot ")]


def restore_inverse(side: Outline, habits: Habits) -> Iterator[Edit]:
    for factor in side.factors:
        if factor.head in _BRACKETS and not factor.power:
            yield [(_after(factor.span), "^{-1}")]
        elif factor.power and "-" in side.text(factor.power):
            yield [(factor.power, "")]


def restore_bars(side: Outline, habits: Habits) -> Iterator[Edit]:
    yield _wrapped(side.whole, r"\left|", r"\right|") if len(side.factors) > 1 else []
    yield from (_wrapped(factor.span, "|", "|") for factor, _ in _names(side))


def restore_operator(side: Outline, habits: Habits) -> Iterator[Edit]:
    """A root, expectation or variance that was lost, or a root too many."""
    for span in (side.whole, *(span for factor in side.factors for span in factor.inner)):
        yield _wrapped(span, r"\sqrt{", "}")
        yield from (_wrapped(span, rf"{name}\left(", r"\right)") for name in habits.moments[:2])
    for factor in side.factors:
        if factor.head == r"\sqrt" and factor.inner:
            inside = side.text(factor.inner[0])
            yield [(factor.span, f"({inside})" if re.search("[-+]", inside) else inside)]
        elif factor.name and len(side.factors) > 1:
            yield _wrapped(factor.span, r"\sqrt{", "}")


def borrow_name(side: Outline, habits: Habits) -> Iterator[Edit]:
    """Any one name in the place of another, or lost as a factor."""
    for factor, _ in _names(side):
        yield from ([(factor.span, name)] for name in (*habits.names, habits.size, "2"))
    for term in side.terms:
        yield from (_multiplied(side, term, name) for name in habits.names)


def exchange_names(side: Outline, habits: Habits) -> Iterator[Edit]:
    """Two names that have changed places, as the ends of a weighted mean may."""
    for (first, _), (second, _) in combinations(_names(side), 2):
        yield [(first.span, side.text(second.span)), (second.span, side.text(first.span))]


def restore_term(side: Outline, habits: Habits) -> Iterator[Edit]:
    for terms, lost in product(filter(None, side.expressions), habits.sized(_LOST_TERMS)):
        start = _before(terms[0].sign)
        yield from ([(start, f"{lost} {sign} ")] for sign in "+-" if start == terms[0].sign)


def change_divisor(side: Outline, habits: Habits) -> Iterator[Edit]:
    """A variance that is divided by n in one place and by n − 1 or n − 2 in another."""
    ratios = permutations(habits.sized(_SIZES), 2)
    for term, (top, bottom) in product(side.expressions[0], ratios):
        yield _multiplied(side, term, rf"\frac{{{top}}}{{{bottom}}}")


def drop_term(side: Outline, habits: Habits) -> Iterator[Edit]:
    for terms in side.expressions:
        yield from ([((before.span[1], term.span[1]), "")] for before, term in pairwise(terms))
        if len(terms) > 1 and side.text(terms[1].sign) == "+":
            yield [((terms[0].sign[0], terms[1].span[0]), "")]


SLIPS: list[Slip] = [
    flip_sign,
    change_size,
    change_accent,
    restore_minus,
    turn_difference,
    change_power,
    move_bar,
    restore_count,
    move_bracket,
    restore_sum,
    change_name,
    change_factor,
    turn_fraction,
    restore_inverse,
    restore_bars,
    restore_operator,
    borrow_name,
    restore_term,
    change_divisor,
    drop_term,
    exchange_names,
]
MATRIX_SLIPS: list[Slip] = [
    flip_sign,
    restore_inverse,
    restore_minus,
    turn_difference,
    change_accent,
    change_power,
    change_factor,
    drop_term,
]
# The name that a formula is for may be mistyped, but it is not to be made into something else.
SUBJECT_SLIPS: list[Slip] = [change_accent, change_power, change_name, restore_bars]
# Almost any edit that weakens an inequality makes it true, and pointless.
INEQUALITY_SLIPS: list[Slip] = [restore_bars, restore_sum, drop_term]


def edited(source: str, edit: Edit) -> str:
    for (start, stop), text in sorted(edit, reverse=True):
        before, after = source[:start], source[stop:]
        source = _joined(before, _joined(text, after))
    return source


def _joined(first: str, second: str) -> str:
    """Letters that would run together into another word stay apart."""
    if first[-1:] == " " == second[:1]:
        return first + second[1:]
    runs_on = first[-1:].isalnum() and second[:1].isalpha()
    return first + " " * runs_on + second


def _names(side: Outline) -> Iterator[tuple[Factor, Written]]:
    return ((factor, factor.name) for factor in side.factors if factor.name)


def _operands(side: Outline) -> Iterator[Factor]:
    return (f for f in side.factors if f.name or f.inner or f.head.isdigit())


def _is_deviation(side: Outline, terms: list[Term]) -> bool:
    bases = [factor.name and factor.name.base for term in terms for factor in term.factors]
    signs = [side.text(term.sign) for term in terms]
    return signs == ["", "-"] and len(bases) == 2 and bool(bases[0]) and bases[0] == bases[1]


def _before(span: Span) -> Span:
    return span[0], span[0]


def _after(span: Span) -> Span:
    return span[1], span[1]


def _wrapped(span: Span, opener: str = "(", closer: str = ")") -> Edit:
    return [(_before(span), opener), (_after(span), closer)]


def _flipped(side: Outline, term: Term) -> tuple[Span, str]:
    return term.sign, "-" if side.text(term.sign) != "-" else "" if term.first else "+"


def _put(term: Term, factor: Factor, text: str) -> Edit:
    """A factor of 1 beside others is left out."""
    return [(factor.span, "" if text == "1" and len(term.factors) > 1 else text)]


def _multiplied(side: Outline, term: Term, text: str) -> Edit:
    first = term.factors[0]
    if side.text(first.span) == "1":
        return [(first.span, text)]
    if first.head.isdigit():
        return [(_after(first.span), text)] if not text.isdigit() else []
    return [(_before(first.span), text)]


def _respelled(
    side: Outline, factor: Factor, base: str, accent: str, subscript: str
) -> tuple[Span, str]:
    text = f"{accent}{{{base}}}" if accent else base
    if subscript:
        text += f"_{subscript}" if len(subscript) == 1 else f"_{{{subscript}}}"
    return factor.span, text + (side.text(factor.power) if factor.power else "")
