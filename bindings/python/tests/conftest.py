import json
from pathlib import Path

import pytest

VECTORS = json.loads((Path(__file__).parents[3] / "tests/algorithms.json").read_text())


@pytest.fixture
def vectors():
    return VECTORS


@pytest.fixture(params=VECTORS["cases"], ids=lambda case: case["algorithm"])
def case(request):
    return request.param
