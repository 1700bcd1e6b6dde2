"""What anyone may know of players: ratings, versions, who is online, and the leaderboard."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Final

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.match import NO_RATING, Player, Seat
from tachiai_matchmaker.model.names import name_key
from tachiai_matchmaker.model.ratings import Rating
from tachiai_matchmaker.model.times import now_ms, rfc3339
from tachiai_matchmaker.stores.sql import accounts, ratings, versions
from tachiai_matchmaker.stores.sql.versions import VersionResults
from tachiai_shared.games import Json
from tachiai_shared.http.cursors import read_cursor
from tachiai_shared.storage.sql import writing

_VERSIONS_SHOWN: Final = 20


def profile(context: Context, player: Player) -> Json:
    return _profiles(context, [player])[0]


def public_profile(context: Context, player: Player) -> Json:
    with context.engine.connect() as connection:
        results = versions.results_of(connection, player.id, _VERSIONS_SHOWN)
    online = context.presence.is_online(player)
    return profile(context, player) | {"online": online, "versions": [*map(_results_json, results)]}


def set_bot_version(context: Context, player: Player, bot_version: str | None) -> None:
    with writing(context.engine) as connection:
        versions.set_current(connection, player.id, bot_version)


def seats_for(context: Context, players: Sequence[Player], game: str) -> list[Seat]:
    """With their ratings and versions as they are now."""
    seats = []
    for player, profile in zip(players, _profiles(context, players), strict=True):
        rating = profile["ratings"][game]["rating"] if game in profile["ratings"] else NO_RATING
        seats.append(Seat(player, rating, bot_version=profile["bot_version"]))
    return seats


def listing(
    context: Context,
    limit: int,
    cursor: str = "",
    bot: bool | None = None,
    online: bool | None = None,
) -> Json:
    """Accounts in order of name. A page can be short, and yet have a next."""
    context.presence.flush()
    present = context.presence.online(bot, cursor, limit) if online else None
    ids = None if present is None else [id for _, id in present]
    with context.engine.connect() as connection:
        players = accounts.active(connection, bot, cursor, limit, ids)
    names = [name_key(it.name or "") for it in players] if present is None else [*dict(present)]
    items = [
        profile | {"online": online or context.presence.is_online(player)}
        for player, profile in zip(players, _profiles(context, players), strict=True)
    ]
    return {
        "items": [item for item in items if online in (None, item["online"])],
        "next": names[-1] if len(players if present is None else present) == limit else None,
    }


def leaderboard(context: Context, game: str, limit: int, cursor: str | None = None) -> Json:
    place = None if cursor is None else read_cursor(cursor, int, float, str)
    above, last = (place[0], place[1:]) if place else (0, None)
    with context.engine.connect() as connection:
        listed = ratings.listed(connection, game, limit + 1, last)
    items = [
        {"rank": rank} | asdict(player) | _rating_json(rating)
        for rank, (player, rating) in enumerate(listed[:limit], above + 1)
    ]
    if len(listed) <= limit:
        return {"items": items, "next": None}
    player, rating = listed[-2]
    return {"items": items, "next": f"{above + limit}~{rating.rating!r}~{player.id}"}


def _profiles(context: Context, players: Sequence[Player]) -> list[Json]:
    ids = [player.id for player in players]
    with context.engine.connect() as connection:
        rated, current = ratings.of_players(connection, ids), versions.current(connection, ids)
    return [
        asdict(player)
        | {"bot_version": current[player.id]}
        | {"ratings": {game: _rating_json(it) for game, it in rated[player.id].items()}}
        for player in players
    ]


def _results_json(results: VersionResults) -> Json:
    counts = results._asdict()
    last_played_at = rfc3339(counts.pop("last_played_ms"))
    games = results.wins + results.draws + results.losses
    return counts | {"games": games, "last_played_at": last_played_at}


def _rating_json(rating: Rating) -> Json:
    now = now_ms()
    return {
        "rating": round(rating.rating),
        "deviation": round(rating.at(now).deviation, 1),
        "games": rating.games,
        "provisional": rating.is_provisional(now),
    }
