import time
from contextlib import closing

import pytest
from redis import Redis

from tachiai_matchmaker.stores.redis.scripts import key
from tachiai_matchmaker.stores.redis.service_time import LONGEST_STEP
from tests.harness.http_player import HttpPlayer
from tests.harness.parts import run_tachiai
from tests.harness.up import Up
from tests.harness.waiting import wait_until

pytestmark = pytest.mark.slow

SOURCE = (
    "def choose(view, legal_actions, context):\n    print('hush')\n    raise KeyError('hush')\n"
)


def test_a_backup_has_source_and_a_waiting_check_goes_on_after_a_restore(tmp_path):
    folders = before, after = tmp_path / "before", tmp_path / "after"
    for folder in folders:
        folder.mkdir()
    upload = {"name": "mybot", "games": ["sumo"], "language": "python", "source": SOURCE}
    with Up(before) as up:
        owner = HttpPlayer(up.url)
        up.part("hosted-worker").suspend()
        path = f"/v1/programs/{owner.post('/v1/programs', **upload)['id']}"
        with closing(Redis.from_url(up.redis_url)) as redis:
            wait_until(lambda: redis.exists(key("time")), "service time to begin")
        assert up.admin("backup", tmp_path / "backup.gz").returncode == 0
        assert owner.get(path)["status"] == "checking"
        up.part("hosted-worker").resume()
    outage_from = time.monotonic()
    restored = run_tachiai("admin", "restore", tmp_path / "backup.gz", "--data", after / "data")
    assert restored.returncode == 0
    # After a shorter gap the server would wait a minute for the check that it had sent.
    wait_until(lambda: time.monotonic() > outage_from + LONGEST_STEP / 1000, "an outage")
    with Up(after) as up:
        owner.http.base_url = up.url
        assert owner.get(f"{path}/source")["files"] == {"main.py": SOURCE}
        assert "hush" in wait_until(lambda: owner.get(path, wait=5)["error"], "the verdict")
        assert "hush" not in str(up.logs())
