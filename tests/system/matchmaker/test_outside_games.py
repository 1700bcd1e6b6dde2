"""Games from other packages in a real matchmaker: working, raising, and uninstalled."""

import json
import os
import shutil
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest

from tachiai_matchmaker.stores.redis.scripts import key
from tachiai_matchmaker.stores.sql import migrations
from tachiai_shared.games.records import replay
from tests.harness.fixtures import empty_database
from tests.harness.outside_games import ENTRY_POINTS, installed_beside, register
from tests.harness.parts import Serve
from tests.harness.postgres import URL_VARIABLE
from tests.harness.redis_server import RedisServer
from tests.harness.waiting import wait_until
from tests.matchmaker import driving
from tests.matchmaker.driving import AccountStream, Visitor, challenge, mover_first, play_out
from tests.system.matchmaker.cluster import client_of

pytestmark = pytest.mark.slow

KUHN, RATED, LONGEST_ID = "kuhn-poker", "rated-kuhn", "a-game-whose-id-has-32-character"
FAILING = ("undealt", "sideless", "unread", "untold", "unseen", "unwritten")
GAMES = ENTRY_POINTS | {id: f"odd_games:{id.upper()}" for id in (*FAILING, "unwatched")}
GAMES[LONGEST_ID] = "odd_games:COUNTING"


class Server:
    def __init__(self, process, redis, http, folder):
        self.process, self.redis, self.anyone, self._folder = process, redis, Visitor(http), folder

    def players(self, count=2, **more):
        return [self.anyone.sign_up(**more) for _ in range(count)]

    def restart_with(self, games):
        self.process.stop()
        shutil.rmtree(self._folder / "outside_games-1.0.dist-info")
        installed_beside(self._folder, games)
        self.process.start()

    def log(self):
        return [json.loads(line) for line in self.process.log().splitlines() if line[:1] == "{"]

    def await_settling(self):
        wait_until(lambda: not self.redis.exists(key("unsettled")), "every match to be settled")


@contextmanager
def serving(folder):
    """Answers are held to the OpenAPI document that it serves with all the games."""
    kind = "postgresql" if os.environ.get(URL_VARIABLE) else "sqlite"
    with empty_database(kind, folder) as url, RedisServer() as store:
        migrations.upgrade(url)
        shutil.copy(Path(__file__).with_name("odd_games.py"), folder)
        settings = {"redis_url": store.tcp_url, "database_url": url, "rate_limits": "off"}
        process = Serve("matchmaker", folder, **settings)
        process.popen_options["env"] |= installed_beside(folder, GAMES)
        with process, client_of(process) as http, pytest.MonkeyPatch.context() as patch:
            document = http.get("/openapi.json").json()
            patch.setattr(driving, "_document", lambda: document)
            patch.setattr(driving, "_validator", cache(driving._validator.__wrapped__))
            yield Server(process, store.client, http, folder)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("outside")) as running:
        yield running


def queued(game, *players, **terms):
    """Returns the id of the match that the queue gives them, which each has fetched."""
    tickets = [player.queue(game, **terms) for player in players]
    id = wait_until(lambda: players[0].ticket(tickets[0])["match"], "a match")
    for player in players:
        player.match(id)
    return id


def tournament(game, organiser, guest):
    """Returns the path of a round robin of two that has started."""
    made = organiser.post("/v1/tournaments", {"name": "Cup", "game": game, "system": "round-robin"})
    path = f"/v1/tournaments/{made['id']}"
    organiser.post(f"{path}/join"), guest.post(f"{path}/join"), organiser.post(f"{path}/start")
    return path


def next_match(player):
    return wait_until(lambda: player.get("/v1/me")["matches"], "a match")[0]["id"]


def finished(visitor, path):
    wait_until(lambda: visitor.get(path)["status"] == "finished", "the tournament's end")
    return visitor.get(path)


def exported(player):
    lines = player.http.get(f"/v1/records?player={player.name}", headers=player.headers())
    return [json.loads(line)["id"] for line in lines.text.splitlines()]


def test_two_people_play_a_rated_match_and_see_only_their_own_cards(server, monkeypatch):
    players = server.players()
    id = queued(KUHN, *players)
    for reader in (*players, server.anyone):
        seat = reader.match(id)["seat"]
        with reader.stream(id) as stream:
            events = driving.streamed_events(stream)
            streamed = [next(events), next(events)]
        assert streamed == reader.events(id)
        assert [it["seat"] for it in streamed if "private" in it] == [seat] * (seat is not None)
    play_out(id, *players)
    record = server.anyone.get(f"/v1/matches/{id}/record")
    assert replay(register(monkeypatch, KUHN), record).verified
    assert server.anyone.events(id)[-1]["type"] == "game_over"
    assert [player.rating(KUHN)["games"] for player in players] == [1, 1]
    assert exported(players[0]) == [id]
    listed = players[0].get(f"/v1/matches?opponent={players[1].name}")["items"]
    assert [(it["id"], it["rated"]) for it in listed] == [(id, True)]
    assert server.anyone.get(f"/v1/leaderboards/{KUHN}")["items"] == []


@pytest.mark.parametrize(("game", "rated"), [(KUHN, False), (RATED, True)])
def test_the_queues_house_bot_is_rated_only_if_the_game_gives_it_a_rating(server, game, rated):
    (ada,) = server.players(1)
    match = ada.resign(queued(game, ada, bot_after=0))
    bot = match["players"][1 - match["seat"]]
    assert (bot["name"], bot["rating"]) == ("steady", 1150 if rated else 1500)
    assert (match["rated"], ada.rating(game)["games"]) == (rated, int(rated))
    assert (game in ada.get("/v1/players/steady")["ratings"]) == rated
    assert game not in ada.get("/v1/players/master")["ratings"]
    offer = ada.post("/v1/challenges", {"game": game, "opponent": "master"})
    assert ada.match(offer["match"])["status"] == "live"


def test_a_match_is_taken_up_although_its_state_cannot_be_pickled(server):
    ada, bob = server.players()
    requests = play_out(id := challenge(ada, bob, RATED), ada, bob)
    terms = {"game": RATED, "bot": "master", "from": {"match": id, "index": 3}}
    assert ada.post("/v1/matches", terms)["view"] == requests[3][1]["view"]


def test_three_play_at_a_table_and_then_again(server):
    ada, *guests = players = server.players(3)
    id = driving.full_table(ada, *guests, game="high-card")
    play_out(id, *players)
    assert ada.match(id)["result"]["reason"] == "high_card"
    again = [player.post(f"/v1/matches/{id}/rematch") for player in players][-1]["match"]
    left = ada.resign(again)
    assert (left["left_by"], left["result"]["winners"]) == (1, [0, 2])
    assert len(ada.get(f"/v1/matches?opponent={guests[1].name}")["items"]) == 2
    assert len(ada.post("/v1/matches", {"game": "high-card", "bot": "greedy"})["players"]) == 3
    ada.queue("high-card", expect=422)


def test_a_game_with_the_longest_id_and_a_shared_win_is_rated_and_has_tournaments(server):
    players = ada, bob = server.players(bot=True)
    ada.call("PATCH", "/v1/me", {"bot_version": "1"})
    play_out(id := queued(LONGEST_ID, *players), *players)
    assert [seat["rating_change"] for seat in ada.match(id)["players"]] == [0, 0]
    assert ada.get(f"/v1/players/{ada.name}")["versions"][0]["game"] == LONGEST_ID
    path = tournament(LONGEST_ID, ada, bob)
    play_out(next_match(ada), *players)
    assert [row["points"] for row in finished(ada, path)["standings"]] == [0.5, 0.5]


def test_a_custom_ruleset_leaves_a_games_own_fields_alone(server):
    custom = {"game": LONGEST_ID, "name": "longer", "from": 3}
    players = server.players()
    play_out(id := challenge(*players, LONGEST_ID, ruleset=custom), *players)
    match = players[0].match(id)
    assert (match["ruleset"], match["view"]["ruleset"]) == (custom, "its own")
    won_by_the_deal = players[0].match(
        challenge(*players, LONGEST_ID, ruleset=custom | {"from": 0})
    )
    assert won_by_the_deal["result"] == match["result"]


def test_nobody_aborts_a_match_by_sending_what_the_game_cannot_read(server):
    players = server.players()
    mover = mover_first(id := challenge(*players, LONGEST_ID), *players)[0]
    mover.act(mover.match(id), {"give": 1}, expect="invalid_request")
    assert mover.match(id)["status"] == "live"


def test_nobody_aborts_a_match_by_watching_a_game_that_fails_for_spectators(server):
    players = ada, _ = server.players()
    id = queued("unwatched", *players)
    watched, events = server.anyone.match(id), server.anyone.events(id)
    assert (watched["status"], watched["view"]) == ("live", {"game": "unwatched", "seat": None})
    assert [(it["seq"], it["type"]) for it in events] == [
        (it["seq"], "withheld") for it in ada.events(id)
    ]
    with server.anyone.stream(id) as stream:
        assert next(driving.streamed_events(stream)) == events[0]
    assert "secret" not in json.dumps([watched, events])
    play_out(id, *players)
    assert (ada.match(id)["rated"], ada.rating("unwatched")["games"]) == (True, 1)
    assert server.anyone.events(id)[-1]["type"] == "game_over"


@pytest.mark.parametrize("game", ["brittle", *FAILING])
def test_a_game_that_raises_costs_only_its_own_match(server, game):
    players = ada, bob = server.players()
    id, answers = queued(game, *players), []
    while (match := ada.match(id))["status"] == "live":
        mover = ada if match["legal_actions"] else bob
        body = {"version": match["version"], "actions": mover.match(id)["legal_actions"][:1]}
        answers.append(mover.send("POST", f"/v1/matches/{id}/actions", body).json())
        answers.append(mover.events(id))
    assert (match["abort_reason"], match["rated"]) == ("game_failed", False)
    if game in ("brittle", "unwritten"):
        refusal = answers[-2]
        assert (refusal["code"], refusal["game"]) == ("game_failed", game)
        assert refusal["match"]["status"] == "aborted"
    events = server.anyone.events(id)
    assert events[-1]["text"] == f"The match is aborted: the game {game} failed."
    answers += [match, events, bob.get(f"/v1/matches/{id}/record")]
    assert "secret" not in json.dumps(answers)
    (entry,) = (it for it in server.log() if it.get("match") == id and "exception" in it)
    assert (entry["game"], "secret" in entry["exception"]) == (game, True)
    server.await_settling()
    assert ada.rating(game)["games"] == 0
    with AccountStream(ada) as stream:
        play_out(other := queued(KUHN, *players), *players)
        assert stream.until("match_over")["match"]["id"] == other
    assert [it["id"] for it in ada.get(f"/v1/matches?opponent={bob.name}")["items"]] == [other, id]


def test_a_game_that_cannot_deal_uses_up_its_challenge_and_its_tournament_ends(server):
    ada, bob = server.players(bot=True)
    assert ada.match(challenge(ada, bob, "undealt"))["abort_reason"] == "game_failed"
    assert ada.post("/v1/matches", {"game": "undealt", "bot": "random"})["status"] == "aborted"
    assert finished(ada, tournament("undealt", ada, bob))["progress"]["unscored"] == 1


def test_all_that_is_stored_of_a_game_outlasts_its_absence(tmp_path):
    with serving(tmp_path) as server:
        (ada, bob), (eve, zoe), bots = server.players(), server.players(), server.players(bot=True)
        play_out(played := queued(RATED, ada, bob), ada, bob)
        paths = [f"/v1/matches/{played}{rest}" for rest in ("", "/events", "/record")]
        before = [ada.get(path) for path in paths], ada.rating(RATED)
        live = queued(RATED, ada, bot_after=0)
        offer = bob.post("/v1/challenges", {"game": KUHN, "opponent": ada.name})
        cup, dropped = tournament(KUHN, *bots), tournament(KUHN, eve, zoe)
        next_match(bots[0]), next_match(eve)
        waiting = eve.queue(KUHN)

        broken = {id: entry for id, entry in GAMES.items() if id != KUHN} | {RATED: "gone:GAME"}
        server.restart_with(broken)
        wait_until(lambda: not ada.get("/v1/me")["matches"], "the live match to be aborted")
        assert (ada.match(live)["abort_reason"], ada.match(live)["rated"]) == ("game_failed", False)
        assert ada.match(played)["view"] == {"game": RATED, "seat": before[0][0]["seat"]}
        assert [it["text"] for it in ada.events(played)] == [
            it["text"] for it in before[0][1]["items"]
        ]
        assert ada.get(paths[2]) == before[0][2]
        assert ada.post(f"/v1/challenges/{offer['id']}/accept", expect=500)["game"] == KUHN
        ada.post(f"/v1/matches/{played}/rematch", expect="game_failed")
        assert eve.get(f"/v1/tickets/{waiting['id']}", "game_failed")["game"] == KUHN
        zoe.resign(other := queued("sumo", eve, zoe))
        assert exported(eve) == [other]
        for path in ("matches", "players", f"players/{ada.name}", "tournaments", "queues"):
            ada.get(f"/v1/{path}")
        with AccountStream(ada) as stream:
            assert [event["type"] for event in stream.opening()] == ["challenge"]
        for form in ("", "/standings.csv", "/report.html"):
            assert ada.http.get(cup + form).status_code == 200
        assert eve.delete(dropped)["status"] == "cancelled"
        wait_until(
            lambda: any(it.get("tournament") == cup.rpartition("/")[2] for it in server.log()),
            "the tournament to wait for its game",
        )
        server.await_settling()

        server.restart_with(GAMES)
        assert [ada.get(path) for path in paths] == before[0]
        assert (ada.rating(RATED)["rating"], exported(ada)) == (before[1]["rating"], [played])
        assert ada.post(f"/v1/challenges/{offer['id']}/accept")["status"] == "accepted"
        play_out(next_match(bots[0]), *bots)
        assert finished(ada, cup)["progress"] == {"done": 1, "total": 1, "unscored": 0}
