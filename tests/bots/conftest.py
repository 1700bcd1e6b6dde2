import dataclasses

import pytest

from tachiai_bots import migrations, service
from tachiai_shared.http.app import create_app
from tachiai_shared.settings import Settings
from tachiai_shared.storage.sql import create_engine
from tests.bots.exporting import serving_exports


@pytest.fixture
def engine(database_url):
    migrations.upgrade(database_url)
    engine = create_engine(database_url, timeout=60)
    yield engine
    engine.dispose()


@pytest.fixture
def open_api(engine, database_url, redis_url):
    """Opens the bots API with these settings. A token is its player's name: no matchmaker runs."""
    opened = []

    def open_api(authenticate=str, **settings):
        built = service.build(Settings(redis_url=redis_url, database_url=database_url, **settings))
        opened.append(built)
        wired = dataclasses.replace(built, authenticate=authenticate)
        return create_app(Settings(rate_limits=False), [wired]).test_client()

    yield open_api
    for built in opened:
        built.context.engine.dispose()


@pytest.fixture
def exports():
    with serving_exports() as served:
        yield served


@pytest.fixture
def api(open_api):
    return open_api()
