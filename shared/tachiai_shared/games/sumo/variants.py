"""Variants: changes that apply to any ruleset, so that each can be tried on any cards."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from tachiai_shared.games.interface import Json
from tachiai_shared.games.sumo.cards import largest_judge_deal
from tachiai_shared.games.sumo.limits import MAX_HAND

ESCALATION_STEPS: Final = 3


@dataclass(frozen=True)
class Variant:
    name: str
    description: str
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
        zeros = {part: 0 for part in ("reputation", "bonus", "withdraw") if part in card["effect"]}
        return card | {"effect": card["effect"] | zeros}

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
        Variant("no-impetus", "Every move has impetus 1.", True, _no_impetus),
        Variant("no-judges", "The judges are taken out.", True, _no_judges),
        Variant("more-stratagems", "Each stratagem has twice the copies.", True, _more_stratagems),
        Variant(
            "external-judge",
            "The judges have their own deck, and one rules each bout.",
            True,
            lambda _: {"external_judge": True},
        ),
        Variant(
            "first-to-four",
            "Four bouts win the game, and no card changes reputation.",
            True,
            _first_to_four,
        ),
        Variant(
            "escalation",
            "The deal and the hand limit grow by one each bout, up to three more.",
            True,
            _escalation,
        ),
        Variant(
            "edge-loses",
            "When the hands run out, a wrestler on the edge loses the bout.",
            False,
            lambda _: {"edge_loses": True},
        ),
        Variant(
            "overtime",
            "When the hands run out, both draw two moves and fight on, up to three times.",
            False,
            lambda _: {"overtime": 2},
        ),
    )
}


def with_variants(ruleset: Json, names: list[str]) -> Json:
    for name in names:
        ruleset = ruleset | VARIANTS[name].changes(ruleset)
    return ruleset
