"""Derivations for users: the catalogue's, those made on demand, and their own."""

from derivations import catalogue as _catalogue
from workings.deriving.board import Blackboard
from workings.deriving.shown import Derivation
from workings.notation_files import NotationName, notation_for

__all__ = ["Blackboard", "Derivation", "catalogue", "derive"]


def catalogue() -> list[str]:
    """The names of all worked derivations, in the order of a course."""
    return list(_catalogue.entries())


def derive(name: str, notation: NotationName = None) -> Derivation:
    """A derivation from the catalogue, with every step proved for all n.

    >>> print(derive("anova", notation="kutner").steps[-1].text)
    Σ(Ŷᵢ − Ȳ)² + Σeᵢ² = SSR + SSE
    """
    return Derivation(_catalogue.build(name), notation_for(notation))
