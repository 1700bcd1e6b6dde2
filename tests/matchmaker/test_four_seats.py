"""A match of four: all that a match of two could get wrong there without an error."""

import json

import pytest

from tachiai_matchmaker.stores.redis.scripts import key
from tests.matchmaker.driving import TAG, Visitor, full_table, play_out, verified_record
from tests.matchmaker.test_house_bots import tasks

SHORT = "standard+max_bouts=2"
each_seat = pytest.mark.parametrize(("seat", "winners"), [*enumerate([[1, 3], [0, 2]] * 2)])


def until_the_turn_of(seat, id, players):
    """Tags wherever it can, so that every seat soon has a turn."""
    while (mover := players[0].match(id)["to_move"]) != seat:
        match = players[mover].match(id)
        legal = match["legal_actions"]
        players[mover].act(match, {"type": "tag"} if {"type": "tag"} in legal else legal[0])


def test_a_whole_match_is_recorded_and_rates_nobody(anyone, four):
    for player in four:
        player.call("PATCH", "/v1/me", {"bot_version": "1"})
    id = full_table(*four, ruleset=SHORT)
    requests = play_out(id, *four)
    match, record = anyone.match(id), verified_record(anyone, id)
    assert (match["rated"], match["left_by"], len(match["clock"]["remaining"])) == (False, None, 4)
    for player, seat in zip(four, record["players"], strict=True):
        assert len(seat["seconds"]) == sum(who is player for who, *_ in requests)
        assert seat["rating_change"] is None
        assert {it["games"] for it in player.get("/v1/me")["ratings"].values()} == {0}
    (line,) = anyone.http.get("/v1/records?player=zoe").text.splitlines()
    assert json.loads(line) == record | {"id": id}


def test_a_seat_sees_its_own_hand_and_not_its_partners(anyone, four):
    id = full_table(*four)
    for seat, player in [*enumerate(four), (None, anyone)]:
        shown = [it["hand"] is not None for it in player.match(id)["view"]["players"]]
        drawn = {it["seat"] for it in player.events(id) if it["type"] == "drew" and it["cards"]}
        assert shown == [number == seat for number in range(4)]
        assert drawn == {seat} - {None}


@each_seat
def test_who_resigns_loses_for_its_side(anyone, four, seat, winners):
    four[seat ^ 2].call("PATCH", "/v1/me", {"bot_version": "1"})
    id = full_table(*four)
    match = four[seat].resign(id)
    assert (match["result"], match["left_by"]) == ({"winners": winners, "reason": "resigned"}, seat)
    assert four[seat].resign(id) == match
    four[seat ^ 2].resign(id, "match_over")
    text = f"Seat {seat} resigns, and seats {winners[0]} and {winners[1]} win."
    assert anyone.events(id)[-1]["text"] == text
    assert verified_record(anyone, id)["result"] == match["result"]
    (results,) = anyone.get(f"/v1/players/{four[seat ^ 2].name}")["versions"]
    assert (results["wins"], results["draws"], results["losses"]) == (0, 0, 1)


@each_seat
def test_each_seat_has_its_own_clock_and_loses_by_it(server, anyone, four, seat, winners):
    id = full_table(*four, clock={"initial": 60})
    until_the_turn_of(seat, id, four)
    four[seat].match(id)
    server.pass_time(20)
    remaining = anyone.match(id)["clock"]["remaining"]
    assert [round(left, -1) for left in remaining] == [40 if n == seat else 60 for n in range(4)]
    server.pass_time(41)
    match = anyone.match(id)
    assert (match["result"], match["left_by"]) == ({"winners": winners, "reason": "timeout"}, seat)
    assert not server.redis.keys(key("player", "*", "matches"))


def test_a_match_is_aborted_for_a_seat_that_accepted_and_never_came(server, four):
    id = full_table(*four, clock={"initial": 60})
    until_the_turn_of(2, id, four)
    server.pass_time(61)
    match = four[0].match(id)
    assert (match["abort_reason"], match["result"], match["left_by"]) == ("no_show", None, None)


def test_a_deleted_account_resigns_for_its_side_and_leaves_no_name(anyone, four):
    id = full_table(*four)
    four[3].delete("/v1/me")
    match = anyone.match(id)
    assert (match["result"]["winners"], match["left_by"]) == ([0, 2], 3)
    assert [player["name"] for player in match["players"]] == ["ada", "bob", "eve", None]


def test_one_house_bot_plays_three_seats_each_with_its_own_token(server, anyone, ada):
    match = ada.post("/v1/matches", {"game": TAG, "bot": "random"})
    tokens, id = {}, match["id"]
    while len(tokens) < 3:
        player = ada
        if match["to_move"] != ada.match(id)["seat"]:
            for task in tasks(server):
                tokens[match["to_move"]] = task["token"]
            player = Visitor(anyone.http, tokens[match["to_move"]])
        seen = player.match(id)
        hands = [n for n, it in enumerate(seen["view"]["players"]) if it["hand"] is not None]
        assert hands == [seen["seat"]] == [match["to_move"]]
        match = player.act(seen)
    assert len(set(tokens.values())) == 3


def test_a_match_is_aborted_when_a_house_bot_in_the_last_seat_runs_out_of_time(server, four):
    seats = ["ada", "bob", "eve", "steady"]
    table = four[0].post("/v1/challenges", {"game": TAG, "seats": seats})
    id = [it.post(f"/v1/challenges/{table['id']}/accept") for it in four[1:3]][-1]["match"]
    until_the_turn_of(3, id, four)
    server.pass_time(2000)
    assert four[0].match(id)["abort_reason"] == "bot_timeout"


@pytest.mark.parametrize("is_over", [False, True])
def test_a_partner_is_no_opponent(anyone, four, is_over):
    id = full_table(*four)
    if is_over:
        four[0].resign(id)
    for name, opponents in (("ada", {"bob", "zoe"}), ("zoe", {"ada", "eve"})):
        found = {
            other.name
            for other in four
            if other.name != name
            and anyone.get(f"/v1/matches?player={name}&opponent={other.name}")["items"]
        }
        assert found == opponents


def test_a_house_bots_history_has_each_match_once_on_whole_pages(anyone, ada):
    practice = {"game": TAG, "bot": "steady"}
    ids = [ada.resign(ada.post("/v1/matches", practice)["id"])["id"] for _ in range(5)]
    for query in ("player=steady", "player=steady&opponent=ada"):
        first = anyone.get(f"/v1/matches?{query}&limit=3")
        second = anyone.get(f"/v1/matches?{query}&limit=3&cursor={first['next']}")
        assert [it["id"] for it in first["items"] + second["items"]] == ids[::-1]


def test_trying_again_from_a_moment_gives_the_seat_to_move(four):
    id = full_table(*four)
    until_the_turn_of(3, id, four)
    then = four[3].match(id)
    four[0].resign(id)
    moment = {"match": id, "index": then["version"] - 1}
    again = four[0].post("/v1/matches", {"game": TAG, "bot": "steady", "from": moment})
    assert [it["name"] for it in again["players"]] == ["steady", "steady", "steady", "ada"]
    assert again["view"] == then["view"]


def test_it_has_no_queue_tournament_or_leaderboard(ada):
    tournament = {"game": TAG, "name": "Tag night", "system": "swiss"}
    for refusal in (
        ada.queue(TAG, expect=422),
        ada.post("/v1/tournaments", tournament, 422),
        ada.get(f"/v1/leaderboards/{TAG}", 404),
    ):
        assert "sumo-tag is unrated" in refusal["detail"]
    assert TAG not in {queue["game"] for queue in ada.get("/v1/queues")["items"]}
    assert TAG not in ada.get("/v1/players/master")["ratings"]
