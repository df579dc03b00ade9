"""The course runs, and what it stores is what it prints today."""

from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))


def typeset(notebook):
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", ()))
    return [text for output in outputs if (text := output.get("data", {}).get("text/markdown"))]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_it_runs_and_its_stored_mathematics_is_current(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    stored = typeset(notebook)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    assert stored
    assert typeset(notebook) == stored, f"run jupyter execute --inplace {path}"


def test_the_first_typesets_the_five_derivations():
    shown = "".join(typeset(nbformat.read(NOTEBOOKS[0], as_version=4)))
    for title in ("normal equations", "intercept", "slope", "analysis of variance"):
        assert f"The {title}" in shown
    assert "F = t^2" in shown.replace("&", "")
