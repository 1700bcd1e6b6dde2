"""Unrated matches against a house bot of the player's choice."""

import orjson

from tachiai_matchmaker import house_bots, lookup, quotas, standings
from tachiai_matchmaker.context import Context
from tachiai_matchmaker.dealing import deal, drawn_by_lot
from tachiai_matchmaker.ids import derived_id, key_reused, new_id
from tachiai_matchmaker.match import HOUSE_PLAYERS, Clock
from tachiai_matchmaker.tokens import Account
from tachiai_matchmaker.views import match_json
from tachiai_shared.games import Json
from tachiai_shared.games.registry import GAMES


def start(
    context: Context,
    account: Account,
    request_key: str | None,
    game: str,
    bot: str,
    clock: Clock,
    ruleset: object = None,
) -> tuple[Json, bool]:
    """The match, and whether this call made it."""
    player, reference = account.player, GAMES[game].ruleset_reference(ruleset)
    id = derived_id("m", context.secret, player.id, request_key) if request_key else new_id("m")
    created = False
    if not (request_key and lookup.find(context, id, account)):
        own = standings.seat_for(context, player, game)
        dealt = deal(
            id, game, reference, clock, drawn_by_lot(own, house_bots.house_seat(bot, game))
        )
        outcome = context.run("match_start", dealt, player.id, quotas.MATCHES.allowed(context))
        quotas.raise_if_refused(outcome)
        created = outcome == b"created"
    match = lookup.match(context, id, account)
    terms = match.summary.terms
    same = (terms.game, terms.clock, orjson.loads(match.ruleset)) == (game, clock, reference)
    if created:
        house_bots.wake(context, match.summary)
    elif not same or terms.seat_of(HOUSE_PLAYERS[bot].id) is None:
        raise key_reused()
    return match_json(context, match, terms.seat_of(player.id)), created
