"""Joining a queue, and leaving it."""

from dataclasses import asdict

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.lobby import queues
from tachiai_matchmaker.model.ids import derived_id, is_id, key_reused, new_id
from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.model.ticket import Ticket, Wish
from tachiai_matchmaker.model.times import now_ms, rfc3339
from tachiai_matchmaker.players import profiles, quotas
from tachiai_shared.games import Json
from tachiai_shared.games.registry import GAMES, installed
from tachiai_shared.http.problems import Problem


def join(
    context: Context, player: Player, request_key: str | None, request: Json
) -> tuple[Json, bool]:
    """The ticket, and whether this call made it."""
    bot_after = None if request["humans_only"] else request["bot_after"]
    wish = Wish(request["game"], request["clock"], bot_after, request["humans_only"])
    (seat,) = profiles.seats_for(context, [player], wish.game)
    last_opponent = context.players.last_opponent(player.id)
    ticket = Ticket(
        new_id("t"),
        wish,
        player,
        seat.rating,
        last_opponent,
        now_ms(),
        bot_version=seat.bot_version,
    )
    request_id = request_key and derived_id("r", context.secret, player.id, request_key)
    with quotas.enforced():
        outcome, held = context.tickets.join(ticket, request_id, quotas.MATCHES.allowed(context))
    if outcome == "other_ticket" and held.status == "waiting" and held.wish.game not in GAMES:
        context.tickets.cancel(held.id, player.id)
        return join(context, player, request_key, request)
    if outcome == "other_ticket":
        raise _already_queued(held)
    if held.wish != wish:
        raise key_reused()
    if held.status == "waiting":
        queues.pair_around(context, held)
    return renew(context, held.id, player), outcome == "created"


def renew(context: Context, id: str, player: Player) -> Json:
    """Returns the player's ticket, whose life starts again. Its game must still be installed."""
    ticket = _own(context.tickets.renew(id, player.id) if is_id(id, "t") else None, player)
    if ticket["status"] == "waiting":
        installed(ticket["game"])
    return ticket


def cancel(context: Context, id: str, player: Player) -> Json:
    ticket = _own(context.tickets.cancel(id, player.id) if is_id(id, "t") else None, player)
    if ticket["status"] == "matched":
        detail = f"Too late: the ticket has become match {ticket['match']}. Play or resign that."
        raise Problem("already_matched", detail, ticket=ticket)
    return ticket


def ticket_json(ticket: Ticket) -> Json:
    return {
        "id": ticket.id,
        "status": ticket.status,
        "match": ticket.match,
        **asdict(ticket.wish),
        "created_at": rfc3339(ticket.created_ms),
    }


def _own(ticket: Ticket | None, player: Player) -> Json:
    if ticket is None:
        raise Problem("not_found", "No ticket has that id. `POST /v1/tickets` makes a new one.")
    if ticket.player.id != player.id:
        raise Problem("forbidden", "That ticket is another player's. Use its owner's token.")
    return ticket_json(ticket)


def _already_queued(ticket: Ticket) -> Problem:
    way_out = f"Fetch its match, {ticket.match}," if ticket.match else "Cancel it"
    detail = f"You hold ticket {ticket.id}, on other terms. {way_out} first."
    return Problem("already_queued", detail, ticket=ticket_json(ticket))
