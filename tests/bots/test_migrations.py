from datetime import date

import pytest
from alembic.autogenerate import compare_metadata
from alembic.operations import Operations
from alembic.runtime.migration import MigrationContext
from sqlalchemy import select, update

from tachiai_bots import migrations
from tachiai_bots.migrations import r0004_replay_old_chunks
from tachiai_bots.runs import queries
from tachiai_bots.runs.kinds import open_plan
from tachiai_bots.runs.worker import work
from tachiai_bots.tables import chunks, metadata, simulations
from tachiai_lab.league.nightly import nightly_plan
from tachiai_lab.playtest.plan import playtest_plan
from tachiai_shared.storage.sql import writing
from tests.bots.simulating import duel, report_of, start, work_until_idle
from tests.lab.runs import stored


def test_the_migrations_make_the_tables_that_the_code_uses(engine, database_url):
    migrations.upgrade(database_url)
    with engine.connect() as connection:
        options = {"version_table": "bots_alembic_version"}
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, metadata) == []


def as_0_1_left_it(connection, id, plan):
    """Takes out of a run all that 0.2.0 added to a playtest's plan and chunks."""
    for part in plan.get("parts", [plan]):
        part.pop("warnings", None)
    connection.execute(update(simulations).where(simulations.c.id == id).values(plan=plan))
    for number, result in connection.execute(select(chunks.c.number, chunks.c.result)).all():
        if result and "metrics" in result:
            del result["metrics"]["late_doubt"]
            old = {"metrics": result["metrics"], "cards": result["cards"]}
            connection.execute(update(chunks).where(chunks.c.number == number).values(result=old))


@pytest.mark.parametrize("kind", ["playtest", "nightly"])
@pytest.mark.parametrize("unplayed", [0, 1])
def test_a_playtest_that_0_1_left_unfinished_ends_as_a_new_one_does(
    engine, monkeypatch, kind, unplayed
):
    monkeypatch.setattr("tachiai_lab.report.render_html", lambda *_: "")
    plan = playtest = playtest_plan("sumo", ["standard"], bots=["random"], games=3, seed="s")
    expected = report_of(playtest)
    if kind == "nightly":
        plan = nightly_plan(date(2027, 1, 1)) | {"parts": [duel(4), playtest]}
    id = start(engine, plan)
    for _ in range(open_plan(plan).chunk_count - unplayed):
        work(engine)
    with writing(engine) as connection:
        as_0_1_left_it(connection, id, plan)
        with Operations.context(MigrationContext.configure(connection)):
            r0004_replay_old_chunks.upgrade()

    assert queries.simulation(engine, id)["progress"]["done"] == (4 if kind == "nightly" else 0)
    work_until_idle(engine)
    run = queries.simulation(engine, id)
    assert run["progress"]["done"] == run["progress"]["total"]
    assert run["report"].get("playtests", [run["report"]]) == [stored(expected)]
