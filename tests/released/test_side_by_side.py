"""The release and today's code on one Redis and one PostgreSQL, as in a rolling update."""

import itertools
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import httpx
import pytest

from tests.harness.http_player import HttpPlayer
from tests.harness.parts import TACHIAI, Beat, Serve, Worker, environment
from tests.harness.postgres import PostgresServer
from tests.harness.redis_server import RedisServer
from tests.harness.waiting import wait_until
from tests.released.installing import install_release
from tests.released.kept import NamedPlayer, differences, play_out

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]

GAMES = ("face-to-face", "sumo")
each_way = pytest.mark.parametrize(("one", "other"), [("old", "new"), ("new", "old")])


@contextmanager
def running(*parts):
    with ExitStack() as stack:
        for part in parts:
            stack.callback(part.close)
            part.start(wait=False)
        yield [part.wait_ready() for part in parts]


class Version:
    def __init__(self, program, folder, **stores):
        self.folder = folder
        self.options = {"program": program, "rate_limits": "off", **stores}
        self.matchmaker = Serve("matchmaker", folder, **self.options)
        self.bots = Serve("bots", folder, matchmaker_url=self.matchmaker.url, **self.options)
        self.url = self.matchmaker.url
        self._migrate = [*program, "migrate"], environment(**stores)

    def migrate(self):
        subprocess.run(self._migrate[0], env=self._migrate[1], check=True)

    def worker(self, queue, matchmaker):
        return Worker(queue, self.folder, matchmaker_url=matchmaker.url, **self.options)


class InTurn(httpx.HTTPTransport):
    """Sends each request to the next of some servers."""

    def __init__(self, *servers):
        super().__init__()
        self._ports = itertools.cycle(server.port for server in servers)

    def handle_request(self, request):
        request.url = request.url.copy_with(port=next(self._ports))
        return super().handle_request(request)


def at(url, player):
    return NamedPlayer(url, player.name, player.token)


def rated_match(first, second, game):
    with ThreadPoolExecutor(2) as pool:
        [id] = set(pool.map(lambda each: each.queue(game, bot_after=None), (first, second)))
    for player in (first, second):
        player.get(f"/v1/matches/{id}")
    return id


def rated_games(player):
    return {game: rating["games"] for game, rating in player.get("/v1/me")["ratings"].items()}


@pytest.fixture(scope="module")
def update(tmp_path_factory):
    """Half way: the database is migrated under the old services, and the new have joined them."""
    folder = tmp_path_factory.mktemp("update")
    released = [install_release(folder) / "tachiai"]
    with RedisServer() as redis, PostgresServer() as postgres:
        stores = {"redis_url": redis.tcp_url, "database_url": postgres.url}
        old, new = Version(released, folder, **stores), Version(TACHIAI, folder, **stores)
        old.migrate()
        with running(old.matchmaker, old.bots):
            players = HttpPlayer(old.url), HttpPlayer(old.url)
            begun = [rated_match(*players, game) for game in GAMES]
            new.migrate()
            with running(new.matchmaker, new.bots):
                yield SimpleNamespace(old=old, new=new, players=players, begun=begun)


@pytest.fixture
def pair(update, one, other):
    return getattr(update, one), getattr(update, other)


def test_matches_begun_before_the_update_end_on_both_and_are_rated_once(update):
    old, new = update.old, update.new
    players = [at(old.url, player) for player in update.players]
    for player in players:
        # Three in the round, so that a read and its action fall both together and apart.
        servers = InTurn(old.matchmaker, new.matchmaker, new.matchmaker)
        player.http = httpx.Client(
            base_url=old.url, transport=servers, headers=player.http.headers, timeout=60
        )
    for id in update.begun:
        play_out(id, players)
        record = players[0].get(f"/v1/matches/{id}/record")
        assert len(record["actions"]) == sum(len(each.accepted.get(id, [])) for each in players)
    for version, player in itertools.product((old, new), players):
        seen = at(version.url, player)
        wait_until(lambda seen=seen: rated_games(seen) == dict.fromkeys(GAMES, 1), "the ratings")


@each_way
@pytest.mark.parametrize("game", GAMES)
def test_players_on_two_versions_are_paired_and_both_versions_tell_the_same(pair, game):
    players = [HttpPlayer(version.url) for version in pair]
    id = play_out(rated_match(*players, game), players)["id"]
    wait_until(lambda: rated_games(players[0])[game] == 1, "the rating")
    for path in ("/v1/me/tokens", *(f"/v1/matches/{id}{p}" for p in ("", "/record", "/events"))):
        old, new = sorted(
            (at(v.url, players[0]).get(path) for v in pair), key=lambda a: len(str(a))
        )
        assert differences(old, new) == []


@each_way
def test_a_waiting_request_is_woken_by_the_other_version(pair):
    waiter, actor = (HttpPlayer(version.url) for version in pair)

    def woken(path, act, **query):
        """A request that nothing wakes looks again only after 15 s."""
        with ThreadPoolExecutor(1) as pool:
            answer = pool.submit(waiter.get, path, wait=30, **query)
            time.sleep(0.5)
            act()
            return answer.result(timeout=10)

    offer = waiter.post("/v1/challenges", game="sumo", opponent=actor.name)
    path = f"/v1/challenges/{offer['id']}"
    path = f"/v1/matches/{woken(path, lambda: actor.post(f'{path}/accept'))['match']}"
    while not (match := actor.get(path))["legal_actions"]:
        waiter.act(waiter.get(path))
    assert (
        woken(path, lambda: actor.act(match), after=match["version"])["version"] > match["version"]
    )
    version = waiter.get("/v1/me")["version"]
    assert woken("/v1/me", lambda: actor.post(f"{path}/resign"), after=version)["version"] > version


@each_way
def test_one_versions_workers_serve_the_others_matches_and_simulations(pair):
    workers, services = pair
    player = HttpPlayer(services.url)
    author = at(services.bots.url, player)
    parts = [workers.worker(queue, services) for queue in ("live", "simulations")]
    with running(*parts, Beat(workers.folder, **workers.options)):
        plans = [
            {"kind": "duel", "bots": ["greedy", "random"]},
            {"kind": "playtest", "bots": ["steady"], "rulesets": ["standard", "overtime"]},
        ]
        runs = [author.post("/v1/simulations", game="sumo", games=4, **plan) for plan in plans]
        for game in GAMES:
            match = player.play(player.post("/v1/matches", game=game, bot="greedy")["id"])
            assert match["status"] == "finished"
        for path in (f"/v1/simulations/{run['id']}" for run in runs):
            wait_until(lambda path=path: author.get(path, wait=5)["finished_at"], "the simulation")
            for reader in (author, at(workers.bots.url, player)):
                assert reader.get(path)["status"] == "finished"
                assert reader.send("GET", f"{path}/report.html").is_success


def test_a_tournament_goes_on_while_the_release_serves_its_matches(update):
    players = HttpPlayer(update.old.url), HttpPlayer(update.old.url)
    organiser, guest = (at(update.new.url, player) for player in players)
    terms = {"name": "Mixed", "game": "sumo", "system": "round-robin", "entrants": [organiser.name]}
    path = f"/v1/tournaments/{organiser.post('/v1/tournaments', **terms)['id']}"
    guest.post(f"{path}/join")
    organiser.post(f"{path}/start")
    [match] = wait_until(lambda: players[0].get("/v1/me")["matches"], "the pairing")
    assert play_out(match["id"], players)["status"] == "finished"
    wait_until(lambda: organiser.get(path)["status"] == "finished", "the tournament to end")
    assert [row["games"] for row in organiser.get(path)["standings"]] == [1, 1]


def test_a_game_for_four_waits_for_the_end_of_the_update(update):
    player, practice = HttpPlayer(update.new.url), {"game": "sumo-tag", "bot": "greedy"}
    assert "being updated" in player.http.post("/v1/matches", json=practice).json()["detail"]
    guest = HttpPlayer(update.new.url)
    update.old.matchmaker.stop()
    try:
        player.post(f"/v1/matches/{player.post('/v1/matches', **practice)['id']}/resign")
        player.post("/v1/challenges", game="sumo-tag", seats=[player.name, guest.name, None, None])
    finally:
        update.old.matchmaker.start()
    assert at(update.old.url, guest).get("/v1/me")["challenges"] == []
    assert at(update.old.url, player).get("/v1/matches", player=player.name)["items"] == []


def test_the_update_can_be_taken_back(update):
    old, new = update.old, update.new
    players = HttpPlayer(new.url), HttpPlayer(new.url)
    old.matchmaker.stop()
    id = rated_match(*players, "sumo")
    new.matchmaker.stop()
    try:
        old.migrate()
        old.matchmaker.start()
        players = [at(old.url, player) for player in players]
        assert play_out(id, players)["status"] == "finished"
        wait_until(lambda: rated_games(players[0])["sumo"] == 1, "the rating")
    finally:
        new.matchmaker.start()
