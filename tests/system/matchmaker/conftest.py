import os

import pytest

from tests.harness.fixtures import empty_database
from tests.harness.postgres import URL_VARIABLE
from tests.system.matchmaker.cluster import running_cluster


@pytest.fixture(scope="module")
def module_cluster(tmp_path_factory):
    """On PostgreSQL where there is one: it lets more transactions overlap than SQLite does."""
    folder = tmp_path_factory.mktemp("cluster")
    kind = "postgresql" if os.environ.get(URL_VARIABLE) else "sqlite"
    with empty_database(kind, folder) as url, running_cluster(url, folder) as cluster:
        yield cluster


@pytest.fixture
def cluster(module_cluster):
    module_cluster.empty_queues()
    return module_cluster
