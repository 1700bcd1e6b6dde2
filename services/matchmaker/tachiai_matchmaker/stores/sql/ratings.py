"""Players' ratings, and their order on the leaderboard."""

from dataclasses import fields
from itertools import product
from typing import Any, Final

from sqlalchemy import Connection, Row, literal, select, true, tuple_

from tachiai_matchmaker.model.games import house_rating
from tachiai_matchmaker.model.match import RANKED_GAMES, Player, house_bot_of
from tachiai_matchmaker.model.ratings import Rating
from tachiai_matchmaker.model.times import now_ms
from tachiai_matchmaker.stores.sql.tables import insert_unless_there, players, ratings
from tachiai_shared.games import Json

#: `Rating`'s fields, by their columns.
_STORED: Final = {
    **{field.name: field.name for field in fields(Rating) if field.name in ratings.c},
    "easy_wins_day": "unproven_day",
    "easy_wins": "unproven_games",
}


def of_players(connection: Connection, player_ids: list[str]) -> dict[str, dict[str, Rating]]:
    """Returns them by player and game. A house bot has only those that the games give it."""
    rows = connection.execute(select(ratings).where(ratings.c.player_id.in_(player_ids)))
    stored = {(row.player_id, row.game): row for row in rows}
    found: dict[str, dict[str, Rating]] = {id: {} for id in player_ids}
    for id, game in product(found, RANKED_GAMES):
        rating = _rating(stored.get((id, game)))
        if (bot := house_bot_of(id)) is None:
            found[id][game] = rating
        elif fixed := house_rating(game, bot):
            found[id][game] = rating.fixed_at(fixed)
    return found


def lock(connection: Connection, player_ids: list[str], game: str) -> list[Rating]:
    """Their ratings, which nobody else can change until this transaction ends."""
    rows = {}
    for id in sorted(player_ids):  # One order for all, so that none can deadlock.
        first = {"player_id": id, "game": game} | columns(Rating())
        connection.execute(insert_unless_there(connection, ratings), first)
        query = select(ratings).filter_by(player_id=id, game=game).with_for_update()
        rows[id] = connection.execute(query).one()
    return [_rating(rows[id]) for id in player_ids]


def save(connection: Connection, player_id: str, game: str, rating: Rating) -> None:
    which = (ratings.c.player_id == player_id) & (ratings.c.game == game)
    connection.execute(ratings.update().where(which).values(columns(rating)))


def columns(rating: Rating) -> Json:
    listing = {"listed": rating.is_listed, "listed_until_ms": rating.provisional_from_ms}
    return {column: getattr(rating, field) for column, field in _STORED.items()} | listing


def listed(
    connection: Connection, game: str, count: int, below: tuple[float, str] | None
) -> list[tuple[Player, Rating]]:
    """The best first. `below` is the rating and the id of the last one that the caller has."""
    query = (
        select(ratings, players.c.name, players.c.bot)
        .join(players, players.c.id == ratings.c.player_id)
        .where(ratings.c.game == game, ratings.c.listed == true())
        .where(ratings.c.listed_until_ms > now_ms(), players.c.standing == "active")
        .order_by(ratings.c.rating.desc(), ratings.c.player_id.desc())
        .limit(count)
    )
    if below is not None:
        place = tuple_(ratings.c.rating, ratings.c.player_id)
        query = query.where(place < tuple_(*map(literal, below)))
    return [
        (Player(row.player_id, row.name, row.bot), _rating(row))
        for row in connection.execute(query)
    ]


def _rating(row: Row[Any] | None) -> Rating:
    stored = {field: getattr(row, column) for column, field in _STORED.items()} if row else {}
    return Rating(**stored)
