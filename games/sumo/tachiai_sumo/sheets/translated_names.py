"""The built-in extras' names in a sheet that is not in English.

A column marks each name that was translated, so a designer's own "finta" stays his own card.
"""

from typing import Final

from tachiai_shared.games import Json
from tachiai_shared.words import LANGUAGES, words_for
from tachiai_sumo.rules.cards import name_id
from tachiai_sumo.rules.published import STANDARD
from tachiai_sumo.sheets.cards import Card

#: By language, the names that differ from the ruleset's.
_TRANSLATIONS: Final = {
    lang: {
        card["name"]: name
        for card in STANDARD["extras"]
        if (name := words_for("sumo", lang).card_name(card["name"])) != card["name"]
    }
    for lang in LANGUAGES
    if lang != "en"
}
_ORIGINALS: Final = {new: old for names in _TRANSLATIONS.values() for old, new in names.items()}


def translated(ruleset: Json, lang: str) -> list[Json]:
    """Returns the extras as a sheet names them. None takes a name that another card has."""
    taken = {name_id(card["name"]) for card in ruleset["moves"] + ruleset["extras"]}
    names = {k: v for k, v in _TRANSLATIONS.get(lang, {}).items() if name_id(v) not in taken}
    return [
        card | {"name": names[card["name"]], "translated": True} if card["name"] in names else card
        for card in ruleset["extras"]
    ]


def restore_names(extras: list[Card]) -> None:
    """Gives the marked extras their built-in names again, unless another extra has one."""
    taken = {name_id(card.entry["name"]) for card in extras}
    for card in extras:
        original = _ORIGINALS.get(card.entry["name"])
        is_marked = any(row.number in row.header.translated for row in card.rows)
        if original and is_marked and original not in taken:
            card.entry["name"] = original
