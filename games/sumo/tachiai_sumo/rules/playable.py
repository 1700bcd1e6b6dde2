# mypyc: compile
"""What follows from a whole ruleset: whether it can be played, and the format that it needs."""

from typing import Final

from tachiai_shared.games.errors import InvalidInput
from tachiai_shared.games.interface import Json
from tachiai_shared.games.reading import shown, suggestion
from tachiai_sumo.rules.cards import card_ids, largest_judge_deal, name_id
from tachiai_sumo.rules.limits import MAX_DECK, MAX_HAND

_MOST_NAMED: Final = 20


def format_needed(ruleset: Json) -> int:
    """2 with a clause, a push, a ban on colours or stakes by bout, and 1 with none of them."""
    for card in ruleset["moves"] + ruleset["extras"]:
        effect: Json = card["effect"]
        new_part = "push" in effect or "ban_colours" in effect
        if new_part or "clauses" in card or isinstance(effect.get("bonus"), list):
            return 2
    return 2 if isinstance(ruleset["bout_reward"], list) else 1


def require_playable(ruleset: Json, field: str) -> None:
    """The checks that span fields. They run last, since a variant can change their answer."""
    _require_distinct_ids(ruleset, field)
    for deck in ("moves", "extras"):
        size = sum(entry["copies"] * len(card_ids(entry)) for entry in ruleset[deck])
        if size > MAX_DECK:
            message = f"A deck holds at most {MAX_DECK} cards, and these make {size}."
            raise InvalidInput(f"{field}.{deck}", message)
    names = {name_id(move["name"]) for move in ruleset["moves"]}
    for index, extra in enumerate(ruleset["extras"]):
        path = f"{field}.extras.{index}.effect"
        for place, name in enumerate(extra["effect"].get("ban", [])):
            if name_id(name) not in names:
                message = f"No move is named {shown(name)}. {suggestion(name, sorted(names))}"
                raise InvalidInput(f"{path}.ban.{place}", message)
        if extra["effect"].get("deal") and not ruleset["external_judge"]:
            message = "This needs external_judge: other judges are drawn after the deal."
            raise InvalidInput(f"{path}.deal", message)
    largest = max(ruleset["hand_limit"]) + largest_judge_deal(ruleset)
    if largest > MAX_HAND:
        message = f"A hand holds at most {MAX_HAND} moves, and a judge's deal makes this {largest}."
        raise InvalidInput(f"{field}.hand_limit", message)


def does_nothing(card: Json) -> bool:
    """Returns whether the card has no effect. A move still has its impetus."""
    effect: Json = card["effect"]
    return not (any(effect.values()) or "withdraw" in effect or card.get("clauses"))


def unplayed_names(ruleset: Json) -> list[str]:
    """Returns the names of the cards with `unplayed` words, first those that have no effect."""
    cards = [card for card in ruleset["extras"] + ruleset["moves"] if "unplayed" in card]
    blank = [card for card in cards if does_nothing(card)]
    return list(dict.fromkeys([card["name"] for card in blank + cards]))


def require_no_unplayed_words(ruleset: Json, field: str) -> None:
    names = unplayed_names(ruleset)
    if names:
        listed = ", ".join([shown(name) for name in names[:_MOST_NAMED]])
        more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
        message = (
            f"These cards have an effect in words, which cannot be played: {listed}{more}. "
            'In the sheet, fill in the effects and head the column of words "notes" or "flavour". '
            'In JSON, give each card its "effect", and delete "unplayed" or rename it "flavour".'
        )
        raise InvalidInput(field, message)


def _require_distinct_ids(ruleset: Json, field: str) -> None:
    taken: set[str] = set()
    for deck in ("moves", "extras"):
        for index, entry in enumerate(ruleset[deck]):
            for id in card_ids(entry):
                if id in taken:
                    message = (
                        f"Two cards have the id {shown(id)}. Rename one, or add to its copies."
                    )
                    raise InvalidInput(f"{field}.{deck}.{index}.name", message)
                taken.add(id)
