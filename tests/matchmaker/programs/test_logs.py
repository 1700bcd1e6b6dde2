import secrets
from dataclasses import replace

import pytest

from tachiai_matchmaker.model.programs import LOG_BYTES
from tachiai_matchmaker.players import quotas
from tachiai_matchmaker.stores.sql import program_logs
from tests.matchmaker.driving import verified_record
from tests.matchmaker.test_house_bots import tasks, until_the_bots_turn


@pytest.fixture
def log_of(worker, ada):
    id = worker.submit(ada, games=["sumo", "face-to-face"], accept=["bob"])["id"]
    return lambda match, by=ada, expect=200: by.get(f"/v1/programs/{id}/log?match={match}", expect)


def failed_match(worker, player, *outputs):
    """The bot prints each of these in a decision, and fails in the last."""
    id = worker.waiting_match(player, game="face-to-face")
    for output in outputs[:-1]:
        worker.decide(*worker.turns(), output=output)
        worker.answer(player, id)
    worker.fail(*worker.turns(), output=outputs[-1])
    return id


def test_a_fault_resigns_and_only_the_owner_learns_more_than_its_kind(worker, anyone, bob, log_of):
    id = failed_match(worker, bob, "secret \0 one", "", "secret two")
    record, log = verified_record(anyone, id), log_of(id)
    assert record["fault"] == anyone.match(id)["fault"] == {"seat": log["seat"], "kind": "raised"}
    assert record["result"] == {"winners": [1 - log["seat"]], "reason": "resigned"}
    first, last = log["items"]
    assert (first["output"], first["error"], log["cut"]) == ("secret \0 one", None, False)
    assert (last["output"], last["index"]) == ("secret two", len(record["actions"]))
    assert last["error"]["traceback"] == "main.py, line 2"
    log_of(id, bob, "not_found")
    public = [record, bob.match(id), bob.events(id), anyone.http.get("/v1/records").text]
    assert not any(word in str(public) for word in ("secret", "KeyError", "main.py", "pr_"))


def test_an_owner_sees_neither_hand_nor_log_while_the_match_is_live(
    worker, anyone, ada, bob, log_of
):
    id = worker.waiting_match(bob)
    worker.decide(*worker.turns(), output="my hand")
    log_of(id, expect="match_not_over")
    assert ada.match(id)["view"] == anyone.match(id)["view"]
    bob.resign(id)
    assert [item["output"] for item in log_of(id)["items"]] == ["my hand"]


def test_an_index_counts_actions_and_not_requests(worker, anyone, ada, log_of):
    id = worker.waiting_match(ada, game="face-to-face")
    (turn,) = worker.turns()
    seat = worker.holding(turn["token"])
    match = seat.match(id)
    low, high = sorted(it["card"] for it in match["legal_actions"] if it["pile"] == "own_up")[:2]
    worker.decide(
        turn, actions=[{"type": "play", "card": it, "pile": "own_up"} for it in (low, high)]
    )
    worker.fail(*worker.turns())
    (item,) = log_of(id)["items"]
    assert item["index"] == len(verified_record(anyone, id)["actions"]) == item["version"]


def test_a_decision_is_answered_as_actions_are_and_a_refused_one_logs_nothing(worker, ada, log_of):
    id = worker.waiting_match(ada)
    (turn,) = worker.turns()
    worker.decide(turn, "invalid_request", actions=[{"type": "dance"}], output="refused")
    worker.fail(turn, expect="invalid_request", actions=[{"type": "pass"}])
    worker.decide(turn, "stale_version", version=99, output="stale")
    worker.fail(turn, expect="stale_version", version=99)
    version = ada.match(id)["version"]
    for _ in "ab":
        assert worker.fail(turn, version=version)["status"] == "finished"
    assert [item["output"] for item in log_of(id)["items"]] == [""]


def test_only_a_hosted_bots_seat_reports_decisions(worker, server, ada):
    id = until_the_bots_turn(ada, ada.post("/v1/matches", {"game": "sumo", "bot": "random"}))
    for token in (ada.token, tasks(server)[0]["token"]):
        worker.fail({"match": id, "token": token}, expect="forbidden")


def test_a_full_log_is_cut_but_keeps_the_error_and_its_last_words(worker, ada, log_of):
    log = log_of(failed_match(worker, ada, *["€" * 30_000] * 3, "last words"))
    *printed, last = log["items"]
    assert LOG_BYTES - 500 < sum(len(item["output"].encode()) for item in printed) <= LOG_BYTES
    assert (log["cut"], last["output"], last["error"]["kind"]) == (True, "last words", "raised")


def test_an_owners_oldest_logs_go_first(worker, ada, log_of, monkeypatch):
    monkeypatch.setattr(program_logs, "MOST_BYTES", 5000)
    logs = map(log_of, [failed_match(worker, ada, "x") for _ in range(3)])
    assert [(len(it["items"]), it["cut"]) for it in logs] == [(0, True), (1, False), (1, False)]


def test_output_never_uses_up_the_stored_bytes_that_matches_need(
    worker, ada, bob, log_of, monkeypatch
):
    def keeps_output(player):
        id = worker.waiting_match(player)
        with monkeypatch.context() as patch:
            patch.setattr(quotas, "ACCOUNT_BYTES", replace(quotas.ACCOUNT_BYTES, most=200_000))
            worker.fail(*worker.turns(), output=secrets.token_hex(25_000))
        (item,) = log_of(id)["items"]
        assert item["error"]["kind"] == "raised"
        return bool(item["output"])

    assert [keeps_output(bob), keeps_output(bob)] == [True, False]
