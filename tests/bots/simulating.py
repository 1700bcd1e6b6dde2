"""What the tests of simulations share."""

import time

from sqlalchemy import insert, update

from tachiai_bots.runs.kinds import open_plan
from tachiai_bots.runs.lifecycle import begin
from tachiai_bots.runs.worker import work
from tachiai_bots.tables import chunks, schedules
from tachiai_lab.duel.plan import duel_plan
from tachiai_shared.storage.sql import writing
from tests.lab.runs import play_chunk

DUEL = {"kind": "duel", "game": "sumo", "bots": ["greedy", "random"], "games": 8}


def token(name):
    return {"Authorization": f"Bearer {name}"}


def post(api, player="ada", headers=None, **changes):
    body = {name: value for name, value in (DUEL | changes).items() if value is not None}
    return api.post("/v1/simulations", json=body, headers=token(player) | (headers or {}))


def duel(games=8):
    return duel_plan(DUEL["game"], DUEL["bots"], games=games, seed="a seed")


def start(engine, plan):
    with writing(engine) as connection:
        return begin(connection, plan)


def work_until_idle(engine):
    while work(engine):
        pass


def let_leases_lapse(engine):
    with writing(engine) as connection:
        connection.execute(update(chunks).where(chunks.c.due_at > 0).values(due_at=0))


def trust_the_clock(engine):
    """Leaves the readings that two hours of sweeps would have."""
    readings = {"clock_read": time.time(), "clock_steady": time.time() - 7200}
    with writing(engine) as connection:
        connection.execute(schedules.delete().where(schedules.c.name.in_(readings)))
        for name, since in readings.items():
            connection.execute(insert(schedules).values(name=name, since=since))


def report_of(plan):
    """Played here, in order, once."""
    results = [play_chunk(plan, number) for number in range(open_plan(plan).chunk_count)]
    return untimed(open_plan(plan).report(results))


def untimed(report):
    return {name: value for name, value in report.items() if name != "seconds_per_decision"}
