"""Real matches in playtests and in the nightly run."""

import time
from datetime import UTC, date, datetime
from itertools import chain, repeat

import orjson
import pytest
from sqlalchemy import select

from tachiai_bots import real_matches
from tachiai_bots.api.schemas import Simulation
from tachiai_bots.matchmaker import Matchmaker
from tachiai_bots.runs import leases, worker
from tachiai_bots.tables import metadata, simulations, whole_plans
from tachiai_lab.league.nightly import nightly_plan
from tachiai_lab.playtest.plan import playtest_plan
from tachiai_lab.playtest.records import MAX_RECORDS
from tachiai_shared.http.problems import Problem
from tests.bots.exporting import COMMENT, real_record
from tests.bots.simulating import post, start, token, work_until_idle

REAL = {"kind": "playtest", "bots": ["random"], "games": 2, "rulesets": ["standard"]}
REAL |= {"real_matches": True}
NOW = datetime(2027, 1, 31, tzinfo=UTC)
BOTS = True, True


@pytest.fixture
def api(open_api, exports):
    exports.records["standard"] = [real_record(comment=COMMENT), real_record(1)]
    return open_api(matchmaker_url=exports.url)


def all_stored(engine):
    with engine.connect() as connection:
        rows = (row for it in metadata.tables.values() for row in connection.execute(select(it)))
        return str(list(map(tuple, rows)))


def fetched(exports, **counts):
    exports.records = {name: [{"of": name}] * count for name, count in counts.items()}
    found = real_matches.for_playtest(Matchmaker(exports.url), "Bearer a", "sumo", list(counts))
    return list(map(len, found))


@pytest.mark.slow
def test_a_playtest_has_its_owners_matches_and_only_he_reads_their_comments(api, engine, exports):
    created = post(api, **REAL)
    path, own = created.location, token("ada")
    asked = {"game": "sumo", "ruleset": "standard", "limit": MAX_RECORDS, "bare": True}
    assert (exports.asked, created.json["shared"]) == ([("Bearer ada", asked)], False)
    assert not any(private in all_stored(engine) for private in ("Bearer", "player-0"))
    work_until_idle(engine)
    run = api.patch(path, json={"shared": True}, headers=own).json
    assert Simulation().validate(run) == {}
    real = run["report"]["results"][-1]
    assert (real["bot"], real["players"], real["matches"]) == (None, "people", 2)
    for rest in "", "/answers", "/report.html", "/report.html?lang=it&download=true":
        assert COMMENT in api.get(path + rest, headers=own).text
        other = api.get(path + rest, headers=token("bob"))
        assert (other.status_code, COMMENT in other.text) == (200, False)


def test_a_repeated_key_gets_the_same_run_whatever_changed_meanwhile(api, exports):
    key = {"Idempotency-Key": "one"}
    first = post(api, headers=key, **REAL).json
    exports.records["standard"].append(real_record(2))
    api.put("/v1/goals/sumo", json={"goals": ["skill_gap>now"]}, headers=token("ada"))
    assert (post(api, headers=key, **REAL).json, len(exports.asked)) == (first, 1)
    for change in {"real_matches": False}, {"shared": True}:
        assert post(api, headers=key, **REAL | change).json["errors"].keys() == {"Idempotency-Key"}


@pytest.mark.parametrize("status", ["finished", "cancelled", "failed"])
def test_the_records_are_dropped_however_the_run_ends(api, engine, monkeypatch, status):
    def size():
        with engine.connect() as connection:
            return connection.scalar(select(simulations.c.stored_bytes))

    path, before = post(api, **REAL).location, size()
    assert real_record()["seed"] in all_stored(engine)
    worker.work(engine)
    if status == "cancelled":
        api.delete(path, headers=token("ada"))
    elif status == "failed":
        monkeypatch.setattr(leases, "MAX_ATTEMPTS", 0)
    work_until_idle(engine)
    assert api.get(path, headers=token("ada")).json["status"] == status
    assert real_record()["seed"] not in all_stored(engine)
    assert status == "finished" or size() < before / 2


@pytest.mark.slow
def test_the_latest_pace_goes_to_its_owners_later_playtests_of_that_game(api, engine, exports):
    def pace(player="ada", **changes):
        path = post(api, player, **REAL | changes).location
        work_until_idle(engine)
        return api.get(path, headers=token(player)).json["report"]["pace"]

    assert pace() == 2
    exports.records["standard"] = [real_record(seconds=5)] * 2
    assert pace() == pace(real_matches=None) == 5
    assert pace("bob", real_matches=None) is pace(game="sumo-tag", real_matches=None) is None


@pytest.mark.parametrize(("status", "passed_on"), [(500, 503), (429, 429)])
def test_no_playtest_starts_without_the_matches_it_asked_for(api, exports, status, passed_on):
    exports.status = status
    assert post(api, **REAL).status_code == passed_on
    assert api.get("/v1/simulations?mine=true", headers=token("ada")).json["items"] == []


def test_a_run_that_is_refused_anyway_fetches_nothing(api, exports):
    assert post(api, **REAL | {"games": 10**6}).status_code == 422
    assert [post(api).status_code for _ in range(2)] == [202, 202]
    assert (post(api, **REAL).status_code, exports.asked) == (429, [])


@pytest.mark.slow
def test_rulesets_share_the_limit_and_take_what_others_leave(exports):
    assert fetched(exports, a=900, b=3, c=0) == [MAX_RECORDS - 3, 3, 0]
    assert fetched(exports, a=200, b=0, c=900) == [200, 0, MAX_RECORDS - 200]
    exports.asked.clear()
    counts = fetched(exports, **{f"r{place}": 900 * (place > 0) for place in range(24)})
    assert (sum(counts), max(counts) - min(counts[1:])) == (MAX_RECORDS, 1)
    assert len(exports.asked) <= 2 * 24


def test_long_records_stop_at_the_limit_of_bytes(exports, monkeypatch):
    monkeypatch.setattr(real_matches, "MAX_BYTES", 10 * len(orjson.dumps({"of": "a"})))
    assert fetched(exports, a=900, b=2) == [8, 2]


def test_an_export_that_outlasts_its_time_is_given_up(exports):
    exports.records["sumo"] = repeat(real_record())
    with pytest.raises(Problem, match="has not answered in time"):
        list(map(len, Matchmaker(exports.url).rated("sumo", NOW, time.monotonic() + 0.05)))


def test_a_night_takes_people_from_thirty_days_of_rated_matches_and_stops_among_bots(
    exports, monkeypatch
):
    monkeypatch.setattr(real_matches, "MAX_PASSED_OVER", 50)
    newest = [real_record(0, BOTS), real_record(1), real_record(2, (True, False))]
    exports.records["sumo"] = chain(newest, repeat(real_record(3, BOTS)))
    found = real_matches.for_night(Matchmaker(exports.url), NOW)
    assert found == {"sumo": newest[1:], "face-to-face": []}
    query = {"game": "sumo", "rated": "true", "since": "2027-01-01T00:00:00+00:00"}
    assert (None, query) in exports.asked


@pytest.mark.slow
def test_a_nights_report_has_its_real_matches_and_no_names(api, engine, exports):
    exports.records["sumo"] = [real_record()]
    found = real_matches.for_night(Matchmaker(exports.url), NOW)
    playtest = playtest_plan("sumo", ["standard"], bots=[], records=[found["sumo"]])
    id = start(engine, nightly_plan(date(2027, 1, 31)) | {"parts": [playtest]})
    work_until_idle(engine)
    run, page = (api.get(f"/v1/simulations/{id}{rest}") for rest in ("", "/report.html"))
    assert run.json["report"]["playtests"][0]["results"][0]["matches"] == 1
    assert (page.status_code, "player-0" in run.text + page.text) == (200, False)
    with engine.connect() as connection:
        assert connection.execute(select(whole_plans)).all() == []
