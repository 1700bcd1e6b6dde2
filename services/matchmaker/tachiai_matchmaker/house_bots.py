"""Wakes house bots, which then play as any client does."""

import contextlib
from queue import Empty, Full
from typing import Final

from celery import Celery

from tachiai_matchmaker import live
from tachiai_matchmaker.context import Context
from tachiai_matchmaker.ids import signature
from tachiai_matchmaker.match import HOUSE_PLAYERS, Seat, Summary
from tachiai_matchmaker.tokens import seat_token
from tachiai_shared import broker
from tachiai_shared.house import HOUSE_BOTS, LIVE_QUEUE, BotTurn
from tachiai_shared.logs import current_request_id

_TASK_LIFE: Final = 30.0
_BATCH: Final = 200


def house_seat(name: str, game: str) -> Seat:
    return Seat(HOUSE_PLAYERS[name], HOUSE_BOTS[name].ratings[game])


def nearest_house_seat(game: str, rating: float) -> Seat:
    seats = [house_seat(name, game) for name in HOUSE_BOTS]
    return min(seats, key=lambda seat: abs(seat.rating - rating))


def wake(context: Context, summary: Summary) -> None:
    """If a house bot is to move. A task that is lost, here or later, is sent again."""
    terms, seat = summary.terms, summary.to_move
    if seat is None or (bot := terms.seats[seat].player.house_bot) is None:
        return
    turn = BotTurn(
        bot=bot,
        match=terms.id,
        token=seat_token(context.secret, terms.id, seat),
        seed=signature(context.secret, "bot seed", terms.id),
        request_id=current_request_id(),
    )
    with contextlib.suppress(Full):
        context.bot_turns.put_nowait(turn)


def wake_idle(context: Context) -> None:
    for reply in context.run("bots_due", broker.KEY_PREFIX + LIVE_QUEUE, _BATCH):
        wake(context, live.read_summary(reply))


def send_turns(context: Context, celery: Celery) -> bool:
    with contextlib.suppress(Empty):
        broker.send_bot_turn(celery, context.bot_turns.get(timeout=1), _TASK_LIFE)
    return True
