"""Signing up, finding a player by name, and closing an account."""

from dataclasses import asdict

from sqlalchemy import select

from tachiai_matchmaker import quotas, settling, standings, tokens
from tachiai_matchmaker.context import Context
from tachiai_matchmaker.ids import new_id, signature
from tachiai_matchmaker.match import HOUSE_PLAYERS, Player
from tachiai_matchmaker.names import name_key, read_name
from tachiai_matchmaker.tables import insert_unless_there, players
from tachiai_matchmaker.times import now_ms
from tachiai_shared.games import Json
from tachiai_shared.games.reading import shown
from tachiai_shared.http.problems import Problem
from tachiai_shared.storage.sql import writing


def sign_up(context: Context, address: str, name: str, bot: bool) -> Json:
    player = Player(new_id("p"), name := read_name(name), bot)
    _count_sign_up(context, address)
    row = asdict(player) | {"name_key": name_key(name), "standing": "active"}
    if row["name_key"] not in HOUSE_PLAYERS:
        with writing(context.engine) as connection:
            insert = insert_unless_there(connection, players).returning(players.c.id)
            if connection.scalar(insert, row | {"created_ms": now_ms()}):
                token = tokens.issue(connection, player.id, None)["token"]
                return asdict(player) | {"token": token}
    raise Problem("name_taken", f"The name {shown(name)} is taken. Choose another.")


def find(context: Context, name: str) -> Player | None:
    if house_player := HOUSE_PLAYERS.get(name_key(name)):
        return house_player
    with context.engine.connect() as connection:
        row = connection.execute(select(players).filter_by(name_key=name_key(name))).first()
    return None if row is None else Player(row.id, row.name, row.bot)


def named(context: Context, name: str) -> Player:
    if (player := find(context, name)) is None:
        raise Problem("not_found", f"No player is called {shown(name)}. Check the spelling.")
    return player


def is_active(context: Context, player: Player) -> bool:
    if player.house_bot:
        return player.house_bot in HOUSE_PLAYERS
    query = select(players.c.id).filter_by(id=player.id, standing="active")
    with context.engine.connect() as connection:
        return connection.scalar(query) is not None


def profile(context: Context, player: Player) -> Json:
    by_game = standings.standings_of(context, player)
    ratings = {game: standings.rating_json(standing) for game, standing in by_game.items()}
    return asdict(player) | {"ratings": ratings}


def set_standing(context: Context, player: Player, standing: str) -> None:
    """Any but `active` resigns its matches. `deleted` also erases its name and tokens."""
    changes: Json = {"standing": standing}
    if standing == "deleted":
        changes |= {"name": None, "name_key": None}
    with writing(context.engine) as connection:
        connection.execute(players.update().where(players.c.id == player.id).values(changes))
        if standing == "deleted":
            tokens.revoke(context, connection, player.id)
        ended = context.run("player_standing", player.id, standing)
    for match_id in ended:
        if not settling.settle_if_possible(context, match_id.decode()):
            break


def _count_sign_up(context: Context, address: str) -> None:
    if allowed := quotas.SIGN_UPS.allowed(context):
        who = signature(context.secret, "address", address)[:16]
        if seconds := context.run("sign_up_count", who, allowed, 3600):
            raise quotas.SIGN_UPS.refusal(seconds)
