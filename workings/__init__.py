"""Derive, prove and check the algebra of linear regression, and write worked solutions."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from derivations.errors import WorkingsError

if TYPE_CHECKING:
    from workings.checking import check
    from workings.deriving import Blackboard, catalogue, derive
    from workings.deriving.explaining import explain
    from workings.deriving.minimizing import minimize
    from workings.documents import check_file
    from workings.fitting import fit, fit_summary
    from workings.sheets import sheet

# Each name's module loads on first use, so that `workings --help` needs neither SymPy nor NumPy.
_HOMES = {
    "catalogue": "workings.deriving",
    "derive": "workings.deriving",
    "explain": "workings.deriving.explaining",
    "minimize": "workings.deriving.minimizing",
    "Blackboard": "workings.deriving",
    "check": "workings.checking",
    "check_file": "workings.documents",
    "fit": "workings.fitting",
    "fit_summary": "workings.fitting",
    "sheet": "workings.sheets",
    "load_ipython_extension": "workings.checking.magic",
}

__all__ = [
    "Blackboard",
    "WorkingsError",
    "catalogue",
    "check",
    "check_file",
    "derive",
    "explain",
    "fit",
    "fit_summary",
    "minimize",
    "sheet",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'workings' has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(_HOMES[name]), name)
    return value


def __dir__() -> list[str]:
    return __all__
