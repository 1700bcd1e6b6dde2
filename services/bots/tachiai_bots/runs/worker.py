"""What a worker does with a lease: play a chunk, plan the next stage, or make the report."""

import gzip
from collections.abc import Callable
from typing import Final, TypeVar

from sqlalchemy import Engine, insert

from tachiai_bots import designers
from tachiai_bots.runs import budget, leases, queries
from tachiai_bots.runs.kinds import SIMULATION_KINDS, first_chunk, open_to_play
from tachiai_bots.runs.leases import Lease
from tachiai_bots.runs.lifecycle import end, size_of
from tachiai_bots.runs.privacy import without_comments
from tachiai_bots.tables import OWNERS_PAGE, pages
from tachiai_lab import report as page
from tachiai_lab.league.nightly import NightlyPlan, compared
from tachiai_lab.runner.game_checks import blaming
from tachiai_lab.runner.plan import Plan
from tachiai_shared.games import GameError, Json
from tachiai_shared.logs import get_logger, set_request_id
from tachiai_shared.storage.sql import writing
from tachiai_shared.strength.regressions import HISTORY

log = get_logger()
Value = TypeVar("Value")

_NOTHING_TO_REPORT: Final = (
    "The run used up its processor time before it had anything to report: games under these "
    "rules last too long. Try quicker bots, fewer rulesets, or the command line."
)


def work(engine: Engine, wake_another: Callable[[], None] = lambda: None) -> bool:
    """Does the next piece of work, and returns whether there was one."""
    lease = leases.take(engine)
    if lease is None:
        return False
    set_request_id(lease.request_id)
    wake_another()
    fulfil(engine, lease)
    # The task sent above may have found nothing to do, and now the report or a retry is due.
    wake_another()
    return True


def fulfil(engine: Engine, lease: Lease) -> None:
    try:
        plan = open_to_play(lease.plan)
        number = lease.number - first_chunk(plan.stored)
        with leases.renewing(engine, lease) as meter:
            if number == _for_its_game(plan, lambda: plan.chunk_count):
                return _conclude(engine, lease, plan)
            result = _for_its_game(plan, lambda: plan.play(number, meter.seating))
        leases.store(engine, lease, result, plan.games_in_chunk(number), meter.uncharged())
    except budget.Stopped:
        log.info("chunk_stopped", simulation=lease.simulation, seconds=round(meter.seconds, 1))
        leases.cut_short(engine, lease)
    except GameError as error:
        # Another attempt would fail in the same way.
        log.exception("simulation_failed", simulation=lease.simulation, game=error.game)
        _fail(engine, lease, error.public)
    except Exception:
        log.exception("chunk_failed", simulation=lease.simulation, chunk=lease.number)
        leases.give_back(engine, lease)


def _for_its_game(plan: Plan, work: Callable[[], Value]) -> Value:
    """A nightly run has many games, and answers for each by itself."""
    return work() if isinstance(plan, NightlyPlan) else blaming(plan.stored["game"], work)


def _conclude(engine: Engine, lease: Lease, plan: Plan) -> None:
    stored = leases.results(engine, lease)
    if stored is None:
        return
    results = list(stored.values())
    if len(results) < plan.chunk_count:
        _finish_early(engine, lease, plan, stored)
    elif following := _for_its_game(plan, lambda: plan.next_stage(results)):
        leases.begin_stage(engine, lease, following)
    else:
        report = _for_its_game(plan, lambda: plan.report(results))
        if isinstance(plan, NightlyPlan):
            report = compared(report, queries.latest_reports(engine, plan.KIND, HISTORY))
        _finish(engine, lease, plan, report)


def _finish_early(engine: Engine, lease: Lease, plan: Plan, stored: dict[int, Json]) -> None:
    log.warning("simulation_over_budget", simulation=lease.simulation)
    results = {number - first_chunk(plan.stored): result for number, result in stored.items()}
    if report := _for_its_game(plan, lambda: plan.report_so_far(results)):
        _finish(engine, lease, plan, report | {"stopped": {"games_asked": plan.stored["games"]}})
    else:
        _fail(engine, lease, _NOTHING_TO_REPORT)


def _fail(engine: Engine, lease: Lease, error: str) -> None:
    with writing(engine) as connection:
        end(connection, lease.simulation, "failed", error=error)


def _finish(engine: Engine, lease: Lease, plan: Plan, report: Json) -> None:
    id = lease.simulation
    has_pages, kept = plan.KIND in SIMULATION_KINDS, plan.kept()
    zipped = _for_its_game(plan, lambda: _gzipped_pages(report)) if has_pages else {}
    if lease.owner and report.get("pace") not in (None, plan.stored.get("pace")):
        designers.remember(engine, lease.owner, report["game"], pace=report["pace"])
    size = size_of(kept) + size_of(report) + sum(map(len, zipped.values()))
    with writing(engine) as connection:
        if not end(connection, id, "finished", plan=kept, report=report, stored_bytes=size):
            return
        for language, html in zipped.items():
            row = {"simulation": id, "language": language, "gzipped_html": html}
            connection.execute(insert(pages), row)
    log.info("simulation_finished", simulation=id, kind=report["kind"])
    for regression in report.get("regressions", ()):
        log.warning("bot_weakened", simulation=id, **regression)


def _gzipped_pages(report: Json) -> dict[str, bytes]:
    public = without_comments(report)
    editions = {"": public} | ({} if public is report else {OWNERS_PAGE: report})
    return {
        language + suffix: gzip.compress(page.render_html(edition, language, True).encode(), 6)
        for suffix, edition in editions.items()
        for language in page.LANGUAGES
    }
