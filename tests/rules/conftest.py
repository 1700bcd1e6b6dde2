import pytest

from tachiai_rules.service import build
from tachiai_shared.http.app import create_app
from tachiai_shared.settings import Settings


@pytest.fixture(scope="session")
def rules_api():
    settings = Settings(rate_limits=False)
    return create_app(settings, [build(settings)]).test_client()
