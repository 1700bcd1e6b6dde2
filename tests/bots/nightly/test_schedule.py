from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, time

import pytest
from sqlalchemy import select

from tachiai_bots.admin import start_nightly
from tachiai_bots.matchmaker import Matchmaker
from tachiai_bots.nightly_schedule import start_if_due
from tachiai_bots.runs import queries
from tachiai_bots.runs.kinds import open_plan
from tachiai_bots.tables import simulations
from tachiai_lab.league.nightly import nightly_plan
from tachiai_shared.broker import queue_lists
from tachiai_shared.games.registry import GAMES
from tachiai_shared.settings import Settings
from tests.bots.exporting import real_record

#: With no address, a client is refused at once, as if the matchmaker were away.
AWAY = Matchmaker("")


def nights_after_sweep(engine, day, hour, matchmaker=AWAY):
    start_if_due(engine, matchmaker, time(3, 0), datetime(2027, 1, day, hour, tzinfo=UTC))
    return [run["date"] for run in queries.listing(engine, None, {"limit": 9})["items"]]


def test_a_new_install_waits_for_its_first_night(engine):
    assert nights_after_sweep(engine, 1, 12) == []
    assert nights_after_sweep(engine, 1, 13) == []
    assert nights_after_sweep(engine, 2, 2) == []
    assert nights_after_sweep(engine, 2, 3) == ["2027-01-02"]
    assert nights_after_sweep(engine, 2, 23) == ["2027-01-02"]


def test_after_days_off_only_the_latest_night_is_caught_up(engine):
    nights_after_sweep(engine, 1, 12)
    assert nights_after_sweep(engine, 9, 1) == ["2027-01-08"]


def test_a_clock_set_back_over_the_hour_starts_no_second_run(engine):
    nights_after_sweep(engine, 1, 12)
    assert nights_after_sweep(engine, 9, 3) == nights_after_sweep(engine, 9, 2) == ["2027-01-09"]


def test_sweeps_at_the_same_moment_start_one_run(engine):
    with ThreadPoolExecutor(4) as pool:
        for day in (1, 2):
            seen = list(pool.map(nights_after_sweep, [engine] * 4, [day] * 4, [12] * 4))
    assert seen == [["2027-01-02"]] * 4


@pytest.mark.slow
def test_a_night_has_the_real_matches_unless_the_matchmaker_fails(engine, exports):
    exports.records["sumo"], matchmaker = [real_record()], Matchmaker(exports.url)
    for day, exports.status in (1, 200), (2, 200), (3, 503):
        nights_after_sweep(engine, day, 12, matchmaker)
    with engine.connect() as connection:
        plans = connection.scalars(select(simulations.c.plan).order_by(simulations.c.night)).all()
    rows = [[row for part in plan["parts"] for row in part["rows"]] for plan in plans]
    assert [[row["seeds"] for row in night if "players" in row] for night in rows] == [[1], []]


def test_the_operator_starts_a_run_now_that_no_player_can_cancel(
    api, database_url, shared_redis, exports
):
    id = start_nightly(Settings(shared_redis.url, database_url, matchmaker_url=exports.url))
    assert [run["id"] for run in api.get("/v1/simulations?kind=nightly").json["items"]] == [id]
    assert shared_redis.client.llen(queue_lists("simulations")[1]) == 1
    refusal = api.delete(f"/v1/simulations/{id}", headers={"Authorization": "Bearer ada"})
    assert refusal.status_code == 403


def test_a_night_is_twenty_minutes_of_every_pairing_and_the_built_in_rulesets():
    parts = nightly_plan(date(2027, 1, 1))["parts"]
    duels = {(part["game"], *sorted(part["bots"])) for part in parts if part["kind"] == "duel"}
    (playtest,) = [part for part in parts if part["kind"] == "playtest"]
    assert len(duels) == 6 * len(GAMES)
    assert len(playtest["rulesets"]) == len(GAMES["sumo"].rulesets)
    assert 18 * 60 < sum(open_plan(part).cost for part in parts) <= 20 * 60
