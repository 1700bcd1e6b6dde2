"""A match as the scripts take it and return it."""

from typing import Any, Final

import orjson

from tachiai_matchmaker.model.deals import Deal
from tachiai_matchmaker.model.match import Match, Summary, Terms, name_of
from tachiai_matchmaker.stores.redis import Room
from tachiai_matchmaker.stores.redis.scripts import key, text
from tachiai_matchmaker.stores.rulesets import digest, source_of
from tachiai_shared.games import Json

_NO_TICKET: Final = "-"
_NO_OWNER: Final = "nobody"
#: Within `SUMMARY_FIELDS`.
UNSEEN: Final = slice(11, 15)


def deal_argument(deal: Deal, room: Room | None = None) -> bytes:
    """What `start_match` takes."""
    terms, stored, clock = deal.terms, deal.state, deal.terms.clock
    # Lua's JSON would spoil these, so they travel and stay as text.
    ruleset = orjson.dumps(deal.ruleset).decode()
    to_move = "" if deal.to_move is None else str(deal.to_move)
    fields: Json = {"terms": orjson.dumps(terms).decode(), "state": stored.decode()}
    fields |= {"id": terms.id, "seats": str(len(terms.seats)), "to_move": to_move}
    fields |= {"increment": clock.increment_ms, "digest": digest(stored), "size": deal.size}
    for number, winners in enumerate(deal.beaten_by):
        fields[f"beaten_by{number}"] = orjson.dumps(winners).decode()
    for number, seat in enumerate(terms.seats):
        fields[f"player{number}"] = seat.player.id
        fields[f"left{number}"] = round(clock.initial * 1000)
        if seat.player.house_bot:
            fields[f"house{number}"] = "1"
        elif seat.player.is_hosted:
            owner = seat.hosted.owner if seat.hosted else _NO_OWNER
            fields[f"house{number}"] = f"{owner}:{terms.line_for(owner)}"
        if number in deal.awaited:
            fields[f"unseen{number}"] = _NO_TICKET
    optional = {
        "listed_under": terms.is_listed and terms.game,
        "rated": int(terms.rated),
        "tournament": terms.tournament,
        "organiser": terms.organiser,
        "watched": int(bool(terms.owners) and not all(it.player.bot for it in terms.seats)),
        "ruleset": terms.is_public and ruleset,
        "room": room and orjson.dumps(room).decode(),
        "show_within": deal.show_within and round(deal.show_within * 1000),
    }
    # Nobody is left in a queue to be given a second match, but a bot may play in both.
    players = [seat.player for seat in terms.seats]
    return orjson.dumps(
        {
            "fields": fields | {name: value for name, value in optional.items() if value},
            "events": [event.decode() for event in deal.events],
            "log": [entry.decode() for entry in deal.log],
            "leaving_queue": [it.id for it in players if not (it.bot and terms.tournament)],
        }
        | ({} if terms.is_public else {"custom": ruleset})
        | _ending(deal)
    )


def _ending(deal: Deal) -> Json:
    if deal.abort_reason:
        return {"ending": {"status": "aborted", "abort_reason": deal.abort_reason}}
    result = deal.result and orjson.dumps(deal.result).decode()
    return {"ending": {"status": "finished", "result": result}} if result else {}


def read_summary(reply: list[Any]) -> Summary:
    """From service time, whether it is stopped, and the values of `SUMMARY_FIELDS`."""
    now, stopped, stored = reply
    terms, status, version, to_move, since, created, finished, result, abort_reason = stored[:9]
    absent, fault, tickets = stored[9], stored[10], stored[UNSEEN]
    queued = [seat for seat, id in enumerate(tickets) if text(id) not in (None, _NO_TICKET)]
    seat = int(to_move) if to_move else None
    remaining_ms = [int(left) for left in stored[UNSEEN.stop :] if left is not None]
    terms = Terms.from_json(orjson.loads(terms))
    if seat is not None and not terms.seats[seat].player.is_run_here:
        remaining_ms[seat] = max(0, remaining_ms[seat] - max(0, now - int(since)))
    return Summary(
        terms,
        status.decode(),
        int(version),
        seat,
        remaining_ms,
        int(created),
        finished and int(finished),
        result and orjson.loads(result),
        text(abort_reason),
        bool(stopped),
        [int(number) for number in absent.split()] if absent else queued,
        [seat for seat, id in enumerate(tickets) if id],
        fault and orjson.loads(fault),
    )


def read_match(redis: Any, reply: list[Any]) -> Match | None:
    """Returns None if the match has just been released, and its custom ruleset with it."""
    summary, (named, ruleset_digest, state, event_count, size) = reply
    if (ruleset := named or custom_ruleset(redis, ruleset_digest)) is None:
        return None
    match = Match(read_summary(summary), ruleset, state, int(event_count), int(size))
    if not (named or match.summary.terms.custom_name):  # An earlier release started it.
        match.summary.terms.custom_name = name_of(ruleset)
    return match


def custom_ruleset(redis: Any, ruleset_digest: bytes) -> bytes | None:
    name = ruleset_digest.decode()
    return source_of(name, lambda: redis.hget(key("ruleset", name), "json"))
