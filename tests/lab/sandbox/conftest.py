import pytest

from tests.lab.sandbox.asking import close_processes


@pytest.fixture(autouse=True, scope="module")
def _no_process_is_left():
    yield
    close_processes()
