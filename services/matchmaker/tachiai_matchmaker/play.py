"""What a player does to a match: start one against a house bot, act, resign."""

import orjson

from tachiai_matchmaker import house_bots, live, lookup, metrics, quotas, standings
from tachiai_matchmaker.context import Context
from tachiai_matchmaker.dealing import deal, drawn_by_lot
from tachiai_matchmaker.events import numbered
from tachiai_matchmaker.ids import derived_id, new_id
from tachiai_matchmaker.match import HOUSE_PLAYERS, Clock, Match
from tachiai_matchmaker.tokens import Account, Caller
from tachiai_matchmaker.views import match_json, state_of
from tachiai_shared.games import InvalidInput, Json, State
from tachiai_shared.games.referee import apply_all, read_actions, require_one_decision
from tachiai_shared.games.registry import GAMES
from tachiai_shared.http.problems import Problem


def key_reused() -> InvalidInput:
    return InvalidInput("Idempotency-Key", "This key went with another request. Use a new one.")


def start_practice(
    context: Context,
    account: Account,
    request_key: str | None,
    game: str,
    bot: str,
    clock: Clock,
    ruleset: object = None,
) -> tuple[Json, bool]:
    """The match, and whether this call made it."""
    player, reference = account.player, GAMES[game].ruleset_reference(ruleset)
    id = derived_id("m", context.secret, player.id, request_key) if request_key else new_id("m")
    created = False
    if not (request_key and lookup.find(context, id, account)):
        own = standings.seat_for(context, player, game)
        dealt = deal(
            id, game, reference, clock, drawn_by_lot(own, house_bots.house_seat(bot, game))
        )
        outcome = context.run("match_start", dealt, player.id, quotas.MATCHES.allowed(context))
        quotas.raise_if_refused(outcome)
        created = outcome == b"created"
    match = lookup.match(context, id, account)
    terms = match.summary.terms
    same = (terms.game, terms.clock, orjson.loads(match.ruleset)) == (game, clock, reference)
    if created:
        house_bots.wake(context, match.summary)
    elif not same or terms.seat_of(HOUSE_PLAYERS[bot].id) is None:
        raise key_reused()
    return match_json(match, terms.seat_of(player.id)), created


def act(context: Context, id: str, caller: Caller, version: int, actions: object) -> Json:
    match = lookup.match(context, id, caller)
    summary, game = match.summary, GAMES[match.summary.terms.game]
    seat = lookup.own_seat(summary.terms, caller)
    listed = read_actions(game, actions)
    entry = {"version": version, "seat": seat, "actions": listed}
    if summary.version != version or summary.is_over:
        return _repeat_or_refuse(context, match, entry)
    if summary.to_move != seat:
        detail = "It is your opponent's turn. Wait with `GET` and `?after=VERSION&wait=30`."
        raise Problem("not_your_turn", detail, match=match_json(match, seat))
    require_one_decision(game, listed)
    state = state_of(match)
    events = apply_all(state, listed)
    if moved := _commit(context, match, entry, state, events):
        return match_json(lookup.settled_form(context, moved), seat, state)
    return _repeat_or_refuse(context, lookup.match(context, id, caller), entry)


def resign(context: Context, id: str, caller: Caller) -> Json:
    match = lookup.match(context, id, caller)
    seat = lookup.own_seat(match.summary.terms, caller)
    if not match.summary.is_over:
        context.run("match_end", id, seat)
        match = lookup.match(context, id, caller)
    if match.summary.result != {"winners": [1 - seat], "reason": "resigned"}:
        raise _match_over(match, seat)
    return match_json(match, seat)


def _commit(
    context: Context, match: Match, entry: Json, state: State, events: list[Json]
) -> Match | None:
    """The match after these actions, unless another request or its clock came first."""
    terms, version, seat = match.summary.terms, entry["version"], entry["seat"]
    stored_state = orjson.dumps(state.to_json())
    stored_events = numbered(events, match.event_count, version + 1, state.to_move)
    reply = context.run(
        "match_act",
        terms.id,
        version,
        orjson.dumps(entry),
        stored_state,
        "" if state.to_move is None else state.to_move,
        "" if state.result is None else orjson.dumps(state.result),
        int(GAMES[terms.game].ends_decision(entry["actions"][-1])),
        *stored_events,
    )
    if reply is None:
        return None
    summary, thought_ms = live.read_summary(reply[0]), reply[1]
    if bot := terms.seats[seat].player.house_bot:
        metrics.BOT_REPLY.labels(terms.game, bot).observe(thought_ms / 1000)
    else:
        house_bots.wake(context, summary)  # A bot that is still to move plays on by itself.
    return Match(summary, match.ruleset, stored_state, match.event_count + len(stored_events))


def _repeat_or_refuse(context: Context, match: Match, entry: Json) -> Json:
    summary, version, seat = match.summary, entry["version"], entry["seat"]
    if version == summary.version:
        raise _match_over(match, seat)
    if version < summary.version and entry in lookup.transcript(context, summary.terms.id).log:
        return match_json(match, seat)
    now = "ended at" if summary.is_over else "is at"
    detail = f"The match {now} version {summary.version}, not {version}. Go on from `match`."
    raise Problem("stale_version", detail, match=match_json(match, seat))


def _match_over(match: Match, seat: int) -> Problem:
    detail = "The match is over. `match` says how it ended."
    return Problem("match_over", detail, match=match_json(match, seat))
