"""An upgrade from each release as it installs, on Redis and PostgreSQL, and the way back."""

import subprocess
import time
from contextlib import ExitStack, contextmanager

import pytest
from psycopg import sql

from tests.harness.http_player import HttpPlayer
from tests.harness.parts import SECRET, TACHIAI, Serve, Worker, environment
from tests.harness.ports import free_port
from tests.harness.postgres import connect
from tests.harness.waiting import PATIENCE, wait_until
from tests.released.installing import install_release
from tests.released.kept import FIRST, RELEASES, differences, play_out

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]

GAMES = ("face-to-face", "sumo")
#: The least seconds for which nothing serves.
DOWNTIME = 6


class Install:
    """One release's commands. All serve at the same address, so the players need not move."""

    def __init__(self, program, folder, port, **stores):
        self.program, self.folder, self.port = program, folder, port
        self.url = f"http://127.0.0.1:{port}"
        self.settings = {"rate_limits": "off", "matchmaker_url": self.url, **stores}

    def attempt(self, *arguments):
        return subprocess.run(
            [*self.program, *map(str, arguments)],
            env=environment(secret=SECRET, **self.settings),
            capture_output=True,
            text=True,
            timeout=PATIENCE,
            check=False,
        )

    def run(self, *arguments):
        done = self.attempt(*arguments)
        assert done.returncode == 0, done.stderr

    @contextmanager
    def serving(self, *, house_bots=False):
        options = {"program": self.program, **self.settings}
        parts = [Serve("matchmaker", self.folder, port=self.port, **options)]
        parts += [Worker("live", self.folder, **options)] if house_bots else []
        with ExitStack() as stack:
            for part in parts:
                stack.callback(part.close)
                part.start(wait=False)
            for part in parts:
                part.wait_ready()
            yield parts[0]
            for part in parts:
                part.stop()


def contents(redis_client, database_url):
    """Returns Redis's keys with what they hold, and every table's rows."""
    names = redis_client.keys()
    with connect(database_url) as connection:
        tables = connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        query = sql.SQL("SELECT whole::text FROM {} AS whole ORDER BY 1")
        rows = {
            name: connection.execute(query.format(sql.Identifier(name))).fetchall()
            for (name,) in tables.fetchall()
        }
    return {name: redis_client.dump(name) for name in names}, rows


def begin_rated_match(players, game):
    tickets = [player.post("/v1/tickets", game=game, bot_after=None) for player in players]
    id = wait_until(lambda: players[0].get(f"/v1/tickets/{tickets[0]['id']}", wait=5)["match"])
    for player in players * 3:
        if (match := player.get(f"/v1/matches/{id}"))["legal_actions"]:
            player.act(match)
    return id


def rated_games(player):
    wait_until(lambda: "tachiai_unsettled_matches 0.0" in player.send("GET", "/metrics").text)
    return [player.get("/v1/me")["ratings"][game]["games"] for game in GAMES]


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_an_upgrade_loses_nothing_and_its_backup_leads_back(
    release, redis_server, postgres_server, tmp_path
):
    stores = {"redis_url": redis_server.tcp_url, "database_url": postgres_server.url}
    released, port = install_release(tmp_path, release.commit) / "tachiai", free_port()
    old, new = (Install(each, tmp_path, port, **stores) for each in ([released], TACHIAI))
    backup = tmp_path / "before.gz"

    def stored():
        return contents(redis_server.client, postgres_server.url)

    def look():
        return [players[0].get(f"/v1/matches/{id}") for id in rated]

    old.run("migrate")
    with old.serving() as matchmaker:
        players = [HttpPlayer(old.url), HttpPlayer(old.url)]
        rated = [begin_rated_match(players, game) for game in GAMES]
        # No worker runs, so its house bot is still to move.
        learner = HttpPlayer(old.url)
        practice = learner.post("/v1/matches", game="sumo", bot="greedy", clock={"initial": 3600})
        while practice["legal_actions"]:
            practice = learner.act(practice)
        old.run("admin", "backup", backup)

        matchmaker.pause()  # It still listens, but writes nothing meanwhile.
        before, refused = stored(), new.attempt("migrate")
        assert refused.returncode == 1
        assert (
            "An old matchmaker is still using this Redis, so nothing was changed" in refused.stderr
        )
        assert stored() == before
        matchmaker.resume()

        looked_at, then = time.monotonic(), look()
    stopped_at = time.monotonic()

    before = stored()
    for command in (["serve", "matchmaker", "--port", port], ["serve", "bots", "--port", port]):
        refused = new.attempt(*command)
        assert refused.returncode != 0
        assert "run `tachiai migrate`" in refused.stderr
    assert stored() == before

    new.run("migrate")
    time.sleep(max(0, stopped_at + DOWNTIME - time.monotonic()))
    downtime = time.monotonic() - stopped_at
    with new.serving(house_bots=True):
        now = look()
        serving_time = time.monotonic() - looked_at - downtime
        assert differences(then, now) == []
        for one, other in zip(then, now, strict=True):
            spent = sum(one["clock"]["remaining"]) - sum(other["clock"]["remaining"])
            assert 0 <= spent <= serving_time
        for id in rated:
            match = play_out(id, players)
            actions = players[0].get(f"/v1/matches/{id}/record")["actions"]
            assert match["result"]["reason"] != "timeout"
            assert len(actions) == sum(len(player.accepted.get(id, [])) for player in players)
        assert learner.play(practice["id"])["status"] == "finished"
        assert [rated_games(player) for player in players] == [[1, 1], [1, 1]]

    if release == FIRST:  # It restores only into an empty database.
        with connect(postgres_server.url) as connection:
            connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    old.run("admin", "restore", backup, "--replace")
    old.run("migrate")
    with old.serving():
        assert differences(then, look(), ignoring=["rated", "unrated_reason"]) == []
        assert play_out(rated[1], players)["status"] == "finished"
        # The first release's restore leaves a match rated.
        assert rated_games(players[0]) == [0, int(release == FIRST)]

    # Going back has left no mark of the first upgrade, which would make a second do nothing.
    assert "run `tachiai migrate`" in new.attempt("serve", "matchmaker", "--port", port).stderr
    new.run("migrate")
    with new.serving():
        assert play_out(rated[0], players)["status"] == "finished"
