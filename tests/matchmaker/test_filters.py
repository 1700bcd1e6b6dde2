import json
from dataclasses import replace

import pytest

from tachiai_matchmaker.model.deals import deal
from tachiai_matchmaker.model.ids import new_id
from tachiai_matchmaker.model.match import CLOCKS, Player, Seat
from tachiai_matchmaker.model.times import now_ms, rfc3339
from tachiai_matchmaker.stores.redis import matches
from tachiai_matchmaker.stores.sql import history
from tachiai_shared.games.records import replay
from tachiai_shared.games.registry import GAMES
from tests.harness.waiting import wait_until
from tests.matchmaker.driving import CUSTOM, TAG, challenge

FOUR = {"game": TAG, "bot": "random"}


def ids(visitor, query):
    found, cursor = [], ""
    while cursor is not None:
        page = visitor.get(f"/v1/matches?{query}{cursor and '&cursor=' + cursor}")
        found, cursor = found + [match["id"] for match in page["items"]], page["next"]
    return found


def exported(visitor, query=""):
    answer = visitor.http.get(f"/v1/records?{query}", headers=visitor.headers())
    assert answer.headers["Content-Type"] == "application/x-ndjson; charset=utf-8"
    return [json.loads(line) for line in answer.text.splitlines()]


def arrange(server, *players, **options):
    seats = [Seat(Player(player.id, player.name, False), 1500) for player in players]
    dealt = deal(new_id("m"), "sumo", "standard", CLOCKS["rapid"], seats, tournament="t_cup")
    dealt = replace(dealt, **options)
    assert server.context.matches.start_arranged(dealt)
    return dealt


@pytest.mark.parametrize("ended", [False, True], ids=["live", "settled"])
def test_matches_are_filtered(server, anyone, ada, bob, eve, ended):
    rated, friendly = server.rated_match(ada, bob), challenge(ada, eve)
    cup = arrange(server, ada, bob).terms.id
    for id in (rated, friendly, cup) if ended else ():
        ada.resign(id)
    assert ids(anyone, "rated=true") == [rated]
    assert ids(anyone, "rated=false&player=ada") == [cup, friendly]
    assert ids(anyone, "player=ada&opponent=bob") == ids(ada, "opponent=bob") == [cup, rated]
    assert ids(eve, "opponent=bob") == []
    assert ids(anyone, "tournament=t_cup") == ids(anyone, "tournament=t_cup&player=bob") == [cup]
    assert ids(anyone, "tournament=t_cup&player=eve") == []
    assert ids(anyone, f"since={anyone.match(friendly)['created_at']}") == [cup, friendly]
    assert ids(anyone, "since=2100-01-01T00:00:00+01:00") == []
    assert ids(anyone, "since=1900-01-01") == [cup, friendly, rated]
    for wrong in ("rated=perhaps", "since=yesterday", "opponent=ada&player=ada"):
        anyone.get(f"/v1/matches?{wrong}", "invalid_request")


def test_a_filter_passes_over_a_bounded_number_of_matches_and_misses_none(
    server, monkeypatch, anyone, ada, bob, eve
):
    monkeypatch.setattr(history, "_MOST_PASSED_OVER", 2)
    monkeypatch.setattr(matches, "_MOST_PASSED_OVER", 2)
    wanted = []
    for number in range(16):
        id = challenge(ada, eve if number % 7 < 2 else bob)
        wanted += [id] * (number % 7 < 2)
        if number % 2:
            ada.resign(id)
    assert ids(ada, "opponent=eve&limit=1") == wanted[::-1]
    short = anyone.get("/v1/matches?rated=true&limit=1")
    assert short["items"] == []
    assert short["next"]


@pytest.mark.parametrize("window", [2, 2000])
def test_finished_since_finds_every_ending_whenever_its_match_began(
    server, monkeypatch, anyone, ada, bob, eve, window
):
    monkeypatch.setattr(history, "_MOST_PASSED_OVER", window)
    monkeypatch.setattr(matches, "_MOST_PASSED_OVER", window)
    games = ("sumo", "face-to-face")
    early = [challenge(ada, bob, game) for game in games * 4]
    cup, four = arrange(server, ada, bob).terms.id, ada.post("/v1/matches", FOUR)["id"]
    for id in early[::3]:
        last = ada.resign(id)["finished_at"]
    wait_until(lambda: rfc3339(now_ms()) > last)
    since = ada.resign(early[1])["finished_at"]
    late = [challenge(ada, eve, game) for game in games * 2]
    for id in (early[2], early[7], cup, four, late[0], late[3]):
        ada.resign(id)
    server.context.matches.abort(early[4])
    server.settle()
    # These two have ended, and SQL has not heard of it yet.
    server.context.matches.resign(early[5], 0), server.context.matches.resign(late[2], 0)

    ended = [late[3], late[2], late[0], four, cup, *(early[at] for at in (7, 5, 4, 2, 1))]
    for limit in (1, 3, 50):
        query = f"finished_since={since}&limit={limit}"
        assert ids(anyone, query) == ids(anyone, f"{query}&player=ada") == ended
        assert ids(anyone, f"{query}&player=bob&opponent=ada") == ended[4:]
        assert ids(anyone, f"{query}&player=random") == [four]
        assert ids(anyone, f"{query}&tournament=t_cup") == [cup]
        assert ids(anyone, f"{query}&status=aborted") == [early[4]]
        assert ids(anyone, f"{query}&since={ada.match(late[0])['created_at']}") == ended[:3]
        assert ids(anyone, f"{query}&status=live") == []
    ended.remove(early[4])
    assert [line["id"] for line in exported(anyone, f"finished_since={since}")] == ended
    assert len(ids(anyone, "finished_since=1900-01-01")) == len(ended) + 4
    assert ids(anyone, "finished_since=9999-01-01") == []
    anyone.get("/v1/matches?finished_since=lately", "invalid_request")


def test_finished_matches_are_exported_as_records_that_replay(anyone, ada, bob):
    public, private, _live = (challenge(ada, bob, ruleset=one) for one in (None, CUSTOM, None))
    ada.resign(public), ada.resign(private)
    (line,) = exported(anyone)
    assert line == {"id": public} | anyone.get(f"/v1/matches/{public}/record")
    assert replay(GAMES["sumo"], line).verified
    assert [line["id"] for line in exported(ada, "player=ada")] == [private, public]
    assert exported(anyone, "rated=true") == exported(anyone, "status=live") == []


def test_an_arranged_match_starts_once_and_is_aborted_for_an_absent_mover(server, ada, bob):
    dealt = arrange(server, ada, bob, awaited=[0, 1], show_within=30)
    id, first = dealt.terms.id, dealt.to_move
    mover = (ada, bob)[first]
    server.pass_time(29)
    match = mover.match(id)
    server.pass_time(100)
    while match["legal_actions"]:
        match = mover.act(match)
    server.pass_time(29)
    assert mover.match(id)["status"] == "live"
    server.pass_time(1)
    assert mover.match(id)["abort_reason"] == "no_show"
    assert server.context.matches.start_arranged(dealt) is None
