"""Today's server on the release's data folder, and on its backup."""

import copy
import json
from hashlib import sha256

import pytest

from tests.harness.http_player import HttpPlayer
from tests.harness.parts import run_tachiai
from tests.harness.up import Up
from tests.harness.waiting import wait_until
from tests.released.kept import (
    BOT,
    KEPT,
    NamedPlayer,
    differences,
    fields,
    play_out,
    read,
    unpack,
)
from tests.released.openapi import breaks

INDEX, ANSWERS = read("index.json"), read("answers.json")


class Reopened(Up):
    def __init__(self, folder, source):
        super().__init__(folder, rate_limits="off", keep_simulations_days=0)
        self.is_restored = source == "backup"
        if self.is_restored:
            done = self.admin("restore", KEPT / "backup.gz")
            assert done.returncode == 0, done.stderr
            assert "go on unrated: 2." in done.stdout
        else:
            unpack((KEPT / "data.tar.gz").read_bytes(), self.data)
        self.players = {n: NamedPlayer(self.url, n, token) for n, token in INDEX["tokens"].items()}

    def ask_again(self):
        """Before any test has played. It also pairs the ticket, which would soon expire."""
        self.answers = [
            self.players[each["player"]].http.get(each["path"]).json() for each in ANSWERS
        ]
        self.newcomer = HttpPlayer(self.url)
        self.newcomers_match = self.newcomer.queue("sumo", bot_after=None)
        for player in (self.newcomer, self.players["waiter"]):
            player.get(f"/v1/matches/{self.newcomers_match}")


@pytest.fixture(scope="module", params=["folder", "backup"])
def server(request, tmp_path_factory):
    with Reopened(tmp_path_factory.mktemp("released"), request.param) as server:
        server.ask_again()
        yield server


only_once = pytest.mark.parametrize("server", ["folder"], indirect=True)


def unrated_if_live(answer):
    def unrate(found):
        return found | {"rated": False} if found.get("status") == "live" else found

    return json.loads(json.dumps(answer), object_hook=unrate)


def test_every_answer_holds_what_it_held(server):
    found = []
    for each, now in zip(ANSWERS, server.answers, strict=True):
        # The version of /v1/me follows the wall clock.
        ignoring = ["version"] if each["path"] == "/v1/me" else []
        then = unrated_if_live(each["answer"]) if server.is_restored else each["answer"]
        found += differences(then, now, ignoring, each["path"])
    assert found == []


def test_a_banned_player_stays_out(server):
    assert (
        NamedPlayer(server.url, "cheat", INDEX["banned"]).send("GET", "/v1/me").status_code == 401
    )


def test_the_live_matches_are_played_to_their_ends_and_rated_unless_restored(server):
    ada = server.players["ada"]

    def rated_games():
        return {game: rating["games"] for game, rating in ada.get("/v1/me")["ratings"].items()}

    expected = {game: count + (not server.is_restored) for game, count in rated_games().items()}
    for id, names in INDEX["live"].items():
        players = [server.players[name] for name in names]
        players[0].verified_record(play_out(id, players))
    wait_until(lambda: "tachiai_unsettled_matches 0.0" in ada.send("GET", "/metrics").text)
    assert rated_games() == expected


def test_the_waiting_ticket_is_paired(server):
    waiter = server.players["waiter"]
    assert waiter.get(f"/v1/tickets/{INDEX['ticket']}")["match"] == server.newcomers_match


def test_the_open_challenge_is_accepted_on_its_terms(server):
    ada = server.players["ada"]
    accepted = ada.post(f"/v1/challenges/{INDEX['challenge']}/accept")
    match = ada.get(f"/v1/matches/{accepted['match']}")
    assert (match["status"], match["view"]["ruleset"]) == ("live", "standard+edge-loses")


@pytest.mark.parametrize("kind", ["duel", "playtest"])
def test_a_half_played_simulation_ends_like_the_one_that_the_release_finished(server, kind):
    ada = server.players["ada"]
    paths = [f"/v1/simulations/{INDEX[which][kind]}" for which in ("simulations", "unfinished")]
    wait_until(lambda: ada.get(paths[1], wait=5)["finished_at"], "the simulation")
    whole, resumed = map(ada.get, paths)
    assert (resumed["status"], resumed["progress"]) == ("finished", whole["progress"])
    assert fields(whole["report"]) - fields(resumed["report"]) == set()
    if kind == "duel":
        assert differences(whole["report"], resumed["report"]) == []
    for path in paths:
        assert "<html" in ada.send("GET", f"{path}/report.html", params={"lang": "it"}).text


@only_once
def test_connect_resumes_its_match_with_the_saved_token(server, tmp_path, monkeypatch):
    def file_name(url, label):
        return sha256(f"{url}\n{label}".encode()).hexdigest()[:24] + ".json"

    # A token's file is named after its server's address, and this server has another port.
    old_url = json.loads(next((KEPT / "tokens").iterdir()).read_text())["url"]
    (folder := tmp_path / "tachiai" / "tokens").mkdir(parents=True)
    for label in ("firstbot", "usual firstbot"):
        saved = (KEPT / "tokens" / file_name(old_url, label)).read_text()
        (folder / file_name(server.url, label)).write_text(saved.replace(old_url, server.url))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    (bot := tmp_path / "firstbot.py").write_text(BOT)
    options = ["--url", server.url, "--game", "sumo", "--matches", 1]
    done = run_tachiai("connect", f"{bot}:choose", *options)
    assert done.returncode == 0, done.stderr
    player = server.players["firstbot"]
    player.verified_record(player.get(f"/v1/matches/{INDEX['bots_match']}"))


@only_once
def test_no_route_parameter_or_field_has_left_the_openapi_document(server):
    assert breaks(read("openapi.json"), server.newcomer.get("/openapi.json")) == []


def test_a_break_in_the_openapi_document_is_noticed():
    then = read("openapi.json")
    now = copy.deepcopy(then)
    del now["paths"]["/v1/tickets/{id}"]["delete"]
    del now["components"]["schemas"]["Match"]["properties"]["commitment"]
    now["paths"]["/v1/me"]["get"]["parameters"].append(
        {"in": "query", "name": "x", "required": True}
    )
    found = breaks(then, now)
    assert "DELETE /v1/tickets/{id} is gone" in found
    assert "GET /v1/matches/{id}: 200 application/json .commitment is gone" in found
    assert "GET /v1/me now needs x" in found


@only_once
def test_the_page_opens_with_what_the_release_left_in_the_browser(server, browser):
    saved = {
        "tachiai.account": {"name": "Zoë", "token": INDEX["tokens"]["Zoë"], "format": 1},
        "tachiai.preferences": {"language": "it", "theme": "dark", "game": "sumo", "format": 1},
    }
    items = [{"name": name, "value": json.dumps(value)} for name, value in saved.items()]
    state = {"origins": [{"origin": server.url, "localStorage": items}]}
    with browser.new_context(storage_state=state) as context:
        page = context.new_page()
        with page.expect_response(lambda answer: "/v1/me" in answer.url, timeout=60_000) as asked:
            page.goto(server.url)
        assert asked.value.status == 200
        page.get_by_text("Zoë").first.wait_for()
        assert page.get_attribute("html", "lang") == "it"
