"""Who gets a tournament's places: an address's share, and the organiser's removals."""

import httpx
import pytest

from tests.matchmaker.tournaments.on_paper import column


@pytest.fixture
def elsewhere(anyone):
    """A client at another address."""
    transport = httpx.WSGITransport(anyone.http._transport.app, remote_addr="192.0.2.7")
    return httpx.Client(transport=transport, base_url="http://tachiai")


def url(tournament, rest=""):
    return f"/v1/tournaments/{tournament['id']}{rest}"


@pytest.mark.slow
def test_a_class_fits_into_a_round_robin_but_one_address_cannot_fill_it(hall, anyone, elsewhere):
    join = url(hall.create("round-robin"), "/join")
    answers = [anyone.sign_up().send("POST", join).status_code for _ in range(64)]
    assert answers == [200] * 51 + [409] * 13
    assert anyone.sign_up().at(elsewhere).post(join)["entrant_count"] == 52


def test_an_address_gets_no_more_places_by_being_removed(hall, anyone, ada, bob, elsewhere):
    made = hall.create("round-robin", games=500, entrants=["ada"])
    crowd = [anyone.sign_up() for _ in range(5)]
    assert made["max_entrants"] == 5
    for player in crowd[:4]:
        player.post(url(made, "/join"))
    for player in crowd[:3]:
        hall.boss.delete(url(made, f"/entrants/{player.name}"))
    assert "your address" in crowd[4].post(url(made, "/join"), expect="tournament_full")["detail"]
    for player in (ada, hall.boss, bob.at(elsewhere)):
        player.post(url(made, "/join"))
    assert list(column(hall.read(made), "entry")) == ["ada", crowd[3].name, "boss", "bob"]

    def addresses():
        with hall.context.engine.connect() as connection:
            return set(connection.exec_driver_sql("SELECT address FROM matchmaker_entrants"))

    assert len(addresses()) == 3
    assert "192.0.2.7" not in str(addresses())
    hall.boss.delete(url(made))
    assert addresses() == {(None,)}


def test_a_removed_player_loses_its_match_and_cannot_join_this_run_or_a_later(hall, ada, bob, eve):
    night = hall.started([ada, bob, eve], "round-robin", repeat="daily")
    ((match, (name, _)),) = hall.live(night).items()
    removed, path = {"ada": ada, "bob": bob, "eve": eve}[name], url(night, f"/entrants/{name}")
    removed.delete(path, "forbidden")
    assert column(hall.boss.delete(path), "entry")[name] == "left"
    assert removed.match(match)["result"]["reason"] == "resigned"
    hall.boss.delete(path)
    hall.boss.delete(url(night, "/entrants/steady"), "not_found")
    for _ in range(2):
        removed.post(url(night, "/leave"))
        removed.post(url(night, "/join"), expect="forbidden")
        over = hall.play_out(night)
        hall.boss.delete(url(over, f"/entrants/{name}"), "tournament_over")
        night = hall.read(over["next"], 86_400)
        assert (night["status"], name in column(night, "entry")) == ("running", False)
    removed.post(url({"id": night["next"]}, "/join"), expect="forbidden")


@pytest.mark.parametrize("how", ["removed", "deleted"])
def test_one_who_is_gone_before_the_start_holds_no_place(hall, ada, bob, elsewhere, how):
    made = hall.create("gauntlet", games=5000)
    ada.post(url(made, "/join"))
    hall.boss.post(url(made, "/join"))
    bob.at(elsewhere).post(url(made, "/join"), expect="tournament_full")
    hall.boss.delete(url(made, "/entrants/ada")) if how == "removed" else ada.delete("/v1/me")
    bob.at(elsewhere).post(url(made, "/join"))
    assert list(column(hall.boss.post(url(made, "/start")), "entry")) == ["boss", "bob"]
