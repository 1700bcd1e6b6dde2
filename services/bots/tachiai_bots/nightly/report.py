"""A nightly run's report: its parts' reports, set against the nights before."""

from typing import Final

from sqlalchemy import Engine, select

from tachiai_bots.nightly.regressions import regressions
from tachiai_bots.tables import simulations
from tachiai_shared.games import Json

FORMAT: Final = 1
HISTORY: Final = 30

IS_FINISHED_NIGHT: Final = (simulations.c.kind == "nightly") & (simulations.c.status == "finished")


def nightly_report(engine: Engine, plan: Json, reports: list[Json]) -> Json:
    duels = [report for report in reports if report["kind"] == "duel"]
    earlier = _latest_reports(engine)
    return {
        "format": FORMAT,
        "kind": "nightly",
        "date": plan["date"],
        "seed": plan["seed"],
        "duels": duels,
        "playtests": [report for report in reports if report["kind"] == "playtest"],
        "regressions": regressions(duels, earlier),
        "history": [_in_brief(night) for night in earlier],
    }


def _latest_reports(engine: Engine) -> list[Json]:
    """Oldest first."""
    newest_first = simulations.c.created_at.desc()
    found = select(simulations.c.report).where(IS_FINISHED_NIGHT).order_by(newest_first)
    with engine.connect() as connection:
        return list(connection.scalars(found.limit(HISTORY)))[::-1]


def _in_brief(night: Json) -> Json:
    shown = ("game", "bots", "score", "score_interval")
    duels = [{name: duel[name] for name in shown} for duel in night["duels"]]
    return {"date": night["date"], "duels": duels}
