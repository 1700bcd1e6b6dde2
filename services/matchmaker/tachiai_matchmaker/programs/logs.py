"""Shows an owner what its bot printed and raised in a match that is over."""

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.play import lookup, settlement
from tachiai_matchmaker.programs import uploads
from tachiai_matchmaker.stores.sql import accounts, program_logs
from tachiai_shared.games import Json
from tachiai_shared.http.problems import Problem


def read(context: Context, owner: Player, id: str, match_id: str) -> Json:
    with context.engine.connect() as connection:
        name = uploads.owned(connection, owner, id).name
        bot = accounts.bot_named(connection, owner.id, name)
    match = settlement.settled_form(context, lookup.match(context, match_id, None))
    summary = match.summary
    if bot is None or (seat := summary.terms.seat_of(bot.id)) is None:
        raise Problem("not_found", f"{name} has no seat in that match.")
    if not summary.is_over:
        raise Problem(
            "match_not_over", "A log can show the bot's hand. Ask once the match is over."
        )
    if not match.is_settled:
        raise Problem("unavailable", "The match is not stored yet. Ask again shortly.")
    with context.engine.connect() as connection:
        log = program_logs.find(connection, bot.id, match_id)
    head = {"match": match_id, "version": summary.terms.seats[seat].bot_version, "seat": seat}
    return head | (log or {"items": [], "cut": seat in summary.logged})
