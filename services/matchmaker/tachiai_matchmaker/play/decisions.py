"""A hosted bot's decision, as its worker reports it: actions or a fault, with output and cost."""

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.callers import Caller, SeatPass
from tachiai_matchmaker.play import hosted_bots, house_bots, lookup, turns
from tachiai_matchmaker.play.match_answers import show
from tachiai_shared.games import IllegalAction, InvalidInput, Json
from tachiai_shared.http.problems import Problem


def decide(
    context: Context,
    id: str,
    caller: Caller,
    version: int,
    seconds: float,
    output: str,
    actions: list[Json] | None = None,
    fault: Json | None = None,
) -> Json:
    recent = context.recent_matches.get(id)
    is_current = recent is not None and recent[0].summary.version == version
    before = (recent[0] if recent and is_current else lookup.match(context, id, caller)).summary
    seat = lookup.own_seat(before.terms, caller)
    if not (isinstance(caller, SeatPass) and before.terms.seats[seat].player.is_hosted):
        raise Problem("forbidden", "This is for the server's own workers. Send `actions` instead.")
    if fault:
        answer = _fail(context, id, caller, seat, version, output, fault)
    else:
        answer = _act(context, id, caller, seat, version, output, actions or [])
    if before.version == version and (hosted := before.terms.seats[seat].hosted):
        payer = hosted_bots.payer_of(hosted, before.terms.line_for(hosted.owner))
        context.budget.charge_sandbox(payer, seconds)
    return answer


def _act(
    context: Context,
    id: str,
    caller: Caller,
    seat: int,
    version: int,
    output: str,
    actions: list[Json],
) -> Json:
    """The output is kept first, since the actions may end the match and so settle it."""
    is_noted = output and context.hosted_turns.note(id, seat, version, output)
    try:
        return turns.act(context, id, caller, version, actions)
    except (InvalidInput, IllegalAction):
        if is_noted:
            context.hosted_turns.note(id, seat, version, "")
        raise


def _fail(
    context: Context, id: str, caller: Caller, seat: int, version: int, output: str, fault: Json
) -> Json:
    context.hosted_turns.note(id, seat, version, output, fault)
    match = lookup.match(context, id, caller)
    summary = match.summary
    if (summary.fault, summary.version) != ({"seat": seat, "kind": fault["kind"]}, version + 1):
        raise turns.refusal(context, match, seat, version)
    house_bots.wake(context, summary)
    return show(context, match, seat)
