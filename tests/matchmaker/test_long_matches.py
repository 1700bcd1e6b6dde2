"""Matches that run to their limits, in actions or in bytes."""

import zlib

import orjson
import pytest
import sqlalchemy
from sqlalchemy import update

from tachiai_matchmaker.model import match as match_model
from tachiai_matchmaker.model.deals import deal, played_up_to
from tachiai_matchmaker.model.ids import new_id
from tachiai_matchmaker.model.match import CLOCKS, MATCH_BYTES, Player, Seat
from tachiai_matchmaker.players import quotas
from tachiai_matchmaker.stores.redis import Quotas
from tachiai_matchmaker.stores.redis.scripts import key
from tachiai_matchmaker.stores.sql import tables, transcripts
from tachiai_shared.games.interface import MAX_ACTIONS
from tachiai_shared.games.registry import GAMES
from tachiai_shared.storage import sql
from tests.harness.costly_rulesets import ENDLESS, WORDY
from tests.matchmaker.driving import (
    challenge,
    longest,
    mover_first,
    verified_record,
)
from tests.matchmaker.test_taken_up import migrated, take_up

DRAWN = {"winners": [], "reason": "action_limit"}


def begun(server, players, ruleset, count):
    """Starts a match after so many actions, or as many as fit, and returns its id."""
    seats = [Seat(Player(one.id, one.name, False), 1500) for one in players]
    reference = GAMES["sumo"].ruleset_reference(ruleset)
    dealt = deal(new_id("m"), "sumo", reference, CLOCKS["rapid"], seats)
    state, actions = GAMES[dealt.terms.game].new(dealt.terms.seed, dealt.ruleset), []
    while len(actions) < count:
        actions.append(longest(state.legal_actions()))
        state.apply(actions[-1])
    server.context.matches.start(played_up_to(dealt, actions), players[0].id, Quotas())
    return dealt.terms.id


def move(id, *players):
    mover = mover_first(id, *players)[0]
    before = mover.match(id)
    return mover.act(before, longest(before["legal_actions"]))


def pages_of_events(visitor, id):
    pages, cursor = [], "0"
    while cursor:
        page = visitor.http.get(f"/v1/matches/{id}/events?limit=5000&cursor={cursor}").json()
        pages, cursor = [*pages, page["items"]], page["next"]
    return pages


@pytest.fixture
def unpacked_bytes(monkeypatch):
    """A list that gets the size of all that is unpacked from the archive."""
    sizes, unpack = [], transcripts.unpacked

    def counted(content):
        sizes.append(len(zlib.decompress(content)))
        return unpack(content)

    monkeypatch.setattr(transcripts, "unpacked", counted)
    return sizes


def test_it_ends_where_a_record_does_and_a_read_unpacks_only_what_it_returns(
    server, monkeypatch, unpacked_bytes, ada, bob
):
    monkeypatch.setattr(match_model, "MATCH_BYTES", 2**40)
    id = begun(server, (ada, bob), ENDLESS, MAX_ACTIONS - 2)
    page = f"/v1/matches/{id}/events?after=1995&limit=10"
    while_live = ada.get(page)
    for status in ("live", "finished"):
        mover = mover_first(id, ada, bob)[0]
        before = mover.match(id)
        match = mover.act(before)
        assert match["status"] == status
    assert match["result"] == DRAWN
    assert len(verified_record(ada, id)["actions"]) == MAX_ACTIONS

    unpacked_bytes.clear()
    assert mover.match(id) == mover.act(before) == match
    assert ada.get(page) == while_live
    assert [event["seq"] for event in while_live["items"]] == list(range(1996, 2006))
    assert 0 < sum(unpacked_bytes) < transcripts.LONG
    assert pages_of_events(ada, id)[-1][-1]["result"] == match["result"]


def test_it_is_drawn_at_its_limit_in_bytes_and_its_record_unpacks_no_events(
    server, unpacked_bytes, ada, bob
):
    id = begun(server, (ada, bob), WORDY, 90)
    while (match := move(id, ada, bob))["status"] == "live":
        held = [key("match", id, *tail) for tail in ((), ("log",), ("events",))]
        in_redis = sum(server.redis.memory_usage(name, 0) for name in held)
    assert match["result"] == DRAWN
    assert MATCH_BYTES < in_redis < quotas.MATCH_ROOM
    (events,) = pages_of_events(ada, id)
    assert (events[-2]["to_move"], events[-1]["result"]) == (None, DRAWN)

    unpacked_bytes.clear()
    record = verified_record(ada, id)
    count = len(record["actions"])
    assert sum(None not in one["seconds"][-2:] for one in record["players"]) == 2
    assert take_up(ada, id, count - 1)["version"] == count
    assert sum(unpacked_bytes) < MATCH_BYTES / 8


@pytest.mark.parametrize("game", GAMES)
def test_a_match_on_a_built_in_ruleset_stays_far_from_that_limit(game):
    for ruleset in GAMES[game].rulesets:
        dealt = deal("m", game, ruleset, CLOCKS["rapid"], [], seed="long")
        state, actions = GAMES[dealt.terms.game].new(dealt.terms.seed, dealt.ruleset), []
        while state.result is None:
            actions.append(longest(state.legal_actions()))
            state.apply(actions[-1])
        assert played_up_to(dealt, actions).size < MATCH_BYTES / 10


def as_released(server, id, course):
    """Gives a settled match its row of earlier releases, with all its course and ruleset."""
    ruleset = orjson.loads(course.match.ruleset)
    whole = {
        "ruleset": ruleset,
        "state": orjson.loads(course.match.state) | {"ruleset": ruleset},
        "log": list(map(orjson.loads, course.log)),
        "events": list(map(orjson.loads, course.events)),
    }
    with sql.writing(server.context.engine) as connection:
        transcript = zlib.compress(orjson.dumps(whole), 3)
        connection.execute(update(tables.matches).filter_by(id=id).values(transcript=transcript))


def test_a_longer_match_of_an_earlier_release_opens_whole_at_a_bounded_cost(
    server, monkeypatch, database_url, unpacked_bytes, ada, bob
):
    with monkeypatch.context() as unlimited:
        unlimited.setattr(match_model, "MATCH_BYTES", 2**40)
        ids = [begun(server, (ada, bob), WORDY, count) for count in (400, 2)]
        for id in ids:
            move(id, ada, bob)
            server.context.matches.resign(id, 0)

    def everything():
        return [(ada.match(id), verified_record(ada, id), pages_of_events(ada, id)) for id in ids]

    courses, before = list(map(server.context.matches.course, ids)), everything()
    for id, course in zip(ids, courses, strict=True):
        as_released(server, id, course)
    monkeypatch.setattr(server.context, "engine", migrated(server, database_url))
    assert everything() == before
    with server.context.engine.connect() as connection:
        assert len(connection.execute(sqlalchemy.select(tables.rulesets)).all()) == 1

    pages = before[0][2]
    seqs = [event["seq"] for page in pages for event in page]
    assert seqs == list(range(1, len(courses[0].events) + 2))
    assert max(len(orjson.dumps(page)) for page in pages) < 2 * MATCH_BYTES < courses[0].match.size
    unpacked_bytes.clear()
    refusal = take_up(ada, ids[0], 399, expect=422)
    assert "too long to take up" in refusal["detail"]
    assert take_up(ada, ids[0], 50)["version"] == 51
    assert sum(unpacked_bytes) < MATCH_BYTES / 4
    server.context.engine.dispose()


def test_a_match_in_a_later_format_is_refused_and_not_misread(server, ada, bob):
    ada.resign(id := challenge(ada, bob))
    with server.context.engine.begin() as connection:
        connection.execute(update(tables.matches).values(format=2))
    for path in (f"/v1/matches/{id}", f"/v1/matches/{id}/record", "/v1/matches"):
        assert ada.send_once("GET", path).status_code == 503
