"""Who an organiser can bring in, and how a player stays out: for good, or for a round."""

from dataclasses import replace

from tachiai_matchmaker.tournaments import invitations, membership
from tests.matchmaker.tournaments.on_paper import column, names, url

SIT_OUT = {"rounds": 1}


def test_the_absent_are_brought_straight_back(hall, ada, bob):
    night = hall.started([ada, bob], rounds=3, repeat="weekly")
    assert column(hall.miss(night, ada), "entry")["bob"] == "absent"
    assert column(hall.invite(night, "bob"), "entry")["bob"] == "joined"


def test_one_who_was_removed_by_mistake_is_back_in_this_run_and_the_next(hall, ada, bob, eve):
    night = hall.started([ada, bob, eve], rounds=3, repeat="weekly")
    hall.play(night)
    removed = hall.remove(night, "ada")
    assert (names(removed["removed"]), column(removed, "removed")["ada"]) == (["ada"], True)
    assert ada.post(url(night, "/join"), expect="forbidden")["reason"] == "removed"
    for run in (hall.invite(night, "ada"), hall.read(night["next"])):
        assert (column(run, "entry")["ada"], run["removed"]) == ("joined", [])


def test_one_who_left_by_choice_is_only_invited_whatever_the_organiser_does(hall, ada, bob, eve):
    night = hall.started([ada, bob, eve], rounds=3)
    hall.play(night)
    hall.edit(night, paused=True)
    ada.post(url(night, "/leave"))
    for name in ("ada", "bob"):
        hall.remove(night, name)
    bob.post(url(night, "/leave"))
    for name in ("ada", "bob"):
        hall.invite(night, name)
    hall.remove(night, "bob")
    asked = hall.invite(night, "bob")
    assert names(asked["invited"]) == ["ada", "bob"]
    assert column(asked, "entry") == {"ada": "left", "bob": "left", "eve": "joined"}


def test_one_who_is_in_too_many_tournaments_by_now_is_only_invited(hall, ada, monkeypatch):
    monkeypatch.setattr(membership, "ENTRIES", replace(membership.ENTRIES, most=1))
    first, second = hall.create(), hall.create()
    ada.post(url(first, "/join"))
    hall.remove(first, "ada")
    ada.post(url(second, "/join"))
    assert names(hall.invite(first, "ada")["invited"]) == ["ada"]


def test_one_who_declines_is_shown_with_why_and_is_asked_only_so_often(hall, ada):
    night = hall.create(entrants=["ada"], open=False)
    for _ in range(invitations.MOST_INVITATIONS):
        assert hall.invite(night, "ada")["version"] == hall.invite(night, "ada")["version"]
        assert hall.read(night)["declined"] == []
        (declined,) = ada.post(url(night, "/leave"), {"reason": "game"})["declined"]
        assert (declined["name"], declined["reason"]) == ("ada", "game")
    hall.remove(night, "ada")
    assert hall.invite(night, "ada", "forbidden")["reason"] == "invited_enough"


def test_an_invitation_needs_the_organiser_a_player_and_a_place(hall, ada, bob):
    night = hall.create("gauntlet", games=5000, entrants=["ada"])
    ada.post(url(night, "/entrants"), {"name": "bob"}, "forbidden")
    assert hall.invite(night, "nobody", "not_found")["reason"] == "no_player"
    assert column(hall.invite(night, "greedy"), "entry") == {"greedy": "joined"}
    assert hall.invite(night, "bob", "tournament_full")["most"] == 2
    hall.boss.delete(url(night))
    hall.invite(night, "bob", "tournament_over")


def test_a_closed_gauntlet_keeps_the_one_it_tests(hall, ada):
    night = hall.create("gauntlet", games=2, entrants=["steady", "greedy", "random"], open=False)
    assert ada.post(url(night, "/join"), expect="forbidden")["reason"] == "invite_only"
    assert night["tested"]["name"] == "steady"
    hall.remove(night, "steady")
    hall.boss.post(url(night, "/start"))
    late = hall.invite(night, "steady")
    met = [sorted(names(pairing["players"])) for pairing in late["pairings"]]
    assert late["tested"]["name"] == "greedy"
    assert met == [["greedy", "random"], ["greedy", "steady"]]


def test_leaving_any_run_leaves_the_later_ones(hall, ada, bob, eve):
    night = hall.started([ada, bob, eve], rounds=1, repeat="daily")
    ada.post(url(night, "/leave"))
    assert hall.play(night)["status"] == "finished"
    bob.post(url(night, "/leave"))
    assert list(column(hall.read(night["next"]), "entry")) == ["eve"]


def test_one_who_sits_out_misses_one_round_and_is_back_by_itself(hall, ada, bob, eve):
    night = hall.started([ada, bob, eve], rounds=3)
    live = hall.live(night)
    for player in (ada, bob):
        assert column(player.post(url(night, "/leave"), SIT_OUT), "sits_out")[player.name]
    assert not column(bob.post(url(night, "/join")), "sits_out")["bob"]
    assert hall.live(night) == live
    hall.play(night)
    second = hall.read(night, 11)
    assert [sorted(names(it["players"])) for it in second["pairings"]] == [["bob", "eve"]]
    hall.play(night)
    hall.read(night, 11)
    rounds = ada.get(url(night, "?player=ada"))["card"]["rounds"]
    assert [row["status"] == "unpaired" for row in rounds] == [False, True, False]
    assert ada.post(url(night, "/leave"), SIT_OUT, "cannot_sit_out")["reason"] == "last_round"


def test_a_round_that_everybody_sits_out_is_skipped(hall, ada, bob):
    night = hall.started([ada, bob], rounds=3)
    for player in (ada, bob):
        player.post(url(night, "/leave"), SIT_OUT)
    hall.play(night)
    assert hall.read(night, 11)["pairings"] == []
    assert (hall.read(night, 11)["round"], len(hall.live(night))) == (3, 1)


def test_only_an_entrant_of_a_swiss_sits_out_and_only_one_round(hall, ada, bob):
    league, swiss = hall.started([ada, bob], "round-robin"), hall.create(entrants=["ada"])
    assert ada.post(url(league, "/leave"), SIT_OUT, "cannot_sit_out")["reason"] == "not_swiss"
    assert ada.post(url(swiss, "/leave"), SIT_OUT, "cannot_sit_out")["reason"] == "not_in"
    ada.post(url(swiss, "/leave"), {"rounds": 2}, "invalid_request")
