"""Play links on a whole server with its default limits."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tachiai_matchmaker.stores.redis.scripts import key
from tachiai_shared.settings import Settings
from tachiai_shared.storage.redis import redis_client
from tests.harness.http_player import HttpPlayer
from tests.harness.up import Up
from tests.harness.waiting import PATIENCE, wait_until
from tests.matchmaker.driving import CUSTOM, Visitor
from tests.matchmaker.test_links import follow, open_link, visit

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Up(tmp_path_factory.mktemp("links")) as server:
        yield server


@pytest.fixture
def anyone(server):
    with httpx.Client(base_url=server.url, timeout=PATIENCE) as http:
        yield Visitor(http)


def test_a_class_behind_one_address_signs_up_and_is_paired(anyone):
    link = open_link(anyone.sign_up())

    def arrive(_):
        pupil = anyone.sign_up()
        offer = visit(pupil, link)
        return pupil.match(wait_until(lambda: follow(pupil, offer, wait=20)["match"]))["id"]

    with ThreadPoolExecutor(30) as pool:
        ids = list(pool.map(arrive, range(30)))
    assert [ids.count(id) for id in ids] == [2] * 30


def test_nobody_is_paired_with_a_visitor_that_has_hung_up(server, anyone):
    link, gone, later = open_link(anyone.sign_up()), anyone.sign_up(), anyone.sign_up()
    waiting, redis = visit(gone, link), redis_client(Settings(server.redis_url))

    def here_until():
        return redis.hget(key("challenge", waiting["id"]), f"here:{gone.id}")

    first = here_until()
    with socket.create_connection(("127.0.0.1", server.port)) as tab:
        head = f"Host: localhost\r\nAuthorization: Bearer {gone.token}\r\n\r\n"
        tab.sendall(f"GET /v1/challenges/{waiting['id']}?wait=30 HTTP/1.1\r\n{head}".encode())
        wait_until(lambda: here_until() != first, "the held request")
    wait_until(lambda: here_until() is None, "the server to notice")
    redis.connection_pool.disconnect()
    assert visit(later, link, expect=201)["status"] == "open"


def test_a_record_has_the_seconds_of_a_person_and_of_a_house_bot(server):
    owner, visitor, rules = HttpPlayer(server.url), HttpPlayer(server.url), {"game": "sumo"}
    link = owner.post("/v1/links", **rules, ruleset=CUSTOM)
    id = visitor.post(f"/v1/links/{link['id']}/play", bot="random")["match"]
    while (match := visitor.await_turn(id))["status"] == "live":
        visitor.act(match)
    asked = rules | {"ruleset": CUSTOM}
    record = json.loads(
        wait_until(lambda: owner.send("POST", "/v1/real-matches/records", asked).text)
    )
    seconds = [player["seconds"] for player in record["players"]]
    assert all(seconds)
    assert [type(it) for own in seconds for it in own] == [float] * len(record["actions"])
