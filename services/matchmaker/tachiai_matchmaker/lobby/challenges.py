"""Offers of an unrated match: to players by name, to whoever has the link, or as a rematch.

The visitors of a play link meet in them too.
The match starts once every seat has accepted. Players choose and change seats only at a table.
"""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from typing import Final

import orjson

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.lobby import links
from tachiai_matchmaker.model import seating
from tachiai_matchmaker.model.challenge import Challenge
from tachiai_matchmaker.model.deals import Deal, deal, drawn_by_lot
from tachiai_matchmaker.model.ids import derived_id, is_id, key_reused, new_id
from tachiai_matchmaker.model.link import CLOCK, SHOW_WITHIN, Link
from tachiai_matchmaker.model.match import HOUSE_PLAYERS, Clock, Match, Player, name_of
from tachiai_matchmaker.model.seating import Seating, SeatTaken
from tachiai_matchmaker.model.times import DAY, now_ms, rfc3339
from tachiai_matchmaker.play import house_bots, lookup
from tachiai_matchmaker.players import accounts, hosted, profiles, quotas
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.games.reading import read_int, shown
from tachiai_shared.games.registry import installed
from tachiai_shared.http.problems import Problem

_LIFE_MS: Final = DAY
_REMATCH_LIFE_MS: Final = 300_000
#: Others took the last seat first, or those who waited have gone.
_TOO_LATE: Final = ("already_matched", "challenge_closed")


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
    """Returns the challenge, and whether this call made it."""
    players = _named_players(context, host, game, opponent, seats)
    hosted.require_willing(context, players, game, [host])
    id = derived_id("c", context.secret, host.id, request_key) if request_key else new_id("c")
    terms = game, orjson.dumps(installed(game).ruleset_reference(ruleset)), clock
    offer = Challenge(id, *terms, None, host, *_seats(host, players), rfc3339(now_ms()))
    found, created = _open(context, offer, address)
    if (found.game, found.ruleset, found.clock, found.first_seats) != (*terms, offer.first_seats):
        raise key_reused()
    if found.status != "open":
        return challenge_json(found), created
    return _change(context, found, host, lambda seats: seats), created  # House bots may fill it.


def rematch(context: Context, match: Match, player: Player, address: str) -> tuple[Json, bool]:
    """All the players' requests name one challenge, so the later ones accept it."""
    earlier = match.summary.terms
    link = earlier.link and links.find(context, earlier.link.id)
    if earlier.link and not (link and link.ruleset):
        raise quotas.link_closed()
    *others, last = (seat.player for seat in earlier.seats)
    # Each moves one seat on, so partners stay together.
    players = [it if accounts.is_active(context, it) else None for it in (last, *others)]
    if len(players) == 2:
        if None in players:
            raise Problem("not_found", "Your opponent's account is closed. Queue for another.")
        players.sort(key=lambda it: it is None or it.id != player.id)
    askers = [player] if len(players) == 2 else [it for it in players if it and not it.is_run_here]
    hosted.require_willing(context, players, earlier.game, askers)
    id = derived_id("c", context.secret, "rematch", earlier.id)
    terms = installed(earlier.game).id, match.ruleset, earlier.clock
    offer = Challenge(id, *terms, earlier.id, player, *_seats(player, players), rfc3339(now_ms()))
    offer.link = earlier.link
    found, created = _open(context, offer, address)
    return _change(context, found, player, lambda seats: seating.seated(seats, player)), created


def visit(
    context: Context,
    link: Link,
    visitor: Player,
    address: str,
    request_key: str | None,
    bot: str | None = None,
    challenge: str | None = None,
) -> tuple[Json, bool]:
    """Seats a link's visitor with a house bot, with those who wait, or alone to wait.

    Returns the challenge, and whether this call made it. A visitor keeps the `challenge` that it
    names while it has a seat there, even if the match has begun.
    """
    if link.ruleset is None:
        raise quotas.link_closed()
    house = HOUSE_PLAYERS[bot] if bot else None
    players = [visitor, *[house] * (installed(link.game).seats - 1)]
    id = derived_id("c", context.secret, visitor.id, request_key) if request_key else new_id("c")
    terms = link.game, link.ruleset, CLOCK, None, visitor
    offer = Challenge(id, *terms, *_seats(visitor, players), rfc3339(now_ms()), link=link.via)

    def change(seats: Seating) -> Seating:
        seats = seating.seated(seats, visitor)
        return (
            seating.given(seats, house) if house and not all(it.player for it in seats) else seats
        )

    if challenge and (own := _seated_in(context, challenge, link, visitor)):
        try:
            return _change(context, own, visitor, change), False
        except Problem as problem:
            if problem.code not in _TOO_LATE:
                raise
    while True:
        found, created = _open(context, offer, address)
        is_other = found.id == id and found.first_seats != offer.first_seats
        if is_other or found.link is None or found.link.id != link.id:
            raise key_reused()
        if found.status != "open":
            return challenge_json(found), created
        try:
            return _change(context, found, visitor, change, request_key and id), created
        except Problem as problem:
            if problem.code not in _TOO_LATE:
                raise


def read(
    context: Context, id: str, reader_id: str | None = None, has_hung_up: bool = False
) -> Challenge:
    """A link's visitor who waits in the challenge keeps its place by this, until it hangs up."""
    return _found(context.challenges.find(id, reader_id, has_hung_up) if is_id(id, "c") else None)


def accept(context: Context, challenge: Challenge, player: Player, seat: int | None = None) -> Json:
    if challenge.is_table:
        _require_table(challenge, seat)
    elif seat is not None:
        raise InvalidInput("seat", "Only a table has seats to choose. Leave it out.")
    elif challenge.challenger.id == player.id:
        raise Problem("forbidden", "This challenge is your own. Your opponent must accept it.")
    elif not (challenge.by_link or challenge.is_for(player)):
        raise Problem("forbidden", "This challenge is for another player.")
    return _change(context, challenge, player, lambda seats: seating.seated(seats, player, seat))


def cancel(context: Context, challenge: Challenge, player: Player) -> Json:
    if challenge.challenger.id != player.id:
        raise Problem("forbidden", "Only its challenger can cancel a challenge.")
    return _close(context, challenge.id, "cancelled")


def decline(
    context: Context, challenge: Challenge, player: Player, reason: str | None = None
) -> Json:
    if not challenge.is_for(player):
        raise Problem("forbidden", "Only the player that a challenge names can decline it.")
    return _close(context, challenge.id, "declined", reason)


def leave(context: Context, table: Challenge, player: Player) -> Json:
    _require_table(table)
    if table.challenger.id == player.id:
        raise Problem("forbidden", "The host cannot leave. Cancel the table with `DELETE`.")
    return _change(
        context, table, player, lambda seats: seating.freed(seats, seating.number_of(seats, player))
    )


def give_seat(
    context: Context, table: Challenge, host: Player, player: str, seat: int | None = None
) -> Json:
    _require_table(table, seat, host)
    guest = _active_player(context, player, "player")
    hosted.require_willing(context, [guest], table.game, [host])
    return _change(context, table, host, lambda seats: seating.given(seats, guest, seat))


def free_seat(context: Context, table: Challenge, host: Player, seat: int) -> Json:
    def change(seats: Seating) -> Seating:
        if seats[seat].holds(host):
            raise Problem("forbidden", "That seat is your own. Move to another, or cancel.")
        return seating.freed(seats, seat)

    _require_table(table, seat, host)
    return _change(context, table, host, change)


def challenge_json(challenge: Challenge) -> Json:
    fields = asdict(challenge)
    del fields["first_seats"]
    return fields | {
        "ruleset": orjson.Fragment(challenge.ruleset),
        "ruleset_name": name_of(challenge.ruleset),
        "opponent": challenge.opponent and asdict(challenge.opponent),
        "by_link": challenge.by_link,
        "seats": fields["seats"] if challenge.is_table else None,
    }


def _seated_in(context: Context, id: str, link: Link, visitor: Player) -> Challenge | None:
    """Returns that challenge, if it is one of the link's and the visitor has a seat in it."""
    found = context.challenges.find(id, visitor.id) if is_id(id, "c") else None
    if not (found and found.link and found.link.id == link.id) or found.rematch_of:
        return None
    return found if any(seat.holds(visitor) for seat in found.seats) else None


def _named_players(
    context: Context, host: Player, game: str, opponent: str | None, names: list[str | None] | None
) -> list[Player | None]:
    """Returns a player or None for each seat, from a request's `opponent` or `seats`."""
    count = installed(game).seats
    if count == 2 and names is not None:
        raise InvalidInput("seats", f"{game} is for two. Name an `opponent`, or nobody.")
    if opponent is not None:
        if count > 2:
            raise InvalidInput("opponent", f"{game} is for {count}. Name the players in `seats`.")
        if (invited := _active_player(context, opponent, "opponent")).id == host.id:
            raise InvalidInput("opponent", "You cannot challenge yourself. Name another player.")
        return [host, invited]
    if names is None:
        return [host, *[None] * (count - 1)]
    if len(names) != count:
        raise InvalidInput("seats", f"{game} has {count} seats, not {len(names)}.")
    players = [
        None if name is None else _active_player(context, name, f"seats.{number}")
        for number, name in enumerate(names)
    ]
    ids = [player.id for player in players if player and not player.house_bot]
    if host.id not in ids:
        raise InvalidInput("seats", f"You play at your own table. Give a seat to {host.name}.")
    if len(set(ids)) < len(ids):
        raise InvalidInput("seats", "Only a house bot may have more than one seat.")
    return players


def _active_player(context: Context, name: str, field: str) -> Player:
    player = accounts.find(context, name)
    if player is None or not accounts.is_active(context, player):
        raise Problem("not_found", f"No player is called {shown(name)}. Check `{field}`.")
    return player


def _seats(host: Player, players: Sequence[Player | None]) -> tuple[Seating, list[str | None]]:
    """Returns a new challenge's `seats` and `first_seats`."""
    seats = tuple(seating.named_by(host, player) for player in players)
    return seats, [player.id if player else None for player in players]


def _open(context: Context, offer: Challenge, address: str) -> tuple[Challenge, bool]:
    """The challenger pays for the match now, so accepting is never refused for its bytes."""
    whose = offer.challenger.id, quotas.hashed(context, address)
    room = quotas.room(context, *whose, offer.ruleset, [seat.player for seat in offer.seats])
    life_ms = _REMATCH_LIFE_MS if offer.rematch_of else _LIFE_MS
    with quotas.enforced():
        return context.challenges.open(offer, life_ms, quotas.for_scripts(context), room)


def _require_table(table: Challenge, seat: int | None = None, host: Player | None = None) -> None:
    """Raises unless it is a table, has that seat, and has that host."""
    if not table.is_table:
        raise Problem("forbidden", "This challenge is for two: accept, decline or cancel it.")
    if host and table.is_for_visitors:
        raise Problem("forbidden", "A link's table has no host. To call bots, play with `bot`.")
    if host and host.id != table.challenger.id:
        raise Problem("forbidden", "Only a table's host can give or free its seats.")
    if seat is not None:
        read_int(seat, "seat", 0, len(table.seats) - 1)


def _change(
    context: Context,
    offer: Challenge,
    asker: Player,
    change: Callable[[Seating], Seating],
    alias: str | None = None,
) -> Json:
    """Stores the change, and starts the match if it is the last. If overtaken, it tries again."""
    while offer.status == "open":
        try:
            seats = change(offer.seats)
        except SeatTaken as taken:
            raise Problem("seat_taken", str(taken), challenge=challenge_json(offer)) from None
        dealt = _deal(context, offer, seats, asker) if all(it.accepted for it in seats) else None
        if seats == offer.seats and not dealt:
            return challenge_json(offer)
        with quotas.enforced():
            limits = quotas.for_scripts(context)
            stored = context.challenges.reseat(offer, seats, asker, dealt, limits, alias)
        if stored:
            offer, summary = stored
            if summary:
                house_bots.wake(context, summary)
            return challenge_json(offer)
        offer = read(context, offer.id)
    with contextlib.suppress(SeatTaken):
        if offer.status == "accepted" and change(offer.seats) == offer.seats:
            return challenge_json(offer)  # The request is a repeat.
    if offer.status == "accepted" and not offer.is_table:
        raise Problem("already_matched", "Another player has accepted this challenge.")
    raise _closed(offer)


def _deal(context: Context, offer: Challenge, seats: Seating, asker: Player) -> Deal:
    """Raises `GameError` if the game is no longer installed, so the offer stays open."""
    game = installed(offer.game).id
    players = [seat.player for seat in seats if seat.player]
    # A table may have waited for a day since its hosted bots accepted.
    hosted.require_willing(context, players, game, [it for it in players if not it.is_run_here])
    taken = profiles.seats_for(context, players, game)
    if not offer.is_table:
        taken = drawn_by_lot(*taken)
        if offer.rematch_of:
            earlier = lookup.match(context, offer.rematch_of, None).summary.terms
            taken.sort(key=lambda seat: earlier.seat_of(seat.player.id) == 0)  # They change seats.
    # The others may have accepted long ago, and left.
    away = [
        n for n, it in enumerate(taken) if not (it.player.is_run_here or it.player.id == asker.id)
    ]
    dealt = deal(
        new_id("m"), game, orjson.loads(offer.ruleset), offer.clock, taken, link=offer.link
    )
    return replace(dealt, awaited=away, show_within=SHOW_WITHIN if offer.link else None)


def _close(context: Context, id: str, status: str, reason: str | None = None) -> Json:
    challenge = _found(context.challenges.close(id, status, reason))
    if challenge.status == "accepted":
        raise _closed(challenge)
    return challenge_json(challenge)


def _closed(challenge: Challenge) -> Problem:
    """Returns the refusal of a request that came after the challenge had closed."""
    code, detail = "challenge_closed", f"The challenge is {challenge.status}. Send one of your own."
    if challenge.status == "accepted":
        code = "already_matched"
        detail = f"Too late: the challenge has become match {challenge.match}."
    return Problem(code, detail, challenge=challenge_json(challenge))


def _found(challenge: Challenge | None) -> Challenge:
    if challenge is None:
        raise Problem("not_found", "No challenge has that id, or it closed a while ago.")
    return challenge
