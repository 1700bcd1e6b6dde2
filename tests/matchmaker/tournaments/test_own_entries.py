"""The `tournaments` of `/v1/me`, from which a client keeps a player from forfeiting."""

import time
from dataclasses import replace
from datetime import datetime

from tachiai_matchmaker.model import delays, director
from tachiai_matchmaker.stores.sql import tournaments
from tachiai_matchmaker.tournaments import audience
from tests.matchmaker.driving import mover_first
from tests.matchmaker.tournaments.on_paper import column, url
from tests.matchmaker.tournaments.test_directing import NOW, advance, started


def own(player):
    (found,) = player.get("/v1/me")["tournaments"]
    return found


def test_each_change_to_a_players_tournament_gives_me_a_new_version(hall, ada, bob, eve):
    night, last = hall.create(entrants=["ada", "boss"], rounds=3), ada.get("/v1/me")

    def has(**fields):
        nonlocal last
        before, last = last, ada.get("/v1/me")
        assert last["version"] > before["version"]
        assert {name: last["tournaments"][0][name] for name in fields} == fields

    bob.post(url(night, "/join"))
    has(entry="invited", entrant_count=2, rank=None, pairing=None)
    for player in (ada, eve):
        player.post(url(night, "/join"))
    has(entry="joined", entrant_count=4)
    hall.edit(night, name="Club")
    has(name="Club", next_at=None)
    hall.boss.post(url(night, "/start"))
    mine, other = sorted((live := hall.live(night)), key=lambda id: "ada" not in live[id])
    has(round=1, rank=1, pairing="live", match=mine)
    ada.match(mine)
    has(show_up_by=None)
    hall.context.matches.resign(other, 0)
    hall.read(night)
    has(rank=3, points=0)
    ada.post(url(night, "/leave"), {"rounds": 1})
    has(sits_out=True)
    resting = hall.play(night)
    has(points=1, pairing="played", match=None, next_at=resting["delay"]["until"])
    hall.edit(night, paused=True)
    has(paused=True, next_at=None)
    hall.edit(night, paused=False)
    table = hall.read(night, 11)
    has(round=2, sits_out=False, pairing="unpaired", rank=column(table, "rank")["ada"])
    ada.post(url(night, "/leave"))
    assert ada.get("/v1/me")["tournaments"] == []


def test_one_who_is_in_another_match_is_told_how_long_it_has_and_then_that_it_is_absent(
    hall, server, ada, bob
):
    practice = ada.post("/v1/matches", {"game": "sumo", "bot": "random"})["id"]
    night = hall.started([ada, bob], rounds=2)
    id = own(bob)["match"]
    match = bob.match(id)
    while match["legal_actions"]:
        match = bob.act(match)
    server.pass_time(10)
    before = time.time()
    called = own(ada)
    assert called["match"] == id
    assert before < datetime.fromisoformat(called["show_up_by"]).timestamp() <= time.time() + 20
    assert own(bob)["show_up_by"] is None
    server.pass_time(21)
    hall.read(night)
    assert (own(ada)["entry"], own(ada)["pairing"]) == ("absent", "forfeit")
    missed = bob.match(id)
    assert missed["players"][missed["left_by"]]["name"] == "ada"
    assert ada.match(practice)["status"] == "live"


def test_moves_and_invitations_never_cause_the_whole_tournament_to_be_read(
    hall, ada, bob, eve, monkeypatch
):
    hall.started([ada, bob], entrants=["eve"])
    reads, read = [], tournaments.read
    monkeypatch.setattr(tournaments, "read", lambda *it: reads.append(it) or read(*it))
    assert (own(eve)["entry"], reads) == ("invited", [])
    for _ in range(3):
        id = own(ada)["match"]
        mover = mover_first(id, ada, bob)[0]
        mover.act(mover.match(id))
        assert own(bob)["match"] == id
    assert len(reads) == 1


def test_in_a_large_field_a_result_wakes_only_its_players_and_a_pause_everybody():
    tournament = started("swiss", 66)
    for entrant in tournament.entrants.values():
        entrant.player = replace(entrant.player, bot=False)
    first, before = advance(tournament)[0], audience.sight_of(tournament)
    director.enter_result(tournament, first, director.Ending([0], "ring_out"), NOW)
    assert audience.with_news(before, tournament) == set(first.players)
    delays.set_paused(tournament, True, NOW)
    assert len(audience.with_news(before, tournament)) == 66
    assert audience.with_an_event(before, tournament) == set()
