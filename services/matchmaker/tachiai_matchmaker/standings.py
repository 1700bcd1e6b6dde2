"""Players' standings in SQL, and the leaderboard."""

import math
from dataclasses import fields
from typing import Any, Final

from sqlalchemy import Connection, Row, literal, select, true, tuple_

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.match import Player, Seat, house_bot_of
from tachiai_matchmaker.ratings import Standing
from tachiai_matchmaker.tables import insert_unless_there, players, ratings
from tachiai_matchmaker.times import now_ms
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.games.registry import GAMES

_STORED: Final = [field.name for field in fields(Standing) if field.name in ratings.c]


def standings_of(context: Context, player: Player) -> dict[str, Standing]:
    with context.engine.connect() as connection:
        rows = connection.execute(select(ratings).where(ratings.c.player_id == player.id))
        stored = {row.game: row for row in rows}
    return {game: _standing(player.id, game, stored.get(game)) for game in GAMES}


def seat_for(context: Context, player: Player, game: str) -> Seat:
    return Seat(player, round(standings_of(context, player)[game].rating))


def lock(connection: Connection, player_ids: list[str], game: str) -> list[Standing]:
    """Their standings, which nobody else can change until this transaction ends."""
    rows = {}
    for id in sorted(player_ids):  # One order for all, so that none can deadlock.
        first = {"player_id": id, "game": game} | columns(Standing())
        connection.execute(insert_unless_there(connection, ratings), first)
        query = select(ratings).filter_by(player_id=id, game=game).with_for_update()
        rows[id] = connection.execute(query).one()
    return [_standing(id, game, rows[id]) for id in player_ids]


def save(connection: Connection, player_id: str, game: str, standing: Standing) -> None:
    which = (ratings.c.player_id == player_id) & (ratings.c.game == game)
    connection.execute(ratings.update().where(which).values(columns(standing)))


def columns(standing: Standing) -> Json:
    listing = {"listed": standing.is_listed, "listed_until_ms": standing.provisional_from_ms}
    return {name: getattr(standing, name) for name in _STORED} | listing


def rating_json(standing: Standing) -> Json:
    now = now_ms()
    return {
        "rating": round(standing.rating),
        "deviation": round(standing.at(now).deviation, 1),
        "games": standing.games,
        "provisional": standing.is_provisional(now),
    }


def leaderboard(context: Context, game: str, limit: int, cursor: str | None = None) -> Json:
    query = (
        select(ratings, players.c.name, players.c.bot)
        .join(players, players.c.id == ratings.c.player_id)
        .where(ratings.c.game == game, ratings.c.listed == true())
        .where(ratings.c.listed_until_ms > now_ms(), players.c.standing == "active")
        .order_by(ratings.c.rating.desc(), ratings.c.player_id.desc())
        .limit(limit + 1)
    )
    above = 0
    if cursor is not None:
        above, *last = _read_cursor(cursor)
        place = tuple_(ratings.c.rating, ratings.c.player_id)
        query = query.where(place < tuple_(*map(literal, last)))
    with context.engine.connect() as connection:
        rows = connection.execute(query).all()
    items = [
        {"rank": rank, "id": row.player_id, "name": row.name, "bot": row.bot}
        | rating_json(_standing(row.player_id, game, row))
        for rank, row in enumerate(rows[:limit], above + 1)
    ]
    if len(rows) <= limit:
        return {"items": items, "next": None}
    return {"items": items, "next": f"{above + limit}~{rows[-2].rating!r}~{rows[-2].player_id}"}


def _read_cursor(cursor: str) -> tuple[int, float, str]:
    try:
        rank, rating, player_id = cursor.split("~")
        if 0 < int(rank) < 2**31 and math.isfinite(float(rating)):
            return int(rank), float(rating), player_id
    except ValueError:
        pass
    raise InvalidInput("cursor", "Must be the `next` of an earlier page of this list.")


def _standing(player_id: str, game: str, row: Row[Any] | None) -> Standing:
    standing = Standing(**{name: getattr(row, name) for name in _STORED}) if row else Standing()
    house_bot = house_bot_of(player_id)
    return standing.of_house_bot(house_bot, game) if house_bot else standing
