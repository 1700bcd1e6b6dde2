"""Wakes house bots, which then play as any client does.

The broker's queue is first come, first served, so it is kept short: a player, or an organiser's
bots, have only one turn in it, and the rest wait in Redis. A person's rated match goes first, and
a tournament's match between bots last.
"""

import contextlib
from queue import Empty, Full
from typing import Final

from celery import Celery

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.games import house_rating
from tachiai_matchmaker.model.ids import signature
from tachiai_matchmaker.model.match import (
    HOUSE_PLAYERS,
    NO_RATING,
    Seat,
    Summary,
    Terms,
)
from tachiai_matchmaker.players.tokens import seat_token
from tachiai_matchmaker.stores.redis.bot_turns import share_of
from tachiai_shared import broker
from tachiai_shared.house import HOUSE_BOTS, BotTurn
from tachiai_shared.http.allowance import Payer
from tachiai_shared.logs import current_request_id

_TASK_LIFE: Final = 30.0
_BATCH: Final = 200
#: A worker has at least two processes, and a turn under way cannot be interrupted.
_TURNS_AT_A_TIME: Final = 1


def nearest_house_seat(game: str, rating: float) -> Seat:
    """Returns the seat of the nearest house bot that has a rating, or else of a middling one."""
    rated = {name: own for name in HOUSE_BOTS if (own := house_rating(game, name))}
    name = min(rated, key=lambda name: abs(rated[name] - rating), default="steady")
    return Seat(HOUSE_PLAYERS[name], rated.get(name, NO_RATING), None, HOUSE_BOTS[name].version)


def payer_for(context: Context, terms: Terms) -> Payer:
    return context.budget.sponsor(terms.sponsor, "house bots")


def payer_for_line(context: Context, owner: str, line: str) -> Payer:
    """Returns who pays for the requests that a hosted bot's worker makes."""
    return context.budget.sponsor(owner, f"hosted bots ({line})")


def wake(context: Context, summary: Summary) -> None:
    """Call this when a match starts or its turn passes. A task that is lost is sent again."""
    if any(seat.player.house_bot for seat in summary.terms.seats):
        with contextlib.suppress(Full):
            context.bot_calls.put_nowait((summary.terms, current_request_id()))
    for owner in summary.terms.owners:
        wake_owner(context, owner)


def wake_owner(context: Context, owner: str) -> None:
    with contextlib.suppress(Full):
        context.hosted_calls.put_nowait((owner, current_request_id()))


def wake_idle(context: Context) -> None:
    due = context.bot_turns.due(broker.LIVE_LISTS, _BATCH)
    for summary in {share_of(summary.terms): summary for summary in due}.values():
        wake(context, summary)


def send_turns(context: Context, celery: Celery) -> bool:
    with contextlib.suppress(Empty):
        for turn, priority in claim_turns(context, *context.bot_calls.get(timeout=1)):
            broker.send_bot_turn(celery, turn, _TASK_LIFE, priority)
    return True


def claim_turns(
    context: Context, terms: Terms, request_id: str | None
) -> list[tuple[BotTurn, int]]:
    """The tasks that this match's share may have now, each with its priority."""
    # In any other match the bot has to wait for its sponsor's moves, which the budget holds back.
    if terms.organiser and context.budget.is_spent(payer_for(context, terms)):
        return []
    claimed, turns_in_share = context.bot_turns.claim(share_of(terms), _TURNS_AT_A_TIME)
    return [
        (
            turn_of(context, summary, request_id if summary.terms.id == terms.id else None),
            _priority(summary.terms, turns_in_share),
        )
        for summary in claimed
    ]


def _priority(terms: Terms, turns_in_share: int) -> int:
    if all(seat.player.bot for seat in terms.seats):
        return broker.PATIENT if terms.tournament else broker.NORMAL
    return broker.URGENT if terms.rated and turns_in_share == 1 else broker.NORMAL


def turn_of(context: Context, summary: Summary, request_id: str | None) -> BotTurn:
    terms, seat = summary.terms, summary.to_move or 0
    return BotTurn(
        bot=terms.seats[seat].player.name or "",
        match=terms.id,
        token=seat_token(context.secret, terms.id, seat),
        seed=signature(context.secret, "bot seed", terms.id, str(seat)),
        request_id=request_id,
    )
