"""What a seat does in a match: act, or resign."""

import contextlib

from tachiai_matchmaker import metrics
from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.callers import Account, Caller
from tachiai_matchmaker.model.match import Match
from tachiai_matchmaker.play import house_bots, lookup
from tachiai_matchmaker.play.match_answers import aborted, loaded_state, show
from tachiai_matchmaker.players import tokens
from tachiai_shared.games import IllegalAction, InvalidInput, Json
from tachiai_shared.games.errors import GameError
from tachiai_shared.games.referee import (
    apply_all,
    legal_actions_of,
    read_actions,
    require_one_decision,
)
from tachiai_shared.games.registry import installed
from tachiai_shared.http.problems import Problem


def act(context: Context, id: str, caller: Caller, version: int, actions: list[Json]) -> Json:
    """Try the cached match; on any refusal, reload it and try again."""
    recent = context.recent_matches.get(id)
    if recent and recent[0].summary.version == version:
        with contextlib.suppress(Problem, InvalidInput, IllegalAction, GameError):
            entry = _log_entry(context, recent[0], caller, version, actions)
            if answer := _attempt(context, recent[0], caller, entry):
                return answer
    while True:
        tokens.confirm(context, caller)
        match = lookup.match(context, id, caller)
        try:
            entry = _log_entry(context, match, caller, version, actions)
            if match.summary.version != version or match.summary.is_over:
                return _repeat_or_refuse(context, match, entry)
            if answer := _attempt(context, match, caller, entry):
                return answer
        except GameError as error:
            seat = lookup.own_seat(match.summary.terms, caller)
            ended = show(context, aborted(context, match, error), seat)
            raise Problem("game_failed", error.public, game=error.game, match=ended) from None


def resign(context: Context, id: str, caller: Caller) -> Json:
    match = lookup.match(context, id, caller)
    seat = lookup.own_seat(match.summary.terms, caller)
    if not match.summary.is_over:
        context.matches.resign(id, seat)
        match = lookup.match(context, id, caller)
    summary = match.summary
    if not (summary.result and summary.result["reason"] == "resigned" and summary.left_by == seat):
        raise _match_over(context, match, seat)
    return show(context, match, seat)


def refusal(context: Context, match: Match, seat: int, version: int) -> Problem:
    """Returns the 409 for a seat that the match is not waiting for at that version."""
    summary = match.summary
    if version != summary.version:
        now = "ended at" if summary.is_over else "is at"
        detail = f"The match {now} version {summary.version}, not {version}. Go on from `match`."
        return Problem("stale_version", detail, match=show(context, match, seat))
    if summary.is_over:
        return _match_over(context, match, seat)
    detail = "It is another seat's turn. Wait with `GET` and `?after=VERSION&wait=30`."
    return Problem("not_your_turn", detail, match=show(context, match, seat))


def _log_entry(
    context: Context, match: Match, caller: Caller, version: int, actions: list[Json]
) -> Json:
    seat = lookup.own_seat(match.summary.terms, caller)
    game = installed(match.summary.terms.game)
    try:
        listed = read_actions(game, actions)
    except GameError as error:
        if len(actions) == 1 and actions[0] in legal_actions_of(loaded_state(context, match), seat):
            raise
        # Or a losing player could abort the match by sending what the game's reader trips over.
        raise InvalidInput("actions", error.public) from None
    return {"version": version, "seat": seat, "actions": listed}


def _attempt(context: Context, match: Match, caller: Caller, entry: Json) -> Json | None:
    """Returns None if the version, the clock or the token has changed."""
    seat = entry["seat"]
    if match.summary.to_move != seat:
        raise refusal(context, match, seat, match.summary.version)
    require_one_decision(installed(match.summary.terms.game), entry["actions"])
    state = loaded_state(context, match).copy()
    events = apply_all(state, entry["actions"])
    token_hash = caller.token_hash if isinstance(caller, Account) else None
    if (stored := context.matches.act(match, token_hash, entry, state, events)) is None:
        return None
    moved, thought_ms = stored
    context.moves += 1
    if bot := match.summary.terms.seats[seat].player.house_bot:
        metrics.BOT_REPLY.labels(match.summary.terms.game, bot).observe(thought_ms / 1000)
    # A house bot that is still to move plays on by itself. A hosted one needs a new task.
    if moved.summary.to_move != seat or match.summary.terms.seats[seat].hosted:
        house_bots.wake(context, moved.summary)
    return show(context, moved, seat, state)


def _repeat_or_refuse(context: Context, match: Match, entry: Json) -> Json:
    summary, version, seat = match.summary, entry["version"], entry["seat"]
    if version < summary.version and entry == lookup.request_at(context, summary.terms.id, version):
        return show(context, match, seat)
    raise refusal(context, match, seat, version)


def _match_over(context: Context, match: Match, seat: int) -> Problem:
    detail = "The match is over. `match` says how it ended."
    return Problem("match_over", detail, match=show(context, match, seat))
