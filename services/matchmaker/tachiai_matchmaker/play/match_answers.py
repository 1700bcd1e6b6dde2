"""Answers with a whole match. This also settles one that has ended, and caches a live one."""

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.match import Match, Transcript
from tachiai_matchmaker.play import failures, house_bots, lookup, settlement
from tachiai_matchmaker.play.views import match_json, record_json, state_of
from tachiai_shared.games import Json, State
from tachiai_shared.games.errors import GameError
from tachiai_shared.http.billing import current_bill
from tachiai_shared.http.problems import Problem
from tachiai_shared.logs import get_logger

log = get_logger()


def show(context: Context, match: Match, seat: int | None, state: State | None = None) -> Json:
    """Returns the match for that seat. If the game raises for a seat, a live match is aborted.

    A request that has just moved gives the `state` that it made, which spares reading it again.
    """
    terms = match.summary.terms
    match = settlement.settled_form(context, match, has_just_moved=state is not None)
    if seat is not None and terms.seats[seat].player.is_run_here and (bill := current_bill()):
        if hosted := terms.seats[seat].hosted:
            line = terms.line_for(hosted.owner)
            bill.sponsor = house_bots.payer_for_line(context, hosted.owner, line)
        else:
            bill.sponsor = house_bots.payer_for(context, terms)
    try:
        state = state or loaded_state(context, match)
        answer = match_json(match, seat, state)
    except GameError as error:
        # A spectator aborts nothing, or a losing player could escape by watching signed out.
        if match.summary.is_over or seat is None:
            log.warning("view_left_out", game=terms.game, match=terms.id, cause=str(error))
            return match_json(match, seat, None)
        return show(context, aborted(context, match, error), seat)
    if match.summary.is_over:
        context.recent_matches.forget(terms.id)
    else:
        weight = 1 + len(match.ruleset) // 800  # A state keeps its custom ruleset in memory.
        context.recent_matches.keep(terms.id, (match, state), weight)
    return answer


def aborted(context: Context, match: Match, error: GameError) -> Match:
    """Aborts a match whose game has raised, and returns it as it then is."""
    failures.abort(context, match.summary.terms, error)
    return lookup.match(context, match.summary.terms.id, None)


def show_record(context: Context, id: str) -> Json:
    return record_json(ended_transcript(context, id))


def ended_transcript(context: Context, id: str) -> Transcript:
    match = settlement.settled_form(context, lookup.match(context, id, None))
    if not match.summary.is_over:
        raise Problem("match_not_over", "A record shows every card. Ask once the match is over.")
    return lookup.transcript(context, match)


def loaded_state(context: Context, match: Match) -> State:
    """Other requests share it: copy it before changing it."""
    recent = context.recent_matches.get(match.summary.terms.id)
    return recent[1] if recent and recent[0].state == match.state else state_of(match)
