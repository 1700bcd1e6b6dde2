import pytest

from tachiai_shared.http import allowance, budget
from tests.matchmaker.programs.worker import Worker
from tests.matchmaker.tournaments.conftest import hall  # noqa: F401


@pytest.fixture
def worker(server, monkeypatch):
    """The sandbox's allowance is new, and is repaid only as `worker.seconds` grows."""
    worker = Worker(server)
    sandbox = allowance.TimeAllowance(*budget.SANDBOX, lambda: worker.seconds, budget.OWN_SANDBOX)
    monkeypatch.setattr(server.context.budget, "sandbox", sandbox)
    return worker
