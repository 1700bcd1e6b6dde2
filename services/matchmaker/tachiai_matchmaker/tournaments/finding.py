"""Finds a tournament by its id, or gives the refusal."""

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.tournament import Tournament
from tachiai_matchmaker.stores.sql import tournament_lists
from tachiai_shared.http.problems import Problem


def find(context: Context, id: str) -> Tournament:
    """Without its entrants and its fixtures."""
    with context.engine.connect() as connection:
        if (found := tournament_lists.head(connection, id)) is None:
            raise _not_found()
    return found


def version_of(context: Context, id: str) -> int:
    with context.engine.connect() as connection:
        if (version := tournament_lists.version(connection, id)) is None:
            raise _not_found()
    return version


def too_late(tournament: Tournament) -> Problem:
    more = f" Its next run is {tournament.next}." if tournament.next else ""
    return Problem("tournament_over", f"The tournament is over.{more}")


def _not_found() -> Problem:
    return Problem("not_found", "No tournament has that id. `GET /v1/tournaments` lists them.")
