"""Offers of an unrated match: to a player by name, to whoever has the link, or as a rematch."""

from dataclasses import asdict
from typing import Any, Final

import orjson

from tachiai_matchmaker import accounts, house_bots, live, lookup, quotas, standings
from tachiai_matchmaker.context import Context
from tachiai_matchmaker.dealing import deal, drawn_by_lot
from tachiai_matchmaker.ids import derived_id, is_id, key_reused, new_id
from tachiai_matchmaker.match import Clock, Player
from tachiai_matchmaker.times import DAY, now_ms, rfc3339
from tachiai_matchmaker.tokens import Account
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.games.reading import shown
from tachiai_shared.games.registry import GAMES
from tachiai_shared.http.problems import Problem

_LIFE_MS: Final = DAY
_REMATCH_LIFE_MS: Final = 300_000


def create(
    context: Context,
    player: Player,
    request_key: str | None,
    game: str,
    clock: Clock,
    opponent: str | None = None,
    ruleset: object = None,
) -> tuple[Json, bool]:
    """The challenge, and whether this call made it."""
    id = derived_id("c", context.secret, player.id, request_key) if request_key else new_id("c")
    invited = None if opponent is None else _invited(context, player, opponent)
    terms = {
        "game": game,
        "ruleset": GAMES[game].ruleset_reference(ruleset),
        "clock": asdict(clock),
    }
    challenge, created = _open(context, id, player, invited, terms | {"rematch_of": None})
    named = None if challenge["by_link"] else challenge["opponent"]["id"]
    if not created and not (
        named == (invited and invited.id) and terms.items() <= challenge.items()
    ):
        raise key_reused()
    if invited and invited.house_bot and challenge["status"] == "open":
        challenge = accept(context, id, invited)
    return challenge, created


def rematch(context: Context, match_id: str, account: Account) -> tuple[Json, bool]:
    """Both players' requests name one challenge, so the later one accepts it."""
    match, player = lookup.match(context, match_id, account), account.player
    earlier = match.summary.terms
    opponent = earlier.seats[1 - lookup.own_seat(earlier, account)].player
    if not match.summary.is_over:
        raise Problem("match_not_over", "The match is still live. Ask again once it is over.")
    if not accounts.is_active(context, opponent):
        raise Problem("not_found", "Your opponent's account is closed. Queue for another.")
    id = derived_id("c", context.secret, "rematch", match_id)
    terms = {
        "game": earlier.game,
        "ruleset": orjson.loads(match.ruleset),
        "clock": asdict(earlier.clock),
        "rematch_of": match_id,
    }
    challenge, created = _open(context, id, player, opponent, terms)
    taker = opponent if opponent.house_bot else player
    if challenge["status"] == "open" and _is(challenge["opponent"], taker):
        challenge = accept(context, id, taker)
    return challenge, created


def read(context: Context, id: str, *close_as: str) -> Json:
    reply = context.run("challenge_close", id, *close_as) if is_id(id, "c") else None
    if reply is None:
        raise Problem("not_found", "No challenge has that id, or it closed a while ago.")
    return challenge_json(reply)


def accept(context: Context, id: str, player: Player) -> Json:
    challenge = read(context, id)
    if _is(challenge["challenger"], player):
        raise Problem("forbidden", "This challenge is your own. Your opponent must accept it.")
    if not (challenge["by_link"] or _is(challenge["opponent"], player)):
        raise Problem("forbidden", "This challenge is for another player.")
    if challenge["status"] == "open":
        challenge = _start_match(context, challenge, player)
    if challenge["status"] != "accepted":
        detail = f"The challenge is {challenge['status']}. Send one of your own."
        raise Problem("challenge_closed", detail, status=409, challenge=challenge)
    if not _is(challenge["opponent"], player):
        raise Problem("already_matched", "Another player has accepted this challenge.")
    return challenge


def cancel(context: Context, id: str, player: Player) -> Json:
    if not _is(read(context, id)["challenger"], player):
        raise Problem("forbidden", "Only its challenger can cancel a challenge.")
    return _close(context, id, "cancelled")


def decline(context: Context, id: str, player: Player) -> Json:
    if not _is(read(context, id)["opponent"], player):
        raise Problem("forbidden", "Only the player that a challenge names can decline it.")
    return _close(context, id, "declined")


def challenge_json(reply: list[Any]) -> Json:
    offer, status, match, taker = reply
    challenge: Json = orjson.loads(offer)
    challenge |= {"status": status.decode(), "match": match and match.decode()}
    return challenge | {"opponent": orjson.loads(taker)} if taker else challenge


def _is(card: Json | None, player: Player) -> bool:
    return card is not None and card["id"] == player.id


def _invited(context: Context, challenger: Player, name: str) -> Player:
    player = accounts.find(context, name)
    if player is None or not accounts.is_active(context, player):
        raise Problem("not_found", f"No player is called {shown(name)}. Check `opponent`.")
    if player.id == challenger.id:
        raise InvalidInput("opponent", "You cannot challenge yourself. Name another player.")
    return player


def _open(
    context: Context, id: str, challenger: Player, opponent: Player | None, terms: Json
) -> tuple[Json, bool]:
    parties = {"challenger": challenger, "opponent": opponent, "by_link": opponent is None}
    offer = {"id": id, **terms, **parties, "created_at": rfc3339(now_ms())}
    is_rematch = terms["rematch_of"] is not None
    limits = (quotas.MATCHES, quotas.CHALLENGES, quotas.OPPONENT_CHALLENGES)
    outcome, *reply = context.run(
        "challenge_open",
        id,
        challenger.id,
        opponent.id if opponent and not opponent.house_bot else "",
        orjson.dumps(offer),
        _REMATCH_LIFE_MS if is_rematch else _LIFE_MS,
        int(is_rematch),
        *(quota.allowed(context) for quota in limits),
    )
    quotas.raise_if_refused(outcome)
    return challenge_json(reply[0]), outcome == b"created"


def _close(context: Context, id: str, status: str) -> Json:
    challenge = read(context, id, status)
    if challenge["status"] == "accepted":
        detail = f"Too late: the challenge has become match {challenge['match']}."
        raise Problem("already_matched", detail, challenge=challenge)
    return challenge


def _start_match(context: Context, challenge: Json, taker: Player) -> Json:
    game, players = challenge["game"], (Player(**challenge["challenger"]), taker)
    seats = drawn_by_lot(*(standings.seat_for(context, player, game) for player in players))
    if challenge["rematch_of"]:
        earlier = lookup.match(context, challenge["rematch_of"], None).summary.terms
        seats.sort(key=lambda seat: earlier.seat_of(seat.player.id) == 0)  # They change seats.
    outcome, *reply = context.run(
        "challenge_accept",
        challenge["id"],
        taker.id,
        orjson.dumps(taker),
        deal(new_id("m"), game, challenge["ruleset"], Clock(**challenge["clock"]), seats),
        0 if taker.house_bot else quotas.MATCHES.allowed(context),
    )
    quotas.raise_if_refused(outcome)
    if outcome == b"created":
        house_bots.wake(context, live.read_summary(reply[0]))
    return read(context, challenge["id"])
