"""A club night, with all that people do at one."""

import pytest

from tachiai_matchmaker.model import director, results
from tachiai_matchmaker.players import accounts
from tachiai_matchmaker.stores.sql import tournament_lists
from tachiai_matchmaker.tournaments import matches, runner
from tachiai_shared.storage.sql import writing
from tests.matchmaker.driving import CUSTOM, mover_first, play_out
from tests.matchmaker.tournaments.on_paper import column, url


@pytest.fixture
def zoe(anyone):
    return anyone.sign_up("zoe")


def test_a_swiss_is_played_in_rounds_with_a_break_between(hall, ada, bob, eve, zoe):
    night = hall.started([ada, bob, eve, zoe], rounds=2, ruleset=CUSTOM, clock="blitz")
    players = {player.name: player for player in (ada, bob, eve, zoe)}
    for id, names in hall.live(night).items():
        match = players[names[0]].match(id)
        assert (match["tournament"], match["rated"]) == (night["id"], False)
        assert (match["ruleset"]["name"], match["clock"]["name"]) == ("secret-draft", "blitz")
        play_out(id, *map(players.get, names))
    resting = hall.read(night, after_seconds=5)
    assert (resting["round"], resting["delay"]["reason"], hall.live(night)) == (1, "break", {})

    second = hall.read(night, after_seconds=6)
    assert (second["round"], second["delay"], len(hall.live(night))) == (2, None, 2)
    assert ada.get(url(night, "?round=1"))["pairings"] == resting["pairings"]
    over = hall.play(night)
    assert (over["status"], sum(column(over, "points").values())) == ("finished", 4)
    assert list(over["standings"][0]["tiebreaks"]) == ["buchholz", "sonneborn_berger"]
    assert len(ada.get(f"/v1/matches?tournament={night['id']}")["items"]) == 4


def test_one_who_does_not_come_forfeits_and_is_paused_until_back(hall, server, ada, bob, eve, zoe):
    night = hall.started([ada, bob, eve, zoe], rounds=3)
    hall.come(night, ada, bob, eve)
    for id, names in hall.live(night).items():
        if "zoe" not in names:
            hall.context.matches.resign(id, 0)
    server.pass_time(31)
    second = hall.read(night, after_seconds=11)
    assert column(second, "entry") == dict.fromkeys(["ada", "bob", "eve"], "joined") | {
        "zoe": "absent"
    }
    assert (column(second, "forfeits")["zoe"], column(second, "games")["zoe"]) == (1, 0)
    assert [pairing["status"] for pairing in second["pairings"]] == ["live", "bye"]
    assert sum(column(second, "points").values()) == 3

    zoe.post(url(night, "/join"))
    hall.play(night)
    hall.read(night, after_seconds=11)
    assert any("zoe" in names for names in hall.live(night).values())
    zoe.queue()  # It costs nothing outside the tournament.


def test_a_page_left_open_is_no_player(hall, server, ada, bob):
    night = hall.started([ada, bob], rounds=2, clock="blitz")
    ((id, _),) = hall.live(night).items()
    mover = next(player for player in (ada, bob) if player.match(id)["legal_actions"])
    for player in (ada, bob):
        player.match(id)
    server.pass_time(121)
    waiting = hall.read(night)
    assert (column(waiting, "entry")[mover.name], waiting["delay"]["reason"]) == (
        "absent",
        "entrants",
    )
    assert hall.read(night, after_seconds=61)["status"] == "finished"


def test_a_latecomer_plays_from_the_next_round(hall, ada, bob, eve, zoe):
    night = hall.started([ada, bob, eve], rounds=2)
    assert column(zoe.post(url(night, "/join")), "points")["zoe"] == 0
    over = hall.play_out(night)
    assert (column(over, "games")["zoe"], sum(column(over, "byes").values())) == (1, 1)


def test_a_latecomer_to_a_round_robin_meets_everybody(hall, ada, bob, eve, zoe):
    league = hall.started([ada, bob, eve], "round-robin")
    zoe.post(url(league, "/join"))
    assert column(hall.play_out(league), "points") == {"ada": 3, "bob": 2, "eve": 1, "zoe": 0}


def test_people_in_a_round_robin_rest_between_matches(hall, ada, bob):
    league = hall.play(hall.started([ada, bob], "round-robin", games=2))
    assert all(column(league, "break_until").values())
    assert hall.live(league) == {}
    hall.read(league, after_seconds=11)
    assert len(hall.live(league)) == 1


@pytest.mark.parametrize("how", ["leaves", "deletes the account", "is banned"])
def test_one_who_goes_in_the_middle_of_a_match_holds_nobody_up(hall, ada, bob, eve, zoe, how):
    night = hall.started([ada, bob, eve, zoe], rounds=2)
    if how == "leaves":
        ada.post(url(night, "/leave"))
    elif how == "is banned":
        accounts.set_status(hall.context, accounts.named(hall.context, "ada"), "banned")
    else:
        ada.delete("/v1/me")
        assert "ada" not in column(bob.get(url(night)), "rank")
    assert len(hall.live(night)) == 1
    over = hall.play_out(night)
    (gone,) = [row for row in over["standings"] if row["id"] == ada.id]
    assert (gone["entry"], gone["points"], gone["games"], gone["forfeits"]) == ("left", 0, 0, 1)
    assert sum(column(over, "points").values()) == 4


@pytest.mark.parametrize("has_moved", [False, True])
def test_a_swiss_game_is_played_only_if_the_one_who_leaves_had_moved(hall, ada, bob, has_moved):
    night = hall.started([ada, bob], rounds=1)
    (id,) = hall.live(night)
    leaver = mover_first(id, ada, bob)[0]
    if has_moved:
        leaver.act(leaver.match(id))
    leaver.post(url(night, "/leave"))
    row = hall.read(night)["standings"][1]
    assert (row["games"], row["abandoned"], row["forfeits"]) == (
        has_moved,
        has_moved,
        not has_moved,
    )


def test_a_deleted_name_is_gone_from_a_finished_tournament(hall, anyone, bob):
    private = anyone.sign_up("private-person")
    night = hall.play_out(hall.started([private, bob]))
    paths = [url(night, rest) for rest in ("", "/report.html", "/standings.csv")]
    assert all(private.name in anyone.http.get(path).text for path in paths)
    private.delete("/v1/me")
    assert not any(private.name in anyone.http.get(path).text for path in paths)


def test_an_aborted_match_is_played_again_on_a_new_deal(hall, anyone, ada, bob):
    night = hall.started([ada, bob], rounds=1)
    ((first, names),) = hall.live(night).items()
    hall.context.matches.abort(first)
    hall.read(night, after_seconds=11)
    ((second, same_names),) = hall.live(night).items()
    assert same_names == names
    assert anyone.match(first)["commitment"] != anyone.match(second)["commitment"]
    assert hall.play(night)["pairings"][0]["matches"] == [second]


def test_a_crash_between_storing_and_starting_loses_no_match(hall, ada, bob, monkeypatch):
    night = hall.create(entrants=["boss", "random"])
    hall.boss.post(url(night, "/start"))
    with monkeypatch.context() as patch:
        patch.setattr(matches.tournaments, "confirm_started", lambda *_: 1 / 0)
        runner.Runner(hall.context).step_all()
    assert len(hall.live(night)) == len(hall.boss.get("/v1/me")["matches"]) == 1


def test_a_process_that_wakes_late_does_not_start_a_finished_match_again(
    hall, ada, bob, monkeypatch
):
    night = hall.create()
    for player in (ada, bob):
        player.post(url(night, "/join"))
    hall.boss.post(url(night, "/start"))
    late = []
    with monkeypatch.context() as patch:
        patch.setattr(matches, "_start", lambda *arguments: late.append(arguments))
        runner.step(hall.context, night["id"])
    matches._start(*late[0])
    hall.play(night)
    matches._start(*late[0])
    assert ada.get("/v1/me")["matches"] == []


def test_matches_that_redis_has_lost_are_started_again(hall, server, ada, bob):
    night = hall.started([ada, bob])
    before = hall.live(night)
    server.redis.flushall()
    hall.read(night, after_seconds=31)
    assert hall.live(night) == before


def test_a_match_that_a_restore_drops_is_dealt_again_at_once_and_costs_nobody(
    hall, server, anyone, ada, bob
):
    night = hall.started([ada, bob], rounds=1)
    (id,) = hall.live(night)
    commitments = {anyone.match(id)["commitment"]}
    for _ in range(director.ATTEMPTS):
        server.redis.flushall()
        with writing(hall.context.engine) as connection:
            tournament_lists.wake_running(connection)
        assert list(hall.live(night)) == [id]
        commitments.add(anyone.match(id)["commitment"])
    assert len(commitments) == director.ATTEMPTS + 1
    server.pass_time(120)
    over = hall.play(night)
    assert (column(over, "points"), column(over, "forfeits")["bob"]) == ({"ada": 1, "bob": 0}, 0)


def test_a_dead_tie_is_a_shared_place_in_every_form(hall, anyone, ada, bob):
    league = hall.started([ada, bob], "round-robin", games=2)
    league = hall.play_out(league, loser=lambda names: names[0])
    assert column(league, "rank") == {"ada": 1, "bob": 1}
    assert "1,bob," in anyone.http.get(url(league, "/standings.csv")).text
    ada.delete("/v1/me")
    bob.delete("/v1/me")
    report = anyone.http.get(url(league, "/report.html")).text
    assert all(f"1. <bdi>Anonymous {number}" in report for number in (1, 2))
    assert "B.\u00a0<bdi>Anonymous 2" in report


@pytest.mark.parametrize("status", ["finished", "cancelled"])
def test_an_ended_tournament_keeps_its_standings_when_the_scoring_changes(
    hall, anyone, ada, bob, eve, monkeypatch, status
):
    night = hall.play(hall.started([ada, bob, eve], rounds=1 if status == "finished" else 2))
    hall.boss.delete(url(night))
    announced = hall.read(night)
    monkeypatch.setattr(results, "ranking", lambda _: [])
    eve.delete("/v1/me")
    erased = {"name": None, "entry": "left"}
    due = [row | erased if row["id"] == eve.id else row for row in announced["standings"]]
    assert (announced["status"], hall.read(night)["standings"]) == (status, due)


def test_cancelling_aborts_the_live_matches_and_keeps_the_results(hall, ada, bob):
    night = hall.play(hall.started([ada, bob], rounds=3))
    hall.read(night, after_seconds=11)
    (id,) = hall.live(night)
    ada.delete(url(night), "forbidden")
    assert hall.boss.delete(url(night))["status"] == "cancelled"
    assert ada.match(id)["abort_reason"] == "tournament_cancelled"
    assert column(hall.read(night, after_seconds=99), "points") == {"ada": 1, "bob": 0}
    assert hall.live(night) == {}
    ada.post(url(night, "/join"), expect="tournament_over")
