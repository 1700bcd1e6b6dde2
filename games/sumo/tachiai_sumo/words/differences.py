"""What differs between the cards of two Sumo rulesets.

Cards are compared as they play, so neither their order nor how their colours are spread over
entries counts as a change.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from tachiai_shared.games import Json
from tachiai_shared.words.lookup import Words
from tachiai_sumo.rules.cards import COLOURS, name_id
from tachiai_sumo.words.cards import effect_text


@dataclass(frozen=True)
class _Face:
    """A card in one colour, or an extra."""

    name: str = field(compare=False)
    text: str = field(compare=False)
    kind: str
    copies: int
    impetus: int
    effect: str
    flavour: str


#: A card's faces by colour. An extra has one, under "".
_Card = dict[str, _Face]


def differences(words: Words, before: Json, after: Json) -> list[str]:
    found: list[str] = []
    for deck in ("moves", "extras"):
        old, new = _cards(words, before[deck]), _cards(words, after[deck])
        gone = {frozenset(card.items()): id for id, card in old.items() if id not in new}
        for id, card in new.items():
            if id not in old and (twin := gone.pop(frozenset(card.items()), None)):
                found.append(words("change.name", old=_name(old.pop(twin)), new=_name(card)))
            else:
                found += _card_changes(words, old.pop(id, {}), card)
        for card in old.values():
            found += _card_changes(words, card, {})
    return found


def _cards(words: Words, entries: list[Json]) -> dict[str, _Card]:
    cards: dict[str, _Card] = {}
    for entry in entries:
        face = _Face(
            words.card_name(entry["name"]),
            words.card_text(entry),
            words(f"kind.{entry.get('kind', 'move')}"),
            entry["copies"],
            entry.get("impetus", 0),
            effect_text(words, entry) or words("effect.none"),
            entry.get("flavour", ""),
        )
        card = cards.setdefault(name_id(entry["name"]), {})
        card.update(dict.fromkeys(entry.get("colours", [""]), face))
    return cards


def _name(card: _Card) -> str:
    return next(iter(card.values())).name


def _card_changes(words: Words, old: _Card, new: _Card) -> Iterator[str]:
    """A change that several colours share is told once."""
    colours = [colour for colour in (*COLOURS, "") if colour in old or colour in new]
    changed: dict[str, list[str]] = {}
    for colour in colours:
        for change in _face_changes(words, old.get(colour), new.get(colour)):
            changed.setdefault(change, []).append(colour)
    for change, among in changed.items():
        card = _name(new or old)
        # A new move's colours are news too.
        if among != colours or (not old and "" not in among):
            card += f" ({words.listed(words(f'colour.{colour}') for colour in among)})"
        yield f"{card}: {change}"


def _face_changes(words: Words, old: _Face | None, new: _Face | None) -> Iterator[str]:
    if new is None:
        yield words("change.removed")
    elif old is None:
        key = "change.added.move" if new.impetus else "change.added"
        yield words(key, kind=new.kind, count=new.copies, text=new.text)
    else:
        for key in ("kind", "copies", "impetus", "effect", "flavour"):
            before, after = getattr(old, key), getattr(new, key)
            if before != after:
                is_blanked = key == "effect" and after == words("effect.none")
                yield words(f"change.{'no_effect' if is_blanked else key}", old=before, new=after)
