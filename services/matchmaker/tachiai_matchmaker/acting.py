"""What a seat does in a match: act, or resign."""

import contextlib
from hashlib import sha1

import orjson

from tachiai_matchmaker import house_bots, live, lookup, metrics, tokens
from tachiai_matchmaker.context import Context
from tachiai_matchmaker.events import numbered
from tachiai_matchmaker.match import Match
from tachiai_matchmaker.tokens import Account, Caller
from tachiai_matchmaker.views import loaded_state, match_json
from tachiai_shared.games import IllegalAction, InvalidInput, Json, State
from tachiai_shared.games.referee import apply_all, read_actions, require_one_decision
from tachiai_shared.games.registry import GAMES
from tachiai_shared.http.problems import Problem


def act(context: Context, id: str, caller: Caller, version: int, actions: object) -> Json:
    """Try first from memory. That may only succeed: a refusal must come from a fresh reading."""
    recent = context.recent_matches.get(id)
    if recent and recent[0].summary.version == version:
        with contextlib.suppress(Problem, InvalidInput, IllegalAction):
            entry = _log_entry(recent[0], caller, version, actions)
            if answer := _attempt(context, recent[0], caller, entry):
                return answer
    while True:
        tokens.confirm(context, caller)
        match = lookup.match(context, id, caller)
        entry = _log_entry(match, caller, version, actions)
        if match.summary.version != version or match.summary.is_over:
            return _repeat_or_refuse(context, match, entry)
        if answer := _attempt(context, match, caller, entry):
            return answer


def resign(context: Context, id: str, caller: Caller) -> Json:
    match = lookup.match(context, id, caller)
    seat = lookup.own_seat(match.summary.terms, caller)
    if not match.summary.is_over:
        context.run("match_end", id, seat)
        match = lookup.match(context, id, caller)
    if match.summary.result != {"winners": [1 - seat], "reason": "resigned"}:
        raise _match_over(context, match, seat)
    return match_json(context, match, seat)


def _log_entry(match: Match, caller: Caller, version: int, actions: object) -> Json:
    seat = lookup.own_seat(match.summary.terms, caller)
    listed = read_actions(GAMES[match.summary.terms.game], actions)
    return {"version": version, "seat": seat, "actions": listed}


def _attempt(context: Context, match: Match, caller: Caller, entry: Json) -> Json | None:
    """The answer, unless another request, the clock or the token's revocation came first."""
    seat = entry["seat"]
    if match.summary.to_move != seat:
        detail = "It is your opponent's turn. Wait with `GET` and `?after=VERSION&wait=30`."
        raise Problem("not_your_turn", detail, match=match_json(context, match, seat))
    require_one_decision(GAMES[match.summary.terms.game], entry["actions"])
    state = loaded_state(context, match).copy()
    events = apply_all(state, entry["actions"])
    if (moved := _store(context, match, caller, entry, state, events)) is None:
        return None
    return match_json(context, lookup.settled_form(context, moved), seat, state)


def _store(
    context: Context, match: Match, caller: Caller, entry: Json, state: State, events: list[Json]
) -> Match | None:
    terms, version = match.summary.terms, entry["version"]
    stored_state = orjson.dumps(state.to_json())
    stored_events = numbered(events, match.event_count, version + 1, state.to_move)
    reply = context.run(
        "match_act",
        terms.id,
        version,
        sha1(match.state, usedforsecurity=False).hexdigest(),
        caller.token_hash if isinstance(caller, Account) else "",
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
    if bot := terms.seats[entry["seat"]].player.house_bot:
        metrics.BOT_REPLY.labels(terms.game, bot).observe(thought_ms / 1000)
    else:
        house_bots.wake(context, summary)  # A bot that is still to move plays on by itself.
    return Match(summary, match.ruleset, stored_state, match.event_count + len(stored_events))


def _repeat_or_refuse(context: Context, match: Match, entry: Json) -> Json:
    summary, version, seat = match.summary, entry["version"], entry["seat"]
    if version == summary.version:
        raise _match_over(context, match, seat)
    if version < summary.version and entry in lookup.transcript(context, summary.terms.id).log:
        return match_json(context, match, seat)
    now = "ended at" if summary.is_over else "is at"
    detail = f"The match {now} version {summary.version}, not {version}. Go on from `match`."
    raise Problem("stale_version", detail, match=match_json(context, match, seat))


def _match_over(context: Context, match: Match, seat: int) -> Problem:
    detail = "The match is over. `match` says how it ended."
    return Problem("match_over", detail, match=match_json(context, match, seat))
