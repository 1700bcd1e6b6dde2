"""Finds one tournament by its id, or lists many in brief."""

from sqlalchemy import Connection

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.model.tournament import Tournament
from tachiai_matchmaker.stores.sql import tournament_lists
from tachiai_matchmaker.tournaments import views
from tachiai_shared.games import Json
from tachiai_shared.http.cursors import read_cursor
from tachiai_shared.http.problems import Problem


def page(
    context: Context,
    reader: Player | None,
    player: Player | None,
    limit: int,
    cursor: str | None = None,
    status: str | None = None,
    series: str | None = None,
) -> Json:
    """Those on custom rulesets are only in a player's own list, and in their series'."""
    is_own = player is not None and reader is not None and player.id == reader.id
    before = None if cursor is None else read_cursor(cursor, int, str)
    search = tournament_lists.Search(
        status, player.id if player else None, series, is_own or bool(series)
    )
    with context.engine.connect() as connection:
        found = tournament_lists.newest(connection, search, before, limit + 1)
        items = summaries(connection, found[:limit], reader)
    last = found[limit - 1] if len(found) > limit else None
    return {"items": items, "next": last and f"{last.created_ms}~{last.id}"}


def summaries(connection: Connection, found: list[Tournament], reader: Player | None) -> list[Json]:
    if not (ids := [tournament.id for tournament in found]):
        return []
    sizes = tournament_lists.sizes(connection, ids)
    entries = tournament_lists.entries(connection, ids, reader.id) if reader else {}
    return [
        views.summary_json(it, sizes.get(it.id, 0)) | {"entry": entries.get(it.id)} for it in found
    ]


def find(context: Context, id: str) -> Tournament:
    """Returns it without its entrants and its fixtures."""
    with context.engine.connect() as connection:
        if (found := tournament_lists.head(connection, id)) is None:
            raise _not_found()
    return found


def version_of(context: Context, id: str) -> int:
    with context.engine.connect() as connection:
        if (version := tournament_lists.version(connection, id)) is None:
            raise _not_found()
    return version


def require_organiser(context: Context, id: str, player: Player) -> Tournament:
    """Returns what `find` does, if that player is its organiser."""
    if (found := find(context, id)).organiser.id != player.id:
        detail = "Only its organiser can direct a tournament."
        raise Problem("forbidden", detail, reason="not_organiser")
    return found


def too_late(tournament: Tournament) -> Problem:
    more = f" Its next run is {tournament.next}." if tournament.next else ""
    return Problem("tournament_over", f"The tournament is over.{more}")


def _not_found() -> Problem:
    return Problem("not_found", "No tournament has that id. `GET /v1/tournaments` lists them.")
