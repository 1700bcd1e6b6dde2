import gc
import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# NumPy's threads would spin in every process that imports it.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

pytest_plugins = ["tests.harness.chromium", "tests.harness.fixtures", "tests.harness.terminal"]

#: The folders whose tests start servers, browsers and commands.
LONGEST = (
    "system",
    "deploy",
    "chaos",
    "web",
    "released",
    "operating",
    "terminal",
    "cli",
    "client",
    "bots",
    "lab",
)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")

# Under nohup or in the background, the processes that tests signal would inherit an ignored
# signal. A handler that does nothing keeps it ignored here, and is not inherited.
for signum in (signal.SIGHUP, signal.SIGINT):
    if signal.getsignal(signum) is signal.SIG_IGN:
        signal.signal(signum, lambda *_: None)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Keeps the garbage collector from walking every imported module again and again."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


def pytest_collection_modifyitems(items):
    """Runs the longest tests first, so that no worker is left alone with one at the end."""

    def place(item):
        folder = item.nodeid.removeprefix("tests/").partition("/")[0]
        return LONGEST.index(folder) if folder in LONGEST else len(LONGEST)

    items.sort(key=place)


@pytest.fixture(scope="session")
def cases():
    """The folder of cases whose answers come from other projects. It is not ours to ship."""
    folder = Path(__file__).parents[1] / "shared" / "cases"
    if not folder.is_dir():
        reason = "the outside cases are not beside this checkout, in ../shared/cases"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    return folder
