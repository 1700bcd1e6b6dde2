"""The checks that span rows.

The game has the last word on what can be played. What it would refuse one fault at a time, and
in English, is looked for here first.
"""

from itertools import zip_longest

from tachiai_lab.sheets.errors import Fault
from tachiai_shared.games import Json
from tachiai_shared.games.reading import shown
from tachiai_sumo.rules.cards import card_ids, name_id
from tachiai_sumo.rules.limits import MAX_DECK, MAX_HAND
from tachiai_sumo.rules.published import STANDARD
from tachiai_sumo.sheets.cards import Card
from tachiai_sumo.sheets.rows import SheetRow
from tachiai_sumo.sheets.vocabulary import OPTIONS


def require_distinct(cards: list[Card]) -> None:
    places: dict[str, SheetRow] = {}
    for card in cards:
        row, name = card.rows[0], card.entry["name"]
        for id in card_ids(card.entry) if name and card.entry.get("colours", True) else ():
            first = places.setdefault(id, row)
            if first.tab != row.tab:
                raise Fault(
                    "several_tabs", value=shown(name), one=shown(first.tab), other=shown(row.tab)
                )
            if first is not row:
                row.refuse("name", Fault("differs", value=shown(name), other=first.number))


def require_size(deck: list[Card]) -> None:
    size = 0
    for card in deck:
        size += (card.entry["copies"] or 0) * len(card.entry.get("colours") or "1")
        if size > MAX_DECK:
            card.rows[0].refuse("copies", Fault("deck_too_large", most=MAX_DECK))
            return


def settle_bans(extras: list[Card], moves: list[Card], switched_off: set[str]) -> None:
    """Refuse a ban on a name that no move has, and lift those on moves that are switched off."""
    names = {name_id(move.entry["name"]) for move in moves if move.entry["name"]}
    for extra in extras:
        if banned := extra.entry["effect"].get("ban"):
            extra.entry["effect"]["ban"] = [name for name in banned if name_id(name) in names]
            for name in banned:
                if name_id(name) not in names and name_id(name) not in switched_off:
                    extra.rows[0].refuse("ban", Fault("unknown_ban", value=shown(name)))


def require_room_to_deal(extras: list[Card], options: Json) -> None:
    limit = max(options.get("hand_limit") or STANDARD["hand_limit"])
    for extra in extras:
        if more := extra.entry["effect"].get("deal"):
            if not options.get("external_judge"):
                extra.rows[0].refuse("deal", Fault("needs_external_judge"))
            elif limit + more > MAX_HAND:
                extra.rows[0].refuse("deal", Fault("hand_too_large", most=MAX_HAND))


def idle_options(ruleset: Json) -> list[Fault]:
    """Options that are allowed, but do less than they say."""
    deals, limits = ruleset["deal"], ruleset["hand_limit"]
    for bout, (deal, limit) in enumerate(zip_longest(deals, limits), 1):
        deal, limit = deal or deals[-1], limit or limits[-1]
        if deal > limit:
            option = OPTIONS.listing(["hand_limit"])
            return [Fault("deal_over_limit", bout=bout, deal=deal, limit=limit, option=option)]
    return []
