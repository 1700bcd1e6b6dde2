"""Sends hosted bots' turns to their queue. `house_bots.wake` says whose bots to look at.

An owner has one turn in the broker or with a worker, and the rest wait in Redis in two lines: its
own matches, and those that guests started. Each line has its part of the owner's budget, so guests
can never use more than half of what both want.
"""

import contextlib
from queue import Empty
from typing import Final

from celery import Celery

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.match import LINES, Hosted, Summary
from tachiai_matchmaker.play import house_bots
from tachiai_matchmaker.players.tokens import program_token
from tachiai_matchmaker.stores.sql import programs
from tachiai_shared import broker
from tachiai_shared.house import HostedTurn
from tachiai_shared.http.allowance import Payer

#: The reason with which a match is aborted when nothing runs its bot.
_NOT_RUN: Final = "bot_timeout"


def payer_of(hosted: Hosted, work: str) -> Payer:
    """Returns who pays for time in the sandbox. `work` is one of `LINES`, or `checks`."""
    return Payer(hosted.address, hosted.owner, work)


def wake_idle(context: Context) -> None:
    if context.settings.hosting:
        for owner in context.hosted_turns.due():
            house_bots.wake_owner(context, owner)
    else:
        for id in context.hosted_turns.waiting():
            context.matches.abort(id, _NOT_RUN)


def send_turns(context: Context, celery: Celery) -> bool:
    with contextlib.suppress(Empty):
        if claimed := claim_turn(context, *context.hosted_calls.get(timeout=1)):
            broker.send_hosted_turn(celery, *claimed)
    return True


def claim_turn(
    context: Context, owner: str, request_id: str | None
) -> tuple[HostedTurn, int] | None:
    """Returns the task that this owner may have now, with its priority."""
    lines = [line for line in LINES if not _is_spent(context, owner, line)]
    while context.settings.hosting and (
        claim := context.hosted_turns.claim(owner, broker.HOSTED_LISTS, lines)
    ):
        summary, seat = claim.summary, claim.summary.to_move or 0
        hosted = summary.terms.seats[seat].hosted
        # A program can go, or its bot be banned, just as a match is dealt.
        if hosted and (claim.tries == 1 or _is_playable(context, summary, hosted)):
            turn = HostedTurn(
                **house_bots.turn_of(context, summary, request_id),
                program=hosted.program,
                program_token=program_token(context.secret, hosted.program),
            )
            return turn, broker.PRIORITIES[claim.rank]
        context.matches.resign(summary.terms.id, seat)
    return None


def _is_spent(context: Context, owner: str, line: str) -> bool:
    budget = context.budget
    in_sandbox = budget.is_spent(Payer("", owner, line), budget.sandbox)
    return in_sandbox or budget.is_spent(house_bots.payer_for_line(context, owner, line))


def _is_playable(context: Context, summary: Summary, hosted: Hosted) -> bool:
    if context.database_is_down:
        return True
    bot_id = summary.terms.seats[summary.to_move or 0].player.id
    with context.engine.connect() as connection:
        return hosted.program in programs.playable(connection, [bot_id])[bot_id]
