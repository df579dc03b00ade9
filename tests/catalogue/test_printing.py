"""Every entry prints in every notation, and means there what it means in the catalogue."""

import re

import pytest

import workings
from derivations import catalogue
from derivations.derivation import Calculation, Given
from derivations.matrices.reading import in_matrix_form
from derivations.notations import NOTATIONS, STANDARD
from derivations.printing import to_latex
from derivations.scope import Scope
from derivations.tree import Sym, walk

every_notation = pytest.mark.parametrize("notation", NOTATIONS)


@every_notation
def test_it_prints(name, notation):
    derivation = workings.derive(name, notation)
    text = derivation.to_text(width=1000)
    assert text.startswith(derivation.title)
    assert all(step.reason in text for step in derivation.steps)
    keys = "|".join(key for key in STANDARD.own if "_" in key)
    assert not re.search(rf"[\\$#]|{keys}", text)


@every_notation
def test_every_line_reads_back_as_the_same_tree(name, notation):
    scope = Scope.of(NOTATIONS[notation])
    if catalogue.build(name).results[0].context.matrices:
        scope = in_matrix_form(scope)
    for part in catalogue.build(name).parts:
        relations = [step.relation for step in part.steps] if isinstance(part, Calculation) else []
        if isinstance(part, Given):
            relations = [part.relation]
            scope = scope.given(to_latex(part.relation, scope.notation))
        for relation in relations:
            latex = to_latex(relation, scope.notation)
            assert scope.relation(latex) == relation, latex


@every_notation
def test_no_two_names_of_an_entry_print_alike(name, notation):
    sides = (step.relation.difference for step in catalogue.build(name).steps)
    names = {node for side in sides for node in walk(side) if isinstance(node, Sym)}
    assert len({to_latex(each, NOTATIONS[notation]) for each in names}) == len(names)
