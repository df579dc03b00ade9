import pytest

from derivations import catalogue


@pytest.fixture(params=list(catalogue.entries()))
def name(request):
    """Each entry of the catalogue in turn."""
    return request.param
