import pytest

import workings
from workings.tables import example


@pytest.fixture(scope="session")
def stinchcombe():
    return workings.fit(example("stinchcombe"))
