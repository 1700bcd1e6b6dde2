"""Joining and leaving a queue."""

from tachiai_matchmaker.lobby import tickets
from tachiai_matchmaker.routes.calls import Call, Routes, account, made
from tachiai_matchmaker.schemas.answers import Ticket
from tachiai_matchmaker.schemas.requests import NewTicket
from tachiai_shared.http.routes import Reply
from tachiai_shared.http.schemas import WaitQuery

routes = Routes("Tickets")


@routes.add(
    "POST /v1/tickets",
    body=NewTicket,
    answers={201: Ticket, 200: Ticket},
    token="required",
    scope="play",
    idempotent=True,
    problems=(409,),
)
def create_ticket(call: Call) -> Reply:
    """Queue for a rated match.

    You hold one ticket at a time. The same request gives 200 and that ticket, until you have
    fetched its match; another gives `already_queued`.
    """
    player = account(call).player
    return made("tickets", *tickets.join(call.context, player, call.idempotency_key, call.body))


@routes.add(
    "GET /v1/tickets/{id}",
    query=WaitQuery,
    answers={200: Ticket},
    token="required",
    scope="play",
    problems=(403,),
)
def get_ticket(call: Call, id: str) -> Reply:
    """Your ticket.

    It expires 30 s after you last asked for it or for `/v1/me`. `wait` holds while it is `waiting`.
    """
    player = account(call).player
    return call.context.news.wait(
        id,
        call.query["wait"],
        lambda: tickets.renew(call.context, id, player),
        lambda ticket: ticket["status"] != "waiting",
    )


@routes.add(
    "DELETE /v1/tickets/{id}",
    answers={200: Ticket},
    token="required",
    scope="play",
    problems=(403, 409),
)
def cancel_ticket(call: Call, id: str) -> Reply:
    """Leave the queue.

    If the ticket was paired first, the answer is `already_matched` and the match goes on.
    """
    return tickets.cancel(call.context, id, account(call).player)
