"""What anyone may know of players: ratings, versions, who is online, and the leaderboard."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Final

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.match import NO_RATING, Player, Seat
from tachiai_matchmaker.model.names import name_key
from tachiai_matchmaker.model.ratings import Rating
from tachiai_matchmaker.model.times import now_ms, rfc3339
from tachiai_matchmaker.stores.sql import accounts, programs, ratings, versions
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
    online = player.id in _online_among(context, [player])
    return profile(context, player) | {"online": online, "versions": [*map(_results_json, results)]}


def set_bot_version(context: Context, player: Player, bot_version: str | None) -> None:
    with writing(context.engine) as connection:
        versions.set_current(connection, player.id, bot_version)


def seats_for(
    context: Context,
    players: Sequence[Player],
    game: str,
    pinned: Mapping[str, str | None] | None = None,
) -> list[Seat]:
    """With their ratings and versions as they are now.

    A hosted bot gets its newest program, or the one that `pinned` has for its id.
    """
    seats = []
    for player, profile in zip(players, _profiles(context, players), strict=True):
        rating = profile["ratings"][game]["rating"] if game in profile["ratings"] else NO_RATING
        seats.append(Seat(player, rating, bot_version=profile["bot_version"]))
    if hosted := {seat.player.id: seat for seat in seats if seat.player.is_hosted}:
        with context.engine.connect() as connection:
            playable = programs.playable(connection, hosted)
        for id, own in playable.items():
            if program := own.get((pinned[id] or "") if pinned else next(iter(own), "")):
                hosted[id].hosted, hosted[id].bot_version = program.hosted, program.version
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
    with context.engine.connect() as connection:
        if present is not None and bot is not False and context.settings.hosting:
            present = sorted(present + accounts.playing_bots(connection, cursor, limit))[:limit]
        ids = None if present is None else [id for _, id in present]
        players = accounts.active(connection, bot, cursor, limit, ids)
    names = [name_key(it.name or "") for it in players] if present is None else [*dict(present)]
    seen = ids or _online_among(context, players)
    items = [
        profile | {"online": player.id in seen}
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


def _online_among(context: Context, players: Sequence[Player]) -> set[str]:
    """A hosted bot is online whenever the server could run it."""
    found = {it.id for it in players if not it.is_hosted and context.presence.is_online(it)}
    if context.settings.hosting and (hosted := [it.id for it in players if it.is_hosted]):
        with context.engine.connect() as connection:
            found |= {id for id, own in programs.playable(connection, hosted).items() if own}
    return found


def _profiles(context: Context, players: Sequence[Player]) -> list[Json]:
    ids = [player.id for player in players]
    with context.engine.connect() as connection:
        rated, current = ratings.of_players(connection, ids), versions.current(connection, ids)
        owners = accounts.owners_of(connection, [it.id for it in players if it.is_hosted])
    return [
        asdict(player)
        | {"bot_version": current[player.id]}
        | {"owner": asdict(owners[player.id]) if player.id in owners else None}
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
