"""Unrated matches against a house bot: from a new deal, or from a moment of an earlier match."""

from dataclasses import replace

import orjson

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.callers import Account
from tachiai_matchmaker.model.deals import Deal, deal, drawn_by_lot, played_up_to
from tachiai_matchmaker.model.ids import derived_id, key_reused, new_id
from tachiai_matchmaker.model.match import HOUSE_PLAYERS, Clock, Seat, Transcript, actions_in
from tachiai_matchmaker.play import house_bots, lookup
from tachiai_matchmaker.play.match_answers import ended_transcript, show
from tachiai_matchmaker.players import profiles, quotas
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.games.registry import GAMES
from tachiai_shared.http.side_process import run_aside


def start(
    context: Context,
    account: Account,
    address: str,
    request_key: str | None,
    game: str,
    bot: str,
    clock: Clock,
    ruleset: object = None,
    moment: Json | None = None,
) -> tuple[Json, bool]:
    """The match, and whether this call made it."""
    earlier = _earlier(context, moment["match"], game, ruleset) if moment else None
    player, rules = account.player, GAMES[game]
    reference = orjson.loads(earlier.match.ruleset) if earlier else rules.ruleset_reference(ruleset)
    id = derived_id("m", context.secret, player.id, request_key) if request_key else new_id("m")
    source, created = orjson.dumps(reference), False
    if not (request_key and lookup.find(context, id, account)):
        players = [player, *[HOUSE_PLAYERS[bot]] * (rules.seats - 1)]
        own, *bots = profiles.seats_for(context, players, game)
        seed = earlier.match.summary.terms.seed if earlier else None
        dealt = deal(id, game, reference, clock, drawn_by_lot(own, *bots), seed=seed)
        if earlier and moment:
            dealt = run_aside(_taken_up, dealt, earlier, moment, own)
        room = quotas.room(context, player.id, quotas.hashed(context, address), source)
        with quotas.enforced():
            created = context.matches.start(dealt, player.id, quotas.for_scripts(context), room)
    match = lookup.match(context, id, account)
    terms = match.summary.terms
    stored = (terms.game, terms.clock, match.ruleset, terms.taken_from)
    same = stored == (game, clock, source, moment)
    if created:
        house_bots.wake(context, match.summary)
    elif not same or terms.seat_of(HOUSE_PLAYERS[bot].id) is None:
        raise key_reused()
    return show(context, match, terms.seat_of(player.id)), created


def _earlier(context: Context, match_id: str, game: str, ruleset: object) -> Transcript:
    if ruleset is not None:
        raise InvalidInput("ruleset", "Leave it out: with `from`, it is the earlier match's.")
    earlier = ended_transcript(context, match_id)
    if (played := earlier.match.summary.terms.game) != game:
        raise InvalidInput("game", f"That match is of {played}.")
    return earlier


def _taken_up(dealt: Deal, earlier: Transcript, moment: Json, own: Seat) -> Deal:
    """The deal after the earlier match's first actions, with the player in the seat to move."""
    index = moment["index"]
    actions = actions_in(earlier.log)
    dealt = played_up_to(dealt, actions[:index])
    if len(dealt.log) < index <= len(actions):
        message = f"That match is too long to take up after more than {len(dealt.log):,} actions."
        raise InvalidInput("from.index", message)
    if len(dealt.log) < index or dealt.to_move is None:
        raise InvalidInput("from.index", "Nobody was to move after so many actions of that match.")
    seats = [seat for seat in dealt.terms.seats if seat is not own]
    seats.insert(dealt.to_move, own)
    return replace(dealt, terms=replace(dealt.terms, seats=seats, taken_from=moment))
