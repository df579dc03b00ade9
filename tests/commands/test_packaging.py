import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = {"derivations", "numeric", "workings"}


def imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_the_dependencies_are_what_the_source_imports():
    """An import inside a function fails only when a user gets there."""
    files = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    modules = {name for path in files for name in imported(path)}
    modules -= {*sys.stdlib_module_names, *PACKAGES, "IPython"}  # which is what loads the magic
    homes = packages_distributions()
    used = {homes.get(name, [name])[0].lower().replace("_", "-") for name in modules}
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert used == {re.match(r"[\w-]+", each)[0] for each in declared}
