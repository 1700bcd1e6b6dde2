import secrets
from dataclasses import replace

import pytest

from tachiai_matchmaker.players import quotas
from tachiai_matchmaker.programs import checks, uploads
from tachiai_shared.broker import CHECK_LIST, celery_client
from tests.matchmaker.programs.worker import FIRST


def listed(owner, field="id"):
    return [it[field] for it in owner.get("/v1/programs")["items"]]


def remove(owner, program):
    owner.delete(f"/v1/programs/{program['id']}", 204)


def test_the_first_accepted_program_makes_an_account_that_is_always_online(worker, anyone, ada):
    assert worker.submit(ada, error="No choose.\nDefine it.")["error"] == "No choose.\nDefine it."
    anyone.get("/v1/players/mybot", "not_found")
    program = worker.submit(ada)
    assert (program["status"], program["playing"], program["accept"]) == ("accepted", True, [])
    profile = anyone.get("/v1/players/mybot")
    assert profile["owner"] == {"id": ada.id, "name": "ada", "bot": False}
    assert (profile["bot"], profile["online"]) == (True, True)
    assert profile["bot_version"] == program["version"]
    assert anyone.get("/v1/players/ada")["owner"] is None


def test_hosted_bots_are_paged_among_the_online_players(worker, anyone, ada):
    for name in ("bot-c", "bot-a"):
        worker.submit(ada, name)
    remove(ada, worker.submit(ada, "bot-d"))
    anyone.sign_up("bot-b", bot=True).get("/v1/me")

    def names(query):
        found, cursor = [], ""
        while cursor is not None:
            page = anyone.get(f"/v1/players?limit=2&{query}" + (cursor and f"&cursor={cursor}"))
            found, cursor = found + [it["name"] for it in page["items"]], page["next"]
        return found

    assert names("bot=true&online=true") == ["bot-a", "bot-b", "bot-c"]
    assert names("bot=true&online=false") == ["bot-d"]
    assert names("bot=false&online=true") == ["ada"]


@pytest.mark.parametrize("name", ["bob", "ada", "Greedy", "b\u043eb", "theirs"])
def test_a_name_that_is_not_the_owners_to_use_is_refused_at_once(worker, ada, bob, name):
    worker.submit(bob, "theirs")
    worker.upload(ada, name, "name_taken")
    assert listed(ada) == []


def test_a_name_that_is_taken_during_the_check_rejects_the_program(worker, anyone, ada, bob):
    ids = [worker.upload(ada, "scope")["id"], worker.upload(bob, "sc\u043epe")["id"]]
    for check in worker.checks():
        worker.judge(check)
    assert ada.get(f"/v1/programs/{ids[0]}")["status"] == "accepted"
    late = bob.get(f"/v1/programs/{ids[1]}")
    assert (late["status"], "is taken" in late["error"]) == ("rejected", True)
    assert [it["name"] for it in anyone.get("/v1/players?bot=true")["items"]] == ["scope"]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("source", ""),
        ("source", {"../main.py": "x"}),
        ("source", 5),
        ("games", []),
        ("name", "a b"),
    ],
)
def test_a_bad_upload_is_refused_by_field(worker, ada, field, value):
    assert [*worker.upload(ada, expect="invalid_request", **{field: value})["errors"]] == [field]


def test_an_upload_can_be_repeated_with_its_key(worker, ada):
    first, again = (worker.upload(ada, key="k", source=FIRST) for _ in "ab")
    assert listed(ada) == [first["id"]] == [again["id"]]
    worker.upload(ada, key="k", expect="invalid_request")


def test_the_newest_accepted_upload_plays_whatever_the_order_of_verdicts(worker, anyone, ada):
    older, newer = worker.upload(ada, accept=["bob"]), worker.upload(ada, "MyBot")
    for program in (newer, older):
        checks.conclude(worker.context, program["id"], None, 0)
    checks.conclude(worker.context, newer["id"], "A late repeat.", 0)
    worker.submit(ada, error="It raised \0.", accept=["anyone"])
    assert listed(ada, "playing") == [False, True, False]
    assert anyone.get("/v1/players/mybot")["bot_version"] == newer["version"]
    assert worker.upload(ada)["accept"] == ["bob"]
    remove(ada, newer)
    assert anyone.get("/v1/players/mybot")["bot_version"] == older["version"]


def test_only_its_owner_and_its_own_pass_read_a_program(worker, anyone, ada, bob):
    path = f"/v1/programs/{worker.upload(ada, source=FIRST)['id']}"
    worker.upload(bob, "theirs")
    own, other = (worker.holding(check["program_token"]) for check in worker.checks())
    for reader in (ada, own):
        assert reader.get(f"{path}/source")["files"] == {"main.py": FIRST}
    for reader in (bob, other):
        reader.get(f"{path}/source", "not_found")
    for judge in (ada, bob, other):
        judge.post(f"{path}/verdict", {"error": None, "seconds": 0}, "not_found")
    bob.get(path, "not_found")
    bob.delete(path, "not_found")
    ada.new_token(scopes=["play", "lab"]).get(f"{path}/source", "insufficient_scope")
    for reader in (anyone, worker.holding(own.token[:-1] + "x")):
        reader.get(f"{path}/source", "unauthorized")
    own.get("/v1/programs", "unauthorized")
    ada.delete(path, 204)
    own.get(f"{path}/source", "not_found")


def test_old_programs_go_but_none_that_plays_and_none_for_a_rejected_one(worker, hall, monkeypatch):
    monkeypatch.setattr(checks, "ACCEPTED_KEPT", 1)
    monkeypatch.setattr(checks, "REJECTED_KEPT", 2)
    boss = hall.boss
    in_a_match = worker.submit(boss)
    worker.waiting_match(boss)
    in_a_run = worker.submit(boss)
    id = hall.create("gauntlet", entrants=["mybot", "greedy"])["id"]
    boss.post(f"/v1/tournaments/{id}/start")
    _, newest = worker.submit(boss), worker.submit(boss)
    rejected = [worker.submit(boss, error="No.") for _ in range(3)]
    kept = [in_a_match, in_a_run, newest, *rejected[1:]]
    assert listed(boss) == [it["id"] for it in reversed(kept)]


def test_an_owner_has_so_many_bots_checks_and_uploads(worker, ada, monkeypatch):
    for name, most in (("BOTS", 2), ("CHECKS", 2), ("IN_A_DAY", 4)):
        monkeypatch.setattr(uploads, name, replace(getattr(uploads, name), most=most))
    first = worker.submit(ada, "one")
    worker.upload(ada, "two")
    assert worker.upload(ada, "three", "rate_limited")["limit"] == "hosted_bots"
    remove(ada, first)
    third = worker.upload(ada, "three")
    assert worker.upload(ada, "two", "rate_limited")["limit"] == "checks"
    remove(ada, third)
    remove(ada, worker.upload(ada, "two"))
    assert worker.upload(ada, "two", "rate_limited")["limit"] == "daily_programs"


@pytest.mark.slow
def test_source_is_charged_to_its_owners_stored_bytes(worker, ada, monkeypatch):
    monkeypatch.setattr(quotas, "ACCOUNT_BYTES", replace(quotas.ACCOUNT_BYTES, most=100_000))
    source = f"{FIRST}# {secrets.token_hex(50_000)}"
    remove(ada, worker.upload(ada, source=source))
    assert worker.upload(ada, source=source, expect="rate_limited")["limit"] == "stored_bytes"


def test_uploading_and_deleting_holds_only_so_many_names(worker, anyone, ada, monkeypatch):
    monkeypatch.setattr(checks, "RETIRED_KEPT", 0)
    remove(ada, worker.submit(ada, "first"))
    assert anyone.get("/v1/players/first")["online"] is False
    worker.submit(ada, "second")
    anyone.sign_up("first")


def test_a_new_bot_counts_as_a_sign_up_of_its_owners_address(worker, ada, monkeypatch):
    monkeypatch.setattr(quotas, "SIGN_UPS", replace(quotas.SIGN_UPS, most=2))
    assert [worker.submit(ada)["status"] for _ in "ab"] == ["accepted"] * 2
    assert "sign-ups" in worker.submit(ada, "another")["error"]
    ada.get("/v1/players/another", "not_found")


def test_an_owner_has_one_check_in_the_broker_however_long_no_worker_comes(worker, server, ada):
    with celery_client(server.settings.redis_url) as celery:
        for _ in range(3):
            program = worker.upload(ada)
            checks.send_checks(server.context, celery)
            worker.let_lapse()
            remove(ada, program)
    assert server.redis.llen(CHECK_LIST) == 1


def test_a_lost_check_is_sent_again_and_in_the_end_given_up(worker, server, ada, monkeypatch):
    monkeypatch.setattr(checks, "MOST_TRIES", 2)
    worker.upload(ada)
    (check,) = worker.checks()
    assert worker.checks() == []
    server.redis.flushall()
    for again in ([check], [check], []):
        assert worker.checks() == again
        worker.let_lapse()
    assert "could not check" in listed(ada, "error")[0]
