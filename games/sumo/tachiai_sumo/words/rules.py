"""The rules of Sumo as one ruleset makes them: nothing is said of what it does not have."""

from tachiai_shared.games import Json
from tachiai_shared.words.lookup import Words
from tachiai_sumo.rules.ruleset_fields import OPTIONS
from tachiai_sumo.words.cards import value_text


def rules(words: Words, ruleset: Json) -> list[tuple[str, str]]:
    values = {option: value_text(words, ruleset[option]) for option in OPTIONS}
    blanks = values | {"count": ruleset["overtime"]}
    paragraphs = {
        heading: " ".join(words(f"rules.{key}", **blanks) for key, holds in keys.items() if holds)
        for heading, keys in _sentences(ruleset, "/" in "".join(values.values())).items()
    }
    return [(words(f"heading.{heading}"), text) for heading, text in paragraphs.items() if text]


def _sentences(ruleset: Json, by_bout: bool) -> dict[str, dict[str, object]]:
    """By heading, each sentence's key and whether it holds."""
    cards = ruleset["moves"] + ruleset["extras"]
    kinds = {extra["kind"] for extra in ruleset["extras"]}
    parts = {part for card in cards for part, value in card["effect"].items() if value}
    clauses = any("clauses" in card for card in cards)
    external = ruleset["external_judge"] and "judge" in kinds
    extras = kinds - {"judge"} if external else kinds
    edge_loses, overtime = ruleset["edge_loses"], ruleset["overtime"]
    return {
        "aim": {"aim": True, "limits": True, "by_bout": by_bout},
        "decks": {
            "decks": extras,
            "one_deck": not extras,
            "judge_deck": external,
            "discards": True,
        },
        "start": {
            "starter": True,
            "external_judge": external,
            "deal": True,
            "draw_extra": extras,
            "initiative": True,
        },
        "attack": {"attack": True, "duty": True},
        "parry": {
            "parry": True,
            "wild": any("wild" in move["colours"] for move in ruleset["moves"]),
        },
        "extras": {
            "preparation": "preparation" in kinds,
            "judge": "judge" in kinds,
            "stratagem": "stratagem" in kinds,
            "stratagem_timing": "stratagem" in kinds,
            "keep_stratagems": "stratagem" in kinds and ruleset["keep_stratagems"],
            "lose_stratagems": "stratagem" in kinds and not ruleset["keep_stratagems"],
        },
        "clauses": {"clauses": clauses, "push": clauses or "push" in parts},
        "run_out": {
            "run_out": True,
            "edge_loses": edge_loses,
            "overtime": overtime,
            "drawn": True,
            "offer": not overtime,
            "offer_at_centre": edge_loses and not overtime,
        },
    }
