from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from tachiai_bots import quotas
from tachiai_bots.api.review_schemas import Review
from tachiai_bots.runs import fair_shares
from tachiai_bots.runs.lifecycle import end
from tachiai_bots.runs.worker import work
from tachiai_bots.tables import simulations
from tachiai_lab.review.plan import review
from tachiai_shared.storage.sql import writing
from tests.bots.reviewing import random_record
from tests.bots.simulating import post, token, work_until_idle

RECORD = random_record(until=2)


def ask(api, record=RECORD, player="ada"):
    return api.post("/v1/reviews", json={"record": record}, headers=token(player) if player else {})


def unplayed(seed):
    return random_record(seed=seed, until=0)


def stored(engine, column=simulations.c.id):
    with engine.connect() as connection:
        return connection.scalars(select(column)).all()


def test_a_review_is_made_once_for_everyone_and_keeps_no_record(api, engine):
    assert ask(api, player=None).status_code == 401
    with ThreadPoolExecutor(4) as pool:
        created = list(pool.map(lambda player: ask(api, player=player), "abcd"))
    assert {(each.status_code, each.json["id"]) for each in created} == {(202, *stored(engine))}
    work_until_idle(engine)
    finished = api.get(f"{created[0].headers['Location']}?wait=30").json
    assert (finished["report"], finished["progress"]) == (review(RECORD), {"done": 2, "total": 2})
    again = ask(api, RECORD | {"players": [], "id": "m_1"}, player=None)
    assert (again.status_code, again.json, work(engine)) == (200, finished, False)
    assert Review().validate([created[0].json, finished], many=True) == {}
    assert stored(engine, simulations.c.plan)[0].keys().isdisjoint({"seed", "ruleset", "actions"})


def test_a_review_can_be_looked_for_without_starting_it(api, engine):
    def look():
        return api.post("/v1/reviews", json={"record": RECORD, "start": False})

    assert (look().status_code, stored(engine)) == (204, [])
    id = ask(api).json["id"]
    assert (look().status_code, look().json["id"]) == (202, id)


def test_a_tried_choice_gets_a_review_of_that_one_decision(api, engine):
    first = review(RECORD)["decisions"][0]
    body = {"record": RECORD, "tried": {"index": 0, "actions": first["played"]}}
    assert api.post("/v1/reviews", json=body).status_code == 401
    assert api.post("/v1/reviews", json=body, headers=token("ada")).status_code == 202
    work_until_idle(engine)
    found = api.post("/v1/reviews", json=body).json
    assert (found["report"]["decisions"], Review().validate(found)) == ([first], {})


def test_a_review_is_no_simulation_and_uses_none_of_their_room(api):
    id = ask(api).json["id"]
    ask(api, unplayed("another"))
    assert api.get("/v1/simulations?mine=true", headers=token("ada")).json["items"] == []
    assert api.delete(f"/v1/simulations/{id}", headers=token("ada")).status_code == 404
    assert api.get(f"/v1/reviews/{post(api).json['id']}").status_code == 404


def test_a_player_has_two_under_way_and_holds_up_nobody_else(api, engine):
    assert [ask(api, unplayed(seed)).status_code for seed in "aba"] == [202] * 3
    refused = ask(api, unplayed("c"))
    assert (refused.status_code, refused.json["limit"]) == (429, "reviews")
    assert ask(api, unplayed("d"), "bea").status_code == 202
    work_until_idle(engine)
    assert ask(api, unplayed("c")).status_code == 202


def test_a_review_does_not_wait_for_a_long_run(api, engine):
    duel = post(api, "bea", games=40).headers["Location"]
    work(engine)
    path = ask(api, unplayed("a")).headers["Location"]
    for _ in range(3):
        work(engine)
    assert [api.get(each).json["status"] for each in (path, duel)] == ["finished", "running"]


@pytest.mark.parametrize(("seconds", "status"), [(5, "finished"), (60, "queued")])
def test_a_try_goes_first_unless_its_player_has_used_much_more(api, engine, seconds, status):
    reviewed = ask(api).json["id"]
    work_until_idle(engine)
    with writing(engine) as connection:
        fair_shares.count(connection, reviewed, seconds)
    post(api, "bea", games=40)
    tried = api.post("/v1/reviews", json=trying(0, RECORD["actions"][:1]), headers=token("ada"))
    for _ in range(2):
        work(engine)
    assert api.get(tried.headers["Location"]).json["status"] == status


def test_past_a_players_bytes_the_oldest_reviews_go(api, engine, monkeypatch):
    room_for_two = 20 * 2**10
    monkeypatch.setattr(quotas.RUN_BYTES, "limits", (room_for_two, 2**30, 2**30))
    ids = []
    for seed, player in zip("abcd", ("bea", "ada", "ada", "ada"), strict=True):
        ids.append(ask(api, unplayed(seed), player).json["id"])
        work_until_idle(engine)
    assert [id in stored(engine) for id in ids] == [True, False, True, True]
    assert post(api).status_code == 202
    assert [id in stored(engine) for id in ids] == [True, False, False, True]


def test_a_failed_review_starts_again(api, engine):
    id = ask(api).json["id"]
    with writing(engine) as connection:
        end(connection, id, "failed", error="A chunk kept failing.")
    again = ask(api).json
    assert (again["id"], again["status"], again["error"]) == (id, "queued", None)


def trying(index, actions):
    return {"record": RECORD, "tried": {"index": index, "actions": actions}}


@pytest.mark.parametrize(
    ("body", "field", "cause"),
    [
        ({}, "match", "either"),
        ({"match": "m_1", "record": RECORD}, "match", "either"),
        ({"record": RECORD | {"game": "go"}}, "record.game", "sumo"),
        ({"record": RECORD | {"commitment": "0"}}, "record", "SHA-256"),
        ({"record": RECORD | {"actions": [{"type": "accept_draw"}]}}, "record", "illegal"),
        ({"record": RECORD | {"actions": [7]}}, "record.actions.0", "object"),
        ({"start": False}, "match", "either"),
        ({"record": RECORD, "tried": {"index": 0}}, "tried.actions", "required"),
        (trying(2, RECORD["actions"][:1]), "tried.index", "reviewed decision"),
        (trying(0, []), "tried.actions", "one whole decision"),
        (trying(0, RECORD["actions"]), "tried.actions", "one whole decision"),
        (trying(1, [{"type": "accept_draw"}]), "tried.actions.0", "draw"),
        (trying(0, [7]), "tried.actions.0", "object"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(api, body, field, cause):
    answer = api.post("/v1/reviews", json=body, headers=token("ada"))
    assert answer.status_code == 422
    assert cause in answer.json["errors"][field][0]
