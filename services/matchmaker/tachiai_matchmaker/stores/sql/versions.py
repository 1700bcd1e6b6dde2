"""The version that each bot says it is, and its results by version."""

from typing import NamedTuple

from sqlalchemy import Connection, case, select

from tachiai_matchmaker.model.match import Summary, house_bot_of
from tachiai_matchmaker.stores.sql.tables import insert_unless_there, players, version_results
from tachiai_shared.house import HOUSE_BOTS


class VersionResults(NamedTuple):
    bot_version: str
    game: str
    wins: int
    draws: int
    losses: int
    last_played_ms: int


def current(connection: Connection, player_ids: list[str]) -> dict[str, str | None]:
    query = select(players.c.id, players.c.bot_version).where(players.c.id.in_(player_ids))
    stored = {row.id: row.bot_version for row in connection.execute(query)}
    return {
        id: HOUSE_BOTS[name].version if (name := house_bot_of(id)) else stored.get(id)
        for id in player_ids
    }


def set_current(connection: Connection, player_id: str, bot_version: str | None) -> None:
    connection.execute(players.update().filter_by(id=player_id).values(bot_version=bot_version))


def count_result(connection: Connection, summary: Summary) -> None:
    """Add a finished match to the results of the accounts' versions that played it."""
    if summary.result is None or summary.terms.taken_from:
        return
    winners, columns, ended = summary.result["winners"], version_results.c, summary.finished_ms
    # In order of id, so that two matches cannot deadlock.
    for number, seat in sorted(enumerate(summary.terms.seats), key=lambda it: it[1].player.id):
        if seat.bot_version is None or seat.player.house_bot:
            continue
        which = {
            "player_id": seat.player.id,
            "game": summary.terms.game,
            "bot_version": seat.bot_version,
        }
        nothing = dict.fromkeys(("wins", "draws", "losses", "last_played_ms"), 0)
        connection.execute(insert_unless_there(connection, version_results), which | nothing)
        outcome = "wins" if number in winners else "losses" if winners else "draws"
        latest = case((columns.last_played_ms > ended, columns.last_played_ms), else_=ended)
        changes = {outcome: columns[outcome] + 1, "last_played_ms": latest}
        connection.execute(version_results.update().filter_by(**which).values(changes))


def results_of(connection: Connection, player_id: str, count: int) -> list[VersionResults]:
    """The most recently played first."""
    query = select(*(version_results.c[name] for name in VersionResults._fields))
    query = query.filter_by(player_id=player_id).order_by(version_results.c.last_played_ms.desc())
    return [VersionResults(*row) for row in connection.execute(query.limit(count))]
