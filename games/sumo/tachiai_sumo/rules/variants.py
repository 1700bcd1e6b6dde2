"""Variants: changes that apply to any ruleset, so that each can be tried on any cards."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from tachiai_shared.games.interface import Json
from tachiai_shared.games.reading import read_choice
from tachiai_sumo.rules.cards import largest_judge_deal
from tachiai_sumo.rules.limits import MAX_HAND
from tachiai_sumo.rules.settings import read_setting, spell_setting

ESCALATION_STEPS: Final = 3


@dataclass(frozen=True)
class Variant:
    name: str
    #: Proposed in the designer's forum thread; the others are this project's.
    from_forum: bool
    #: The fields that it replaces in a given ruleset.
    changes: Callable[[Json], Json]


def _no_impetus(ruleset: Json) -> Json:
    return {"moves": [move | {"impetus": 1} for move in ruleset["moves"]]}


def _no_judges(ruleset: Json) -> Json:
    return {"extras": [extra for extra in ruleset["extras"] if extra["kind"] != "judge"]}


def _more_stratagems(ruleset: Json) -> Json:
    return {
        "extras": [
            extra | {"copies": 2 * extra["copies"]} if extra["kind"] == "stratagem" else extra
            for extra in ruleset["extras"]
        ]
    }


def _first_to_four(ruleset: Json) -> Json:
    def without_points(card: Json) -> Json:
        """Of a card, or of one of its clauses."""
        zeros = {part: 0 for part in ("reputation", "bonus", "withdraw") if part in card["effect"]}
        clauses = [without_points(clause) for clause in card.get("clauses", [])]
        return card | {"effect": card["effect"] | zeros} | ({"clauses": clauses} if clauses else {})

    decks = {deck: [without_points(card) for card in ruleset[deck]] for deck in ("moves", "extras")}
    return {"bout_reward": 1, "target": 4, **decks}


def _escalation(ruleset: Json) -> Json:
    most = MAX_HAND - largest_judge_deal(ruleset)

    def grown(by_bout: list[int]) -> list[int]:
        padded = by_bout + by_bout[-1:] * (ESCALATION_STEPS + 1 - len(by_bout))
        return [
            max(size, min(size + min(bout, ESCALATION_STEPS), most))
            for bout, size in enumerate(padded)
        ]

    return {"deal": grown(ruleset["deal"]), "hand_limit": grown(ruleset["hand_limit"])}


VARIANTS: Final = {
    variant.name: variant
    for variant in (
        Variant("no-impetus", True, _no_impetus),
        Variant("no-judges", True, _no_judges),
        Variant("more-stratagems", True, _more_stratagems),
        Variant("external-judge", True, lambda _: {"external_judge": True}),
        Variant("first-to-four", True, _first_to_four),
        Variant("escalation", True, _escalation),
        Variant("edge-loses", False, lambda _: {"edge_loses": True}),
        Variant("overtime", False, lambda _: {"overtime": 2}),
    )
}


def read_variant(value: object, field: str) -> Variant:
    """A variant by its name, or an option set in place, such as `target=12`."""
    if not isinstance(value, str) or "=" not in value:
        return VARIANTS[read_choice(value, field, tuple(VARIANTS))]
    option, setting = read_setting(value, field)
    return Variant(spell_setting(option, setting), False, lambda _: {option: setting})


def with_variants(ruleset: Json, variants: list[Variant]) -> Json:
    for variant in variants:
        ruleset = ruleset | variant.changes(ruleset)
    return ruleset
