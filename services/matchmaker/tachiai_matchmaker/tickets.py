"""A player's place in a queue."""

import math
from typing import Any

import orjson

from tachiai_matchmaker import queues, quotas, standings
from tachiai_matchmaker.context import Context
from tachiai_matchmaker.ids import derived_id, is_id, key_reused, new_id
from tachiai_matchmaker.match import Player
from tachiai_matchmaker.scripts import key
from tachiai_matchmaker.times import now_ms, rfc3339
from tachiai_shared.games import Json
from tachiai_shared.http.problems import Problem


def join(
    context: Context, player: Player, request_key: str | None, request: Json
) -> tuple[Json, bool]:
    """The ticket, and whether this call made it."""
    entry = _entry(context, player, request)
    outcome, *reply = context.run(
        "ticket_join",
        entry["id"],
        player.id,
        f"{entry['game']}:{entry['clock']}",
        entry["rating"],
        orjson.dumps(entry),
        derived_id("r", context.secret, player.id, request_key) if request_key else "",
        quotas.MATCHES.allowed(context),
    )
    quotas.raise_if_refused(outcome)
    if outcome == b"cooldown":
        raise _cooling_down(math.ceil(reply[0] / 1000))
    if outcome == b"other_ticket":
        raise _already_queued(ticket_json(reply[0]))
    held = orjson.loads(reply[0][0])
    if held["wish"] != entry["wish"]:
        raise key_reused()
    if reply[0][1] == b"waiting":
        queues.pair_around(context, held)
    return read(context, held["id"], player), outcome == b"created"


def read(context: Context, id: str, player: Player, intent: str = "read") -> Json:
    reply = context.run("ticket_read", id, player.id, intent) if is_id(id, "t") else None
    if reply is None:
        raise Problem("not_found", "No ticket has that id. `POST /v1/tickets` makes a new one.")
    if orjson.loads(reply[0])["player"]["id"] != player.id:
        raise Problem("forbidden", "That ticket is another player's. Use its owner's token.")
    return ticket_json(reply)


def cancel(context: Context, id: str, player: Player) -> Json:
    ticket = read(context, id, player, "cancel")
    if ticket["status"] == "matched":
        detail = f"Too late: the ticket has become match {ticket['match']}. Play or resign that."
        raise Problem("already_matched", detail, ticket=ticket)
    return ticket


def ticket_json(reply: list[Any]) -> Json:
    entry, status, match = orjson.loads(reply[0]), reply[1], reply[2]
    return {
        "id": entry["id"],
        "status": status.decode(),
        "match": match and match.decode(),
        **{name: entry[name] for name in ("game", "clock", "bot_after", "humans_only")},
        "created_at": rfc3339(entry["created_ms"]),
    }


def _entry(context: Context, player: Player, request: Json) -> Json:
    game, clock, humans_only = request["game"], request["clock"], request["humans_only"]
    bot_after = None if humans_only else request["bot_after"]
    last_opponent: Any = context.redis.hget(key("player", player.id), "last_opponent")
    return request | {
        "id": new_id("t"),
        "bot_after": bot_after,
        # Equal for the same request, and text, which Lua can compare.
        "wish": f"{game} {clock} {humans_only} {None if bot_after is None else float(bot_after)}",
        "player": player,
        "rating": standings.seat_for(context, player, game).rating,
        "last_opponent": last_opponent and last_opponent.decode(),
        "created_ms": now_ms(),
    }


def _cooling_down(seconds: int) -> Problem:
    detail = (
        "Several of your matches were aborted because you did not fetch them within 30 s. "
        f"You can queue again in {seconds} s."
    )
    return Problem("rate_limited", detail, retry_after=seconds, limit="aborts")


def _already_queued(ticket: Json) -> Problem:
    way_out = f"Fetch its match, {ticket['match']}," if ticket["match"] else "Cancel it"
    detail = f"You hold ticket {ticket['id']}, on other terms. {way_out} first."
    return Problem("already_queued", detail, ticket=ticket)
