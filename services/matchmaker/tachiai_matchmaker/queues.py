"""Turns waiting tickets into matches. Any process may try: a script lets one of them succeed."""

import statistics
from typing import Any, Final

import orjson

from tachiai_matchmaker import house_bots, live, metrics
from tachiai_matchmaker.context import Context
from tachiai_matchmaker.dealing import deal, drawn_by_lot
from tachiai_matchmaker.ids import new_id
from tachiai_matchmaker.match import CLOCKS, Player, Seat
from tachiai_matchmaker.pairing import Seeker, pair
from tachiai_matchmaker.scripts import key
from tachiai_shared.games import Json
from tachiai_shared.games.registry import GAMES

QUEUES: Final = [(game, clock) for game in GAMES for clock in CLOCKS]

#: Tickets read at a time, so that a long queue holds up neither Redis nor this process.
_STRETCH: Final = 1000
_AROUND_A_JOIN: Final = 32


def pair_all(context: Context) -> None:
    for game, clock in QUEUES:
        rank, read = 0, _STRETCH
        while read == _STRETCH:
            tickets = _read(context, game, clock, _STRETCH, rank)
            read = len(tickets)
            rank += read - _start_matches(context, tickets)


def pair_around(context: Context, ticket: Json) -> None:
    nearby = _read(context, ticket["game"], ticket["clock"], _AROUND_A_JOIN, ticket["id"])
    _start_matches(context, nearby, only=ticket["player"]["id"])


def queues_json(context: Context) -> list[Json]:
    redis: Any = context.redis
    items = []
    for game, clock in QUEUES:
        waits = [float(wait) / 1000 for wait in redis.lrange(key("waits", game, clock), 0, -1)]
        typical = round(statistics.median(waits), 1) if waits else None
        waiting = redis.zcard(key("queue", game, clock))
        items.append({"game": game, "clock": clock, "waiting": waiting, "typical_wait": typical})
    return items


def _read(context: Context, game: str, clock: str, count: int, place: int | str) -> list[Json]:
    now, found = context.run("queue_read", f"{game}:{clock}", count, place)
    return [
        orjson.loads(entry) | {"waited": max(0, now - float(joined)) / 1000}
        for entry, joined in found
    ]


def _start_matches(context: Context, tickets: list[Json], only: str | None = None) -> int:
    """Start all that are due, or `only` that player's. Returns how many tickets that took."""
    left = {ticket["player"]["id"]: ticket for ticket in tickets}
    groups = [[left.pop(a.player), left.pop(b.player)] for a, b in pair(map(_seeker, tickets))]
    groups += [[ticket] for ticket in left.values() if _is_due_a_bot(ticket)]
    if only is not None:
        groups = [group for group in groups if any(t["player"]["id"] == only for t in group)]
    for group in groups:
        _start_match(context, group)
    return sum(map(len, groups))


def _seeker(ticket: Json) -> Seeker:
    player = ticket["player"]
    return Seeker(
        ticket["rating"],
        ticket["waited"],
        player["id"],
        player["bot"],
        ticket["humans_only"],
        ticket["last_opponent"],
    )


def _is_due_a_bot(ticket: Json) -> bool:
    return ticket["bot_after"] is not None and ticket["waited"] >= ticket["bot_after"]


def _start_match(context: Context, tickets: list[Json]) -> None:
    game, clock = tickets[0]["game"], tickets[0]["clock"]
    seats = [Seat(Player(**ticket["player"]), ticket["rating"]) for ticket in tickets]
    if len(seats) == 1:
        seats.append(house_bots.nearest_house_seat(game, seats[0].rating))
    dealt = deal(new_id("m"), game, "standard", CLOCKS[clock], drawn_by_lot(*seats), rated=True)
    if reply := context.run("queue_pair", dealt, *(ticket["id"] for ticket in tickets)):
        house_bots.wake(context, live.read_summary(reply))
        for ticket in tickets:
            metrics.QUEUE_WAIT.labels(game, clock).observe(ticket["waited"])
