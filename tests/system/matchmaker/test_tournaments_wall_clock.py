"""A club night on a real matchmaker, whose wall clock is set wrong meanwhile."""

from datetime import UTC, datetime, timedelta

import pytest

from tachiai_matchmaker.stores.sql import migrations
from tests.harness.parts import Serve
from tests.harness.waiting import wait_until
from tests.harness.wall_clock import WallClock
from tests.matchmaker.driving import Visitor, advance
from tests.system.matchmaker.cluster import client_of

DAY = 86_400


@pytest.mark.slow
def test_breaks_end_and_nothing_is_cancelled_or_started_by_a_wrong_clock(
    redis_server, tmp_path, monkeypatch
):
    clock, database_url = WallClock(tmp_path), f"sqlite:///{tmp_path / 'tachiai.db'}"
    migrations.upgrade(database_url)
    monkeypatch.setenv("LD_PRELOAD", str(clock.library))
    stores = {"redis_url": redis_server.url, "database_url": database_url}
    with Serve("matchmaker", tmp_path, **stores) as process, client_of(process) as http:
        ada, bob = Visitor(http).sign_up(), Visitor(http).sign_up()

        def create(**terms):
            asked = {"name": "Club", "game": "sumo", "system": "swiss", "entrants": [ada.name]}
            path = f"/v1/tournaments/{ada.post('/v1/tournaments', asked | terms)['id']}"
            bob.post(f"{path}/join")
            return path

        def live():
            return ada.get(night)["pairings"][0]["live"]

        hour = (datetime.now(UTC) + timedelta(hours=1)).isoformat()
        night, *waiting = create(rounds=3), create(), create(starts_at=hour, repeat="daily")
        ada.post(f"{night}/start")
        for error in (100 * DAY, -3600):
            ada.resign(wait_until(live, "a round to start")[0])
            wait_until(lambda: ada.get(night)["delay"], "the break")
            clock.set(error)
            said = ada.send("POST", "/v1/me/tokens", {}).json()["created_at"]
            assert (
                abs((datetime.fromisoformat(said) - datetime.now(UTC)).total_seconds() - error) < 60
            )
            advance(redis_server.client, 10)
            wait_until(live, "the next round")
            found = [ada.get(path) for path in waiting]
            assert [(it["status"], it["delay"]) for it in found] == [("open", None)] * 2
