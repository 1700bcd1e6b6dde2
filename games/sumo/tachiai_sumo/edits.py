"""The single changes that a search may make to a ruleset of Sumo, and how to lock them out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Final

from tachiai_lab.balance.edits import MAX_LOCK_LENGTH, MAX_LOCKS
from tachiai_shared.games import Json
from tachiai_shared.games.reading import read_choice, read_list, read_text
from tachiai_sumo.rules.cards import card_ids, name_id, per_bout
from tachiai_sumo.rules.limits import MAX_HAND, MAX_IMPETUS
from tachiai_sumo.rules.ruleset_fields import OPTIONS
from tachiai_sumo.rules.variants import VARIANTS

#: With more, each would get too few games. The cards with the most copies come first.
MAX_EDITS: Final = 300

DECKS: Final = ("moves", "extras")
_GROUPS: Final = ("variants", "options", "cards", *DECKS, "copies", "impetus", "effects")
_SIGNED: Final = ("reputation", "push")

#: The way into a ruleset: an option, or a deck, a card's place in it and the way into the card.
Path = tuple[str | int, ...]


@dataclass(frozen=True)
class Edit:
    """Sets these values. A card with no copies is taken out."""

    id: str
    values: dict[Path, Any]
    variant: str | None = None

    @property
    def is_of_one_card(self) -> bool:
        return self.variant is None and all(path[0] in DECKS for path in self.values)

    def clashes_with(self, other: "Edit") -> bool:
        """Whether both set one value, or one takes out a card that the other changes."""
        return any(
            path == theirs
            or (path[:2] == theirs[:2] and (self._removes(path) or other._removes(theirs)))
            for path in self.values
            for theirs in other.values
        )

    def _removes(self, path: Path) -> bool:
        return path[-1] == "copies" and self.values[path] == 0


def edited(ruleset: Json, edits: Iterable[Edit]) -> Json:
    """Returns the ruleset unchecked, and some edits give one that cannot be played."""
    for edit in edits:
        for path, value in edit.values.items():
            ruleset = _replaced(ruleset, path, value)
    return ruleset | {deck: [card for card in ruleset[deck] if card["copies"]] for deck in DECKS}


def possible_edits(ruleset: Json, locks: Sequence[str]) -> list[Edit]:
    distinct: dict[str, Edit] = {}
    for edit in (*_variants(ruleset), *_options(ruleset), *_cards(ruleset)):
        distinct.setdefault(repr(edit.values), edit)
    locked = set(locks)
    free = (edit for edit in distinct.values() if locked.isdisjoint(_names(ruleset, edit)))
    return [edit for edit in free if edit.values][:MAX_EDITS]


def read_locks(locks: object, ruleset: Json) -> list[str]:
    """Each is the name of a card, an option, a variant or a group of them."""
    cards = [card["name"] for deck in DECKS for card in ruleset[deck]]
    known = tuple(dict.fromkeys(map(_lock, (*_GROUPS, *OPTIONS, *VARIANTS, *cards))))
    return [
        read_choice(
            _lock(read_text(lock, f"locks.{place}", MAX_LOCK_LENGTH)), f"locks.{place}", known
        )
        for place, lock in enumerate(read_list(locks, "locks", MAX_LOCKS))
    ]


def _lock(name: str) -> str:
    return name_id(name).replace("_", "-")


def _names(ruleset: Json, edit: Edit) -> Iterator[str]:
    """Yields the locks that forbid the edit."""
    if edit.variant:
        yield from ("variants", edit.variant)
    for path in edit.values:
        if path[0] in DECKS:
            deck, place, field = str(path[0]), path[1], str(path[2])
            part = field if field in ("copies", "impetus") else "effects"
            yield from ("cards", deck, _lock(ruleset[deck][place]["name"]), part)
        else:
            yield from ("options", _lock(str(path[0])))


def _variants(ruleset: Json) -> Iterator[Edit]:
    before = dict(_numbers(ruleset))
    for name, variant in VARIANTS.items():
        varied = ruleset | variant.changes(ruleset)
        for deck in DECKS:
            # Cards that it takes out keep their places, as in any other edit.
            kept = {card_ids(card)[0]: card for card in varied[deck]}
            cards = [kept.get(card_ids(card)[0], card | {"copies": 0}) for card in ruleset[deck]]
            varied = varied | {deck: cards}
        values = {path: value for path, value in _numbers(varied) if value != before.get(path)}
        yield Edit(name, values, name)


def _options(ruleset: Json) -> Iterator[Edit]:
    rewards = per_bout(ruleset["bout_reward"])
    usual, half = rewards[0], max(1, rewards[0] // 2)
    choices: dict[str, list[Any]] = {
        "target": [max(1, round(ruleset["target"] * share)) for share in (0.6, 0.8, 1.2, 1.4, 1.6)],
        "bout_reward": [
            *_neighbours(ruleset["bout_reward"], 1),
            [max(1, usual + step) for step in (-1, 0, 1, 2)],
            [half, usual, usual + half],
        ],
        "deal": _neighbours(ruleset["deal"], 1, MAX_HAND),
        "hand_limit": _neighbours(ruleset["hand_limit"], 1, MAX_HAND),
        "overtime": [0, 1, 2, 3],
    } | {option: [not ruleset[option]] for option in OPTIONS if isinstance(ruleset[option], bool)}
    for option, values in choices.items():
        yield from (_edit((option,), value) for value in values if value != ruleset[option])


def _cards(ruleset: Json) -> Iterator[Edit]:
    cards = [((deck, place), card) for deck in DECKS for place, card in enumerate(ruleset[deck])]
    for home, card in sorted(
        cards, key=lambda found: -found[1]["copies"] * len(card_ids(found[1]))
    ):
        for path, value in _card_numbers(card):
            if path[-1] == "copies":
                values = [0, value - 1, value + 1, 2 * value]
            elif path[-1] == "impetus":
                values = _neighbours(value, 1, MAX_IMPETUS)
            else:
                values = _neighbours(value, min(0, value - 1) if path[-1] in _SIGNED else 0)
            yield from (_edit((*home, *path), changed) for changed in values)


def _edit(path: Path, value: object) -> Edit:
    return Edit(f"{'.'.join(map(str, path))}={value}", {path: value})


def _neighbours(value: int | list[int], least: int, most: int = 10**6) -> list[Any]:
    """Returns one less and one more, in every bout if the value is a list."""
    found = [[number + step for number in per_bout(value)] for step in (-1, 1)]
    allowed = [numbers for numbers in found if least <= min(numbers) and max(numbers) <= most]
    return allowed if isinstance(value, list) else [numbers[0] for numbers in allowed]


def _numbers(ruleset: Json) -> Iterator[tuple[Path, Any]]:
    yield from (((option,), ruleset[option]) for option in OPTIONS)
    for deck in DECKS:
        for place, card in enumerate(ruleset[deck]):
            yield from (((deck, place, *path), value) for path, value in _card_numbers(card))


def _card_numbers(card: Json) -> Iterator[tuple[Path, Any]]:
    yield from (((field,), card[field]) for field in ("copies", "impetus") if field in card)
    effects: list[tuple[Path, Json]] = [(("effect",), card["effect"])]
    for place, clause in enumerate(card.get("clauses", ())):
        effects.append((("clauses", place, "effect"), clause["effect"]))
    for path, effect in effects:
        for part, value in effect.items():
            if type(value) is int or part == "bonus":
                yield (*path, part), value


def _replaced(holder: Any, path: Path, value: object) -> Any:
    copy = holder.copy()
    copy[path[0]] = _replaced(holder[path[0]], path[1:], value) if path[1:] else value
    return copy
