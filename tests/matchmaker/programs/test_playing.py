import pytest

from tachiai_matchmaker.metrics import LiveGauges
from tachiai_matchmaker.model.times import now_ms
from tachiai_matchmaker.play import hosted_bots, house_bots
from tachiai_matchmaker.players import hosted
from tachiai_matchmaker.stores.redis.scripts import key
from tachiai_matchmaker.stores.sql import programs
from tachiai_shared.broker import HOSTED_LISTS, PATIENT, URGENT, celery_client
from tachiai_shared.storage.sql import writing
from tests.harness.waiting import wait_until
from tests.matchmaker.driving import TAG, verified_record
from tests.matchmaker.programs.worker import SHORT
from tests.matchmaker.test_house_bots import tasks, until_the_bots_turn


def declined(player, opponent="mybot", game="sumo"):
    offer = {"game": game, "opponent": opponent}
    return player.post("/v1/challenges", offer, "bot_declines")["reason"]


def test_an_accepted_bot_plays_its_owners_challenge_to_the_end(worker, anyone, ada):
    program = worker.submit(ada)
    id = worker.waiting_match(ada, **SHORT)
    while worker.play_all():
        worker.answer(ada, id)
    record = verified_record(anyone, id)
    assert record["result"]["reason"] not in ("resigned", "timeout")
    assert "fault" not in record
    (results,) = anyone.get("/v1/players/mybot")["versions"]
    assert (results["bot_version"], results["games"]) == (program["version"], 1)
    assert ada.post(f"/v1/matches/{id}/rematch")["status"] == "accepted"


def test_a_bot_takes_only_its_games_and_only_from_those_it_accepts(worker, anyone, ada, bob, eve):
    robot = anyone.sign_up("robot", bot=True)
    worker.submit(ada)
    assert (declined(bob), declined(ada, game="face-to-face")) == ("not_accepted", "game")
    worker.submit(ada, accept=["BOB", "bots"])
    ids = [worker.waiting_match(player) for player in (bob, robot)]
    assert declined(eve) == declined(anyone.sign_up("bots")) == "not_accepted"
    assert eve.get("/v1/me")["challenges"] == []
    worker.submit(ada, accept=[])
    bob.resign(ids[0])
    bob.post(f"/v1/matches/{ids[0]}/rematch", expect="bot_declines")


def test_a_gauge_counts_the_matches_that_wait_for_a_hosted_bot(worker, server, ada):
    def waiting():
        gauges = {it.name: it.samples for it in LiveGauges(server.context).collect()}
        return gauges["tachiai_hosted_turns"][0].value

    worker.submit(ada)
    id = worker.waiting_match(ada)
    assert waiting() == 1
    ada.resign(id)
    assert waiting() == 0


def test_guests_cannot_keep_a_bots_owner_out(worker, ada, bob, monkeypatch):
    monkeypatch.setattr(hosted, "BUSY_WITH", 1)
    worker.submit(ada, accept=["anyone"])
    worker.waiting_match(bob)
    assert declined(bob) == "busy"
    worker.waiting_match(ada)


def test_at_a_table_each_bot_has_a_seed_and_a_token_of_its_own_seat(worker, server, ada, bob):
    worker.submit(ada, games=[TAG])
    other = bob.post("/v1/challenges", {"game": TAG})["id"]
    bob.post(f"/v1/challenges/{other}/seats", {"player": "mybot"}, "bot_declines")
    table = ada.post("/v1/challenges", {"game": TAG, "seats": ["ada", "mybot", None, None]})
    id = ada.post(f"/v1/challenges/{table['id']}/seats", {"player": "steady"})["match"]
    seeds = {}
    while len(seeds) < 3:
        worker.answer(ada, id)
        for turn in worker.turns() + tasks(server):
            seat = worker.holding(turn["token"])
            match = seat.match(id)
            assert match["view"]["seat"] == match["seat"] == match["to_move"]
            assert ("program" in turn) == (match["seat"] == 1)
            seeds[match["seat"]] = turn["seed"]
            seat.act(match) if "program" in turn else worker.answer(seat, id)
    assert len(set(seeds.values())) == 3


def test_a_bot_that_is_still_to_move_gets_a_new_task_at_once(worker, ada):
    worker.submit(ada, games=["face-to-face"])
    worker.waiting_match(ada, game="face-to-face")
    (turn,) = worker.turns()
    match = worker.decide(turn)
    assert match["to_move"] == match["seat"]
    assert [it["match"] for it in worker.turns()] == [match["id"]]


def test_a_match_keeps_its_program_and_is_resigned_if_that_is_deleted(worker, anyone, ada):
    first = worker.submit(ada)
    id = worker.waiting_match(ada)
    second = worker.submit(ada)
    assert [turn["program"] for turn in worker.turns()] == [first["id"]]
    later = worker.waiting_match(ada)
    ada.delete(f"/v1/programs/{first['id']}", 204)
    match = ada.match(id)
    assert match["result"] == {"winners": [match["seat"]], "reason": "resigned"}
    assert [(it["match"], it["program"]) for it in worker.turns(True)] == [(later, second["id"])]
    ada.delete(f"/v1/programs/{second['id']}", 204)
    assert declined(ada) == "offline"


def test_a_match_that_was_dealt_as_its_program_went_does_not_hang(worker, server, ada):
    program = worker.submit(ada)
    id = worker.waiting_match(ada)
    with writing(server.context.engine) as connection:
        programs.delete(connection, [program["id"]])
    assert len(worker.turns()) == 1
    worker.let_lapse()
    assert worker.turns(True) == []
    assert ada.match(id)["result"]["reason"] == "resigned"


def test_an_owner_has_one_turn_out_and_people_go_before_tournaments(worker, hall, ada, bob):
    worker.submit(hall.boss, accept=["ada"])
    worker.submit(hall.boss, "second")
    worker.submit(bob, "theirs")
    hall.started([], "gauntlet", games=2, entrants=["mybot", "second"])
    (turn,) = worker.turns()
    assert turn["priority"] == PATIENT
    own, other = worker.waiting_match(ada), worker.waiting_match(bob, "theirs")
    assert [it["match"] for it in worker.turns(True)] == [other]
    worker.decide(turn)
    assert [(it["match"], it["priority"]) for it in worker.turns()] == [(own, URGENT)]


def test_with_no_worker_nothing_piles_up_and_no_house_bot_waits(worker, server, ada):
    context = server.context
    worker.submit(ada)
    with celery_client(server.settings.redis_url) as celery:
        for _ in range(3):
            ada.resign(worker.waiting_match(ada))
            id = worker.waiting_match(ada)
            hosted_bots.wake_idle(context)
            while not context.hosted_calls.empty():
                hosted_bots.send_turns(context, celery)
            worker.let_lapse()
    assert sum(map(server.redis.llen, HOSTED_LISTS)) == 1
    practice = until_the_bots_turn(ada, ada.post("/v1/matches", {"game": "sumo", "bot": "random"}))
    context.bot_calls.queue.clear()
    house_bots.wake_idle(context)
    assert [task["match"] for task in tasks(server)] == [practice]
    server.pass_time(700)
    assert ada.match(id)["abort_reason"] == "bot_timeout"


def test_a_lost_turn_is_sent_again_and_holds_up_no_other(worker, server, ada):
    worker.submit(ada)
    ids = [worker.waiting_match(ada)]
    server.pass_time(1)
    ids.append(worker.waiting_match(ada))
    server.pass_time(1)
    sent = worker.turns()
    assert worker.turns(True) == []
    for _ in range(2):
        server.pass_time(1)
        worker.let_lapse()
        sent += worker.turns(True)
    assert [turn["match"] for turn in sent] == [*ids, ids[0]]


def test_what_an_outage_may_have_lost_is_sent_again_at_once_and_once(worker, server, ada):
    worker.submit(ada)
    worker.waiting_match(ada)
    worker.upload(ada)
    assert (len(worker.turns()), len(worker.checks())) == (1, 1)
    sent_by = now_ms()
    wait_until(lambda: now_ms() > sent_by)
    server.context.deadlines.tick()
    server.redis.hset(key("time"), "ticked_at", now_ms() - 5000)
    server.context.deadlines.tick()
    assert [(len(worker.turns(True)), len(worker.checks())) for _ in "ab"] == [(1, 1), (0, 0)]


def test_a_bots_clock_never_runs_and_a_settled_match_leaves_nothing_for_good(worker, server, ada):
    worker.submit(ada)
    id = worker.waiting_match(ada, clock={"initial": 5})
    server.pass_time(100)
    match = worker.decide(*worker.turns(), output="x")
    assert match["clock"]["remaining"][match["seat"]] == 5
    ada.resign(id)
    assert worker.turns(True) == []
    lasting = {it.decode() for it in server.redis.scan_iter() if server.redis.ttl(it) == -1}
    assert lasting == {key("time"), key("last-created"), key("hosted-sent")}


@pytest.fixture
def budgeted(worker, server, monkeypatch):
    monkeypatch.setattr(server.context.budget, "enforced", True)
    return worker


def test_a_spent_budget_slows_a_bot_and_aborts_nothing(budgeted, server, ada):
    budgeted.submit(ada)
    ids = [budgeted.waiting_match(ada, clock={"initial": 5}) for _ in "ab"]
    moved = budgeted.decide(*budgeted.turns(), seconds=2200)["id"]
    ada.resign(moved)
    ids.remove(moved)
    budgeted.upload(ada)
    for _ in range(3):
        server.pass_time(100)
        assert budgeted.turns(True) == []
    assert len(budgeted.checks()) == 1
    budgeted.seconds += 400
    assert [turn["match"] for turn in budgeted.turns(True)] == ids


def test_a_turn_that_waits_behind_its_owners_others_is_not_aborted(worker, server, ada):
    worker.submit(ada)
    for _ in range(3):
        worker.waiting_match(ada, clock={"initial": 5})
    for _ in range(3):
        (turn,) = worker.turns()
        server.pass_time(100)
        assert worker.decide(turn)["status"] == "live"
        ada.resign(turn["match"])


def test_guests_who_drain_a_budget_stop_only_guests(budgeted, ada, bob):
    budgeted.submit(ada, accept=["anyone"])
    for _ in "ab":
        budgeted.waiting_match(bob)
    budgeted.decide(*budgeted.turns(), seconds=5000)
    assert budgeted.turns(True) == []
    for _ in "ab":
        own = budgeted.waiting_match(ada)
        (turn,) = budgeted.turns()
        assert budgeted.decide(turn, seconds=800)["id"] == own
        ada.resign(own)


def test_one_addresss_owners_share_a_budget_and_a_modest_one_goes_on(budgeted, server, anyone):
    owners = [anyone.sign_up() for _ in range(3)] + [server.visitor_at("192.0.2.1").sign_up()]
    for number, (owner, seconds) in enumerate(zip(owners, (1300, 1300, 200, 1300), strict=True)):
        budgeted.submit(owner, f"bot-{number}")
        id = budgeted.waiting_match(owner, f"bot-{number}")
        budgeted.decide(*budgeted.turns(), seconds=seconds)
        owner.resign(id)
    for number, owner in enumerate(owners):
        budgeted.waiting_match(owner, f"bot-{number}")
    assert sorted(turn["bot"] for turn in budgeted.turns()) == ["bot-2", "bot-3"]


def test_with_hosting_off_bots_are_offline_and_their_matches_are_aborted(worker, anyone, ada):
    program = worker.submit(ada)
    id = worker.waiting_match(ada)
    worker.upload(ada)
    worker.switch(hosting=False)
    assert worker.turns(True) == worker.checks() == []
    assert ada.match(id)["status"] == "aborted"
    worker.upload(ada, expect="hosting_off")
    assert declined(ada) == "offline"
    assert anyone.get("/v1/players/mybot")["online"] is False
    assert anyone.get("/v1/players?bot=true&online=true")["items"] == []
    assert ada.get("/v1/programs")["hosting"] is False
    ada.delete(f"/v1/programs/{program['id']}", 204)
