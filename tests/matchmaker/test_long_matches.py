"""Matches on a ruleset whose bouts all run to their 200th attack."""

import pytest
from sqlalchemy import update

from tachiai_matchmaker.model.dealing import deal, played_up_to
from tachiai_matchmaker.model.ids import new_id
from tachiai_matchmaker.model.match import CLOCKS, Player, Seat
from tachiai_matchmaker.stores.redis import Quotas
from tachiai_matchmaker.stores.sql import tables, transcripts
from tachiai_shared.games.referee import MAX_ACTIONS
from tachiai_shared.games.registry import GAMES
from tests.harness.greedy_account import ENDLESS
from tests.matchmaker.driving import challenge, mover_first, verified_record


@pytest.fixture
def nearly_full(server, ada, bob):
    """The id of such a match, two actions short of what a record holds."""
    seats = [Seat(Player(one.id, one.name, False), 1500) for one in (ada, bob)]
    dealt = deal(
        new_id("m"), "sumo", GAMES["sumo"].ruleset_reference(ENDLESS), CLOCKS["rapid"], seats
    )
    state, actions = dealt.state.copy(), []
    while len(actions) < MAX_ACTIONS - 2:
        actions.append(state.legal_actions()[0])
        state.apply(actions[-1])
    server.context.matches.start(played_up_to(dealt, actions), ada.id, Quotas())
    return dealt.terms.id


def test_it_ends_where_a_record_does_and_a_read_unpacks_only_what_it_returns(
    monkeypatch, nearly_full, ada, bob
):
    id, page = nearly_full, f"/v1/matches/{nearly_full}/events?after=1995&limit=10"
    while_live = ada.get(page)
    for status in ("live", "finished"):
        mover = mover_first(id, ada, bob)[0]
        before = mover.match(id)
        match = mover.act(before)
        assert match["status"] == status
    assert match["result"] == {"winners": [], "reason": "action_limit"}
    assert len(verified_record(ada, id)["actions"]) == MAX_ACTIONS

    sizes, unpack = [], transcripts.unpacked
    monkeypatch.setattr(transcripts, "unpacked", lambda it: sizes.append(len(it)) or unpack(it))
    assert mover.match(id) == mover.act(before) == match
    assert ada.get(page) == while_live
    assert [event["seq"] for event in while_live["items"]] == list(range(1996, 2006))
    assert 0 < max(sizes) < transcripts.LONG
    last = ada.events(id, 4000)
    while last[-1]["type"] != "game_over":
        last = ada.events(id, last[-1]["seq"])
    assert last[-1]["result"] == match["result"]


def test_a_match_in_a_later_format_is_refused_and_not_misread(server, ada, bob):
    ada.resign(id := challenge(ada, bob))
    with server.context.engine.begin() as connection:
        connection.execute(update(tables.matches).values(format=2))
    for path in (f"/v1/matches/{id}", f"/v1/matches/{id}/record", "/v1/matches"):
        assert ada.send_once("GET", path).status_code == 503
