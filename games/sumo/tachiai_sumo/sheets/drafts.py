"""A ruleset whose cards may still have `unplayed` words: it can be read, but not played."""

from tachiai_shared.games import Game, Json
from tachiai_shared.words import words_for
from tachiai_sumo.rules.limits import MAX_FLAVOUR
from tachiai_sumo.rules.rulesets import read_rules


def read_draft(game: Game, ruleset: object) -> Json:
    """Returns what `game.ruleset` does, but lets `unplayed` words pass."""
    if game.base != "sumo":
        return game.ruleset(ruleset)
    return words_for(game.base).described(read_rules(ruleset, draft=True).to_json())


def unplayed_as_flavour(ruleset: Json) -> Json:
    """Returns the ruleset with each card's `unplayed` words added to its `flavour`."""

    def settled(card: Json) -> Json:
        if "unplayed" not in card:
            return card
        others = {key: value for key, value in card.items() if key != "unplayed"}
        return others | {"flavour": clipped(f"{card.get('flavour', '')} {card['unplayed']}")}

    return ruleset | {deck: list(map(settled, ruleset[deck])) for deck in ("moves", "extras")}


def clipped(words: str) -> str:
    """Returns as much as a card can hold, with an ellipsis if there was more."""
    text = words.strip() or "…"
    return text if len(text) <= MAX_FLAVOUR else f"{text[: MAX_FLAVOUR - 1]}…"
