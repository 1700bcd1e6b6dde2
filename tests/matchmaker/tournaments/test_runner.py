"""What a step costs, and whose turn it is."""

from copy import deepcopy
from random import Random

import pytest

from tachiai_matchmaker.model import director
from tachiai_matchmaker.model.tournament import SYSTEMS
from tachiai_matchmaker.stores.sql import tournaments
from tachiai_matchmaker.tournaments import runner
from tachiai_shared.storage.sql import writing
from tests.matchmaker.tournaments.test_directing import ENDINGS, NOW, advance, started


def gauntlet(hall, games, **terms):
    return hall.started([], "gauntlet", entrants=["random", "steady"], games=games, **terms)


def test_a_step_of_a_long_gauntlet_reads_only_the_next_few_games(hall, monkeypatch):
    long, read = gauntlet(hall, 5000), []
    hall.context.matches.resign(min(before := hall.live(long)), 0)
    hall.server.settle()
    with monkeypatch.context() as patch:
        fixture = tournaments.Fixture
        patch.setattr(tournaments, "Fixture", lambda *row: read.append(row) or fixture(*row))
        runner.step(hall.context, long["id"])
    assert 8 < len(read) < 50
    after = hall.live(long)
    assert (len(after), len(after.keys() - before.keys())) == (8, 1)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_partial_step_starts_the_matches_that_a_whole_one_would(system):
    for seed in range(20):
        rng = Random(seed)
        whole = started(system, rng.randint(2, 7), games=rng.randint(1, 6))
        for entrant in whole.entrants.values():
            entrant.concurrency = rng.randint(1, 3)
        while live := advance(whole):
            loaded = {it.number for it in whole.fixtures if it in live or system == "swiss"}
            director.enter_result(whole, rng.choice(live), rng.choice(ENDINGS), NOW)
            partial = deepcopy(whole)
            stored = partial.fixtures
            partial.fixtures = [it for it in stored if it.number in loaded]

            def first_waiting(ids, besides, stored=stored):
                waiting = [it for it in stored if it.progress == "waiting"]
                return [
                    it for it in waiting if {*it.players} <= {*ids} and it.number not in besides
                ][:2]

            director.carry_on(partial, NOW, lambda it: f"m{it.number}.{it.attempts}", first_waiting)
            advance(whole)
            assert partial.due_ms == 0 or stored == whole.fixtures


def test_an_organiser_with_many_due_tournaments_holds_up_no_other(hall, ada, monkeypatch):
    crowd = [hall.create()["id"] for _ in range(10)]
    job, stepped, step = runner.Runner(hall.context), [], runner.step
    monkeypatch.setattr(runner, "_PASS", 0)
    monkeypatch.setattr(runner, "step", lambda *given: stepped.append(given[1]) or step(*given))
    assert job.step_all()
    own = hall.create(by=ada)["id"]
    while job.step_all():
        pass
    assert (stepped[1], sorted(stepped)) == (own, sorted([own, *crowd]))


def test_a_tournament_whose_row_is_held_is_skipped_until_it_is_free(hall):
    if hall.context.engine.dialect.name == "sqlite":
        pytest.skip("SQLite has one lock for all.")
    terms = {"entrants": ["random", "steady"], "starts_at": hall.create()["created_at"]}
    held, other = (hall.create(**terms)["id"] for _ in range(2))
    job = runner.Runner(hall.context)

    def statuses():
        while job.step_all():
            pass
        return [hall.boss.get(f"/v1/tournaments/{id}")["status"] for id in (held, other)]

    with writing(hall.context.engine) as connection, tournaments.editing(connection, held):
        assert statuses() == ["open", "running"]
    assert statuses() == ["running", "running"]
