"""What a worker does with a lease: play a chunk, or make the report and its pages."""

import gzip
import time
from collections.abc import Callable

from sqlalchemy import Engine, insert

from tachiai_bots.lab import page
from tachiai_bots.lab.chunks import play_chunk
from tachiai_bots.lab.plans import games_in_chunk
from tachiai_bots.nightly.report import nightly_report
from tachiai_bots.runs import leases, parts
from tachiai_bots.runs.leases import Lease
from tachiai_bots.runs.lifecycle import end
from tachiai_bots.tables import pages
from tachiai_shared.logs import get_logger, set_request_id
from tachiai_shared.storage.sql import writing

log = get_logger()


def work(engine: Engine, wake_another: Callable[[], None] = lambda: None) -> bool:
    """Do the next piece of work, and say whether there was one."""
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
        with leases.renewing(engine, lease):
            (_finish if lease.is_for_report else _play)(engine, lease)
    except Exception:
        log.exception("chunk_failed", simulation=lease.simulation, chunk=lease.number)
        leases.give_back(engine, lease)


def _play(engine: Engine, lease: Lease) -> None:
    started = time.process_time()
    part, number = parts.locate(lease.plan, lease.number)
    result = play_chunk(part, number)
    leases.store(engine, lease, result, games_in_chunk(part, number), time.process_time() - started)


def _finish(engine: Engine, lease: Lease) -> None:
    results = leases.results(engine, lease)
    if not results:
        return
    reports = parts.part_reports(lease.plan, results)
    is_nightly = lease.plan["kind"] == "nightly"
    report = nightly_report(engine, lease.plan, reports) if is_nightly else reports[0]
    rendered = [
        {
            "simulation": lease.simulation,
            "language": language,
            "gzipped_html": gzip.compress(page.render_html(report, language).encode(), 6),
        }
        for language in page.LANGUAGES
    ]
    with writing(engine) as connection:
        if not end(connection, lease.simulation, "finished", report=report):
            return
        connection.execute(insert(pages), rendered)
    log.info("simulation_finished", simulation=lease.simulation, kind=lease.plan["kind"])
    for regression in report.get("regressions", ()):
        log.warning("bot_weakened", simulation=lease.simulation, **regression)
