"""Tables: challenges for a game of more than two. The match starts once every seat has accepted."""

import contextlib
from collections.abc import Callable
from dataclasses import replace

import orjson

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.lobby import challenges
from tachiai_matchmaker.lobby.challenges import challenge_json
from tachiai_matchmaker.model import seating
from tachiai_matchmaker.model.challenge import Challenge
from tachiai_matchmaker.model.dealing import Deal, deal
from tachiai_matchmaker.model.games import installed
from tachiai_matchmaker.model.ids import key_reused, new_id
from tachiai_matchmaker.model.match import Clock, Match, Player
from tachiai_matchmaker.model.seating import Seating, SeatTaken
from tachiai_matchmaker.model.times import now_ms, rfc3339
from tachiai_matchmaker.play import house_bots
from tachiai_matchmaker.players import accounts, profiles, quotas
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.games.reading import read_int
from tachiai_shared.games.registry import GAMES
from tachiai_shared.http.problems import Problem


def create(
    context: Context,
    host: Player,
    address: str,
    request_key: str | None,
    game: str,
    clock: Clock,
    opponent: str | None = None,
    seats: list[str | None] | None = None,
    ruleset: object = None,
) -> tuple[Json, bool]:
    """The table, and whether this call made it."""
    count = GAMES[game].seats
    if opponent is not None:
        raise InvalidInput("opponent", f"{game} is for {count}. Name the players in `seats`.")
    players = [host, *[None] * (count - 1)] if seats is None else _named(context, host, game, seats)
    id = challenges.id_for(context, host, request_key)
    reference = orjson.dumps(GAMES[game].ruleset_reference(ruleset))
    offer = Challenge(id, game, reference, clock, None, host, None, False, rfc3339(now_ms()))
    table, created = _open(context, offer, players, address)
    terms = (game, reference, clock, [player and player.id for player in players])
    if (table.game, table.ruleset, table.clock, table.first_seats) != terms:
        raise key_reused()
    if table.status != "open":
        return challenge_json(table), created
    return _change(context, table, host, lambda seats: seats), created


def rematch(context: Context, match: Match, player: Player, address: str) -> tuple[Json, bool]:
    """All the players' requests name one table. Each moves one seat on, so partners stay."""
    *others, last = (seat.player for seat in match.summary.terms.seats)
    players = [it if accounts.is_active(context, it) else None for it in (last, *others)]
    offer = challenges.rematch_offer(context, match, player)
    table, created = _open(context, offer, players, address)
    return accept(context, table, player), created


def accept(context: Context, table: Challenge, player: Player, seat: int | None = None) -> Json:
    _check(table, seat)
    return _change(context, table, player, lambda seats: seating.seated(seats, player, seat))


def leave(context: Context, table: Challenge, player: Player) -> Json:
    _check(table)
    if table.challenger.id == player.id:
        raise Problem("forbidden", "The host cannot leave. Cancel the table with `DELETE`.")
    return _change(
        context, table, player, lambda seats: seating.freed(seats, seating.number_of(seats, player))
    )


def give_seat(
    context: Context, table: Challenge, host: Player, player: str, seat: int | None = None
) -> Json:
    _check(table, seat, host)
    guest = challenges.active_player(context, player, "player")
    return _change(context, table, host, lambda seats: seating.given(seats, guest, seat))


def free_seat(context: Context, table: Challenge, host: Player, seat: int) -> Json:
    def change(seats: Seating) -> Seating:
        if seats[seat].holds(host):
            raise Problem("forbidden", "That seat is your own. Move to another, or cancel.")
        return seating.freed(seats, seat)

    _check(table, seat, host)
    return _change(context, table, host, change)


def _named(
    context: Context, host: Player, game: str, names: list[str | None]
) -> list[Player | None]:
    if len(names) != (count := GAMES[game].seats):
        raise InvalidInput("seats", f"{game} has {count} seats, not {len(names)}.")
    players = [
        None if name is None else challenges.active_player(context, name, f"seats.{number}")
        for number, name in enumerate(names)
    ]
    ids = [player.id for player in players if player and not player.house_bot]
    if host.id not in ids:
        raise InvalidInput("seats", f"You play at your own table. Give a seat to {host.name}.")
    if len(set(ids)) < len(ids):
        raise InvalidInput("seats", "Only a house bot may have more than one seat.")
    return players


def _open(
    context: Context, offer: Challenge, players: list[Player | None], address: str
) -> tuple[Challenge, bool]:
    seats = tuple(seating.named_by(offer.challenger, player) for player in players)
    ids = [player.id if player else None for player in players]
    return challenges.open_offer(context, replace(offer, seats=seats, first_seats=ids), address)


def _check(table: Challenge, seat: int | None = None, host: Player | None = None) -> None:
    """Raises unless it is a table, has that seat, and has that host."""
    if not table.seats:
        raise Problem("forbidden", "This challenge is for two: accept, decline or cancel it.")
    if host and host.id != table.challenger.id:
        raise Problem("forbidden", "Only a table's host can give or free its seats.")
    if seat is not None:
        read_int(seat, "seat", 0, len(table.seats) - 1)


def _change(
    context: Context, table: Challenge, asker: Player, change: Callable[[Seating], Seating]
) -> Json:
    """Store the change, and start the match if it is the last. If overtaken, read and try again."""
    while table.status == "open":
        try:
            seats = change(table.seats or ())
        except SeatTaken as taken:
            raise Problem("seat_taken", str(taken), challenge=challenge_json(table)) from None
        dealt = _deal(context, table, seats, asker) if all(it.accepted for it in seats) else None
        if seats == table.seats and not dealt:
            return challenge_json(table)
        with quotas.enforced():
            stored = context.challenges.reseat(
                table, seats, asker, dealt, quotas.for_scripts(context)
            )
        if stored:
            table, summary = stored
            if summary:
                house_bots.wake(context, summary)
            return challenge_json(table)
        table = challenges.read(context, table.id)
    with contextlib.suppress(SeatTaken):
        if table.status == "accepted" and change(table.seats or ()) == table.seats:
            return challenge_json(table)  # A repeat.
    raise challenges.closed(table)


def _deal(context: Context, table: Challenge, seats: Seating, asker: Player) -> Deal:
    installed(table.game)
    players = [seat.player for seat in seats if seat.player]
    taken = profiles.seats_for(context, players, table.game)
    # The others may have accepted long ago, and left.
    away = [n for n, player in enumerate(players) if not player.house_bot and player.id != asker.id]
    dealt = deal(new_id("m"), table.game, orjson.loads(table.ruleset), table.clock, taken)
    return replace(dealt, awaited=away)
