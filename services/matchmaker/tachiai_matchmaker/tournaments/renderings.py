"""One tournament in each of its forms. A version is rendered once, however many follow it."""

import threading
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial
from weakref import WeakValueDictionary

import orjson

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.tournament import Tournament
from tachiai_matchmaker.stores.sql import tournament_lists, tournaments
from tachiai_matchmaker.tournaments import report, standings_csv, views
from tachiai_matchmaker.tournaments.lookup import version_of
from tachiai_matchmaker.tournaments.transaction import make_way
from tachiai_shared.http.side_process import run_aside
from tachiai_shared.strength.regressions import HISTORY

#: For each form of each tournament one request renders, and the others then find its work done.
_rendering: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()

#: Takes the tournament and its earlier runs.
Render = Callable[[Tournament, Sequence[Tournament]], bytes]


def as_json(
    context: Context, id: str, round: int | None = None, player_id: str | None = None
) -> bytes:
    def render(tournament: Tournament, earlier: Sequence[Tournament]) -> bytes:
        return orjson.dumps(views.tournament_json(tournament, earlier, round, player_id))

    return _rendered(context, id, f"json {round} {player_id}", render)


def as_html(context: Context, id: str, lang: str, time_zone: str | None = None) -> bytes:
    render = partial(report.page, lang=lang, time_zone=time_zone)
    return _rendered(context, id, f"html {lang} {time_zone}", render, aside=True)


def as_csv(context: Context, id: str) -> bytes:
    def render(tournament: Tournament, _earlier: object) -> bytes:
        return standings_csv.write(views.tournament_json(tournament, []))

    return _rendered(context, id, "csv", render)


def one_at_a_time(key: str) -> threading.Semaphore:
    return _rendering.setdefault(key, threading.Semaphore())


def _rendered(context: Context, id: str, form: str, render: Render, aside: bool = False) -> bytes:
    version, key = version_of(context, id), f"{id} {form}"

    def kept() -> bytes | None:
        found = context.recent_tournaments.get(key)
        return found[1] if found and found[0] >= version else None

    if rendered := kept():
        return rendered
    # A report may wait in the side process's queue, and must hold nobody up meanwhile.
    with nullcontext() if aside else one_at_a_time(key):
        if rendered := kept():
            return rendered
        tournament, earlier = tournaments.read(context.engine, id), []
        if tournament.previous:
            with context.engine.connect() as connection:
                earlier = tournament_lists.earlier_runs(connection, tournament, HISTORY)
        make_way()
        rendered = run_aside(render, tournament, earlier) if aside else render(tournament, earlier)
        context.recent_tournaments.keep(key, (tournament.version, rendered))
        return rendered
