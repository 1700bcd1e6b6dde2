"""Offers of an unrated match: to a player by name, to whoever has the link, or as a rematch.

Tables are stored, read and closed as these are; `tables.py` has what differs.
"""

from dataclasses import asdict, fields, replace
from typing import Final

import orjson

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.challenge import Challenge
from tachiai_matchmaker.model.dealing import deal, drawn_by_lot
from tachiai_matchmaker.model.games import installed
from tachiai_matchmaker.model.ids import derived_id, is_id, key_reused, new_id
from tachiai_matchmaker.model.match import Clock, Match, Player
from tachiai_matchmaker.model.times import DAY, now_ms, rfc3339
from tachiai_matchmaker.play import house_bots, lookup
from tachiai_matchmaker.players import accounts, profiles, quotas
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.games.reading import shown
from tachiai_shared.games.registry import GAMES
from tachiai_shared.http.problems import Problem

_LIFE_MS: Final = DAY
_REMATCH_LIFE_MS: Final = 300_000


def create(
    context: Context,
    player: Player,
    address: str,
    request_key: str | None,
    game: str,
    clock: Clock,
    opponent: str | None = None,
    seats: list[str | None] | None = None,
    ruleset: object = None,
) -> tuple[Json, bool]:
    """The challenge, and whether this call made it."""
    if seats is not None:
        raise InvalidInput("seats", f"{game} is for two. Name an `opponent`, or nobody.")
    id = id_for(context, player, request_key)
    invited = None if opponent is None else active_player(context, opponent, "opponent")
    if invited and invited.id == player.id:
        raise InvalidInput("opponent", "You cannot challenge yourself. Name another player.")
    reference = orjson.dumps(GAMES[game].ruleset_reference(ruleset))
    offer = Challenge(
        id, game, reference, clock, None, player, invited, not invited, rfc3339(now_ms())
    )
    challenge, created = open_offer(context, offer, address)
    same_terms = (challenge.game, challenge.ruleset, challenge.clock) == (game, reference, clock)
    same_opponent = challenge.by_link == offer.by_link and (
        not invited or challenge.is_for(invited)
    )
    if not (created or (same_terms and same_opponent)):
        raise key_reused()
    if invited and invited.house_bot and challenge.status == "open":
        return accept(context, challenge, invited), created
    return challenge_json(challenge), created


def rematch(context: Context, match: Match, player: Player, address: str) -> tuple[Json, bool]:
    """Both players' requests name one challenge, so the later one accepts it."""
    (opponent,) = (it.player for it in match.summary.terms.seats if it.player.id != player.id)
    if not accounts.is_active(context, opponent):
        raise Problem("not_found", "Your opponent's account is closed. Queue for another.")
    offer = replace(rematch_offer(context, match, player), opponent=opponent)
    challenge, created = open_offer(context, offer, address)
    taker = opponent if opponent.house_bot else player
    if challenge.status == "open" and challenge.is_for(taker):
        return accept(context, challenge, taker), created
    return challenge_json(challenge), created


def rematch_offer(context: Context, match: Match, player: Player) -> Challenge:
    """That match's terms again, offered to nobody yet."""
    earlier = match.summary.terms
    id = derived_id("c", context.secret, "rematch", earlier.id)
    terms = (installed(earlier.game).id, match.ruleset, earlier.clock)
    return Challenge(id, *terms, earlier.id, player, None, False, rfc3339(now_ms()))


def id_for(context: Context, player: Player, request_key: str | None) -> str:
    return derived_id("c", context.secret, player.id, request_key) if request_key else new_id("c")


def read(context: Context, id: str) -> Challenge:
    return _found(context.challenges.find(id) if is_id(id, "c") else None)


def accept(context: Context, challenge: Challenge, player: Player, seat: int | None = None) -> Json:
    if seat is not None:
        raise InvalidInput("seat", "Only a table has seats to choose. Leave it out.")
    if challenge.challenger.id == player.id:
        raise Problem("forbidden", "This challenge is your own. Your opponent must accept it.")
    if not (challenge.by_link or challenge.is_for(player)):
        raise Problem("forbidden", "This challenge is for another player.")
    if challenge.status == "open":
        _start_match(context, challenge, player)
        challenge = read(context, challenge.id)
    if challenge.status != "accepted":
        raise closed(challenge)
    if not challenge.is_for(player):
        raise Problem("already_matched", "Another player has accepted this challenge.")
    return challenge_json(challenge)


def cancel(context: Context, id: str, player: Player) -> Json:
    if read(context, id).challenger.id != player.id:
        raise Problem("forbidden", "Only its challenger can cancel a challenge.")
    return _close(context, id, "cancelled")


def decline(context: Context, id: str, player: Player, reason: str | None = None) -> Json:
    if not read(context, id).is_for(player):
        raise Problem("forbidden", "Only the player that a challenge names can decline it.")
    return _close(context, id, "declined", reason)


def challenge_json(challenge: Challenge) -> Json:
    names = (field.name for field in fields(Challenge) if field.name != "first_seats")
    return {name: getattr(challenge, name) for name in names} | {
        "ruleset": orjson.Fragment(challenge.ruleset),
        "clock": asdict(challenge.clock),
        "challenger": asdict(challenge.challenger),
        "opponent": challenge.opponent and asdict(challenge.opponent),
        "seats": challenge.seats and [asdict(seat) for seat in challenge.seats],
    }


def closed(challenge: Challenge) -> Problem:
    """The refusal of a request that came after the challenge had closed."""
    code, detail = "challenge_closed", f"The challenge is {challenge.status}. Send one of your own."
    if challenge.status == "accepted":
        code = "already_matched"
        detail = f"Too late: the challenge has become match {challenge.match}."
    return Problem(code, detail, challenge=challenge_json(challenge))


def _found(challenge: Challenge | None) -> Challenge:
    if challenge is None:
        raise Problem("not_found", "No challenge has that id, or it closed a while ago.")
    return challenge


def active_player(context: Context, name: str, field: str) -> Player:
    player = accounts.find(context, name)
    if player is None or not accounts.is_active(context, player):
        raise Problem("not_found", f"No player is called {shown(name)}. Check `{field}`.")
    return player


def open_offer(context: Context, offer: Challenge, address: str) -> tuple[Challenge, bool]:
    """The challenger pays for the match now, so accepting is never refused for its bytes."""
    room = quotas.room(context, offer.challenger.id, quotas.hashed(context, address), offer.ruleset)
    life_ms = _REMATCH_LIFE_MS if offer.rematch_of else _LIFE_MS
    with quotas.enforced():
        return context.challenges.open(offer, life_ms, quotas.for_scripts(context), room)


def _close(context: Context, id: str, status: str, reason: str | None = None) -> Json:
    challenge = _found(context.challenges.close(id, status, reason))
    if challenge.status == "accepted":
        raise closed(challenge)
    return challenge_json(challenge)


def _start_match(context: Context, challenge: Challenge, taker: Player) -> None:
    game, players = installed(challenge.game).id, (challenge.challenger, taker)
    seats = drawn_by_lot(*profiles.seats_for(context, players, game))
    if challenge.rematch_of:
        earlier = lookup.match(context, challenge.rematch_of, None).summary.terms
        seats.sort(key=lambda seat: earlier.seat_of(seat.player.id) == 0)  # They change seats.
    dealt = deal(new_id("m"), game, orjson.loads(challenge.ruleset), challenge.clock, seats)
    if not taker.house_bot:  # The challenger may have left long ago.
        away = [number for number, seat in enumerate(seats) if seat.player.id != taker.id]
        dealt = replace(dealt, awaited=away)
    quota = quotas.MATCHES.allowed(context)
    with quotas.enforced():
        if summary := context.challenges.accept(challenge.id, taker, dealt, quota):
            house_bots.wake(context, summary)
