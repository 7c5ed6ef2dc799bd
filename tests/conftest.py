import pytest
from hypothesis import HealthCheck, settings

from tests.support import NETWORKS, load, random_model

settings.register_profile(
    "quick", max_examples=40, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(params=NETWORKS)
def any_model(request):
    return random_model(request.param)


@pytest.fixture
def en_fr():
    return load("en-fr")
