"""What each card is worth, from the experiment that a shuffle makes.

Blanks are added to the decks. Given that a draw brings either a certain card or a blank, which of
them it brings is chance alone, with odds that the deck gives. So the difference in how the
drawers' games end is caused by the card.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import count
from typing import Final

from tachiai_lab.playtest.estimates import Count
from tachiai_lab.playtest.measure import SCALE, Experiment
from tachiai_shared.games import Json, State
from tachiai_sumo.measures.race import Race, side_of
from tachiai_sumo.rules.cards import card_ids, name_id
from tachiai_sumo.rules.limits import MAX_DECK

#: One blank for so many cards. More would sharpen the comparison, but change the game more.
CARDS_PER_BLANK: Final = {"moves": 8, "extras": 5}
_BLANK: Final = ""


def is_blank(entry: Json) -> bool:
    """Whether the card does no more than the blank that it is compared with."""
    acts = "withdraw" in entry["effect"] or any(entry["effect"].values()) or entry.get("clauses")
    return not acts and entry.get("impetus", 1) == 1 and "wild" not in entry.get("colours", ())


class DrawExperiment(Experiment):
    def __init__(self, ruleset: Json) -> None:
        self.ruleset = dict(ruleset)
        self._race = Race(ruleset)
        #: For each id, the key of its row in the table by card.
        self._keys: dict[str, str] = {}
        self._whole: dict[str, Counter[str]] = {}
        for deck in CARDS_PER_BLANK:
            blanks = _blanks(ruleset, deck)
            self.ruleset[deck] = ruleset[deck] + blanks
            self._whole[deck] = Counter()
            for entry in self.ruleset[deck]:
                ids = card_ids(entry)
                key = _BLANK if entry in blanks else ids[0]
                self._keys |= dict.fromkeys(ids, key)
                if entry.get("kind") != "judge" or not ruleset["external_judge"]:
                    self._whole[deck][key] += entry["copies"] * len(ids)
        self.begin()

    def begin(self) -> None:
        self._decks = {deck: dict(cards) for deck, cards in self._whole.items()}
        self._left = {deck: cards.total() for deck, cards in self._whole.items()}
        self._reputation, self._bout, self._chance = [0, 0], 1, 0.5
        #: By key: its luck from seat 0's side, that luck times seat 0's chance, and its weight.
        self._sums: dict[str, list[float]] = {}

    def watch(self, events: list[Json], state: State) -> None:
        for event in events:
            kind = event["type"]
            if kind == "drew":
                self._drew("moves", event["seat"], event["cards"])
            elif kind == "extra_drawn" and event["seat"] is not None:
                self._drew("extras", event["seat"], [event["card"]])
            elif kind == "reputation_changed":
                self._reputation[side_of(event["seat"])] = event["total"]
            elif kind == "bout_started":
                self._bout = event["bout"]
                self._chance = sum(self._race.odds(self._reputation, self._bout)) / 2
        if min(self._left.values()) < 0:
            self._look_at_the_decks(state.to_json())

    def _drew(self, deck: str, seat: int, ids: list[str]) -> None:
        self._left[deck] -= len(ids)
        if self._left[deck] < 0:
            # The discards were shuffled in on the way, so the odds of this draw are not known.
            return
        cards, keys = self._decks[deck], [self._keys[id] for id in ids]
        if blanks := cards.get(_BLANK):
            for key in keys:
                for compared in cards if key == _BLANK else (key,):
                    odds = cards[compared] / (cards[compared] + blanks)
                    self._add(compared, seat, (key != _BLANK) - odds, odds * (1 - odds))
        for key in keys:
            cards[key] -= 1

    def _add(self, key: str, seat: int, luck: float, weight: float) -> None:
        sums = self._sums.setdefault(key, [0.0, 0.0, 0.0])
        luck = -luck if side_of(seat) else luck
        sums[0] += luck
        sums[1] += luck * self._chance
        sums[2] += weight

    def _look_at_the_decks(self, state: Json) -> None:
        for deck in self._decks:
            self._decks[deck] = dict(Counter(self._keys[id] for id in state[deck]["deck"]))
            self._left[deck] = len(state[deck]["deck"])

    def counts(self, score: float) -> dict[str, Count]:
        # Taking off the chance that the score gave before the draw removes noise, and no effect.
        return {
            key: (round(SCALE * (luck * score - expected)), round(SCALE * weight))
            for key, (luck, expected, weight) in self._sums.items()
            if key != _BLANK
        }


def _blanks(ruleset: Json, deck: str) -> list[Json]:
    """The entry to add to a deck, or none if it is empty or full."""
    entries = ruleset[deck]
    size = sum(entry["copies"] * len(card_ids(entry)) for entry in entries)
    blank: Json = {"name": _unused_name(ruleset["moves"] + ruleset["extras"], deck)}
    if deck == "moves":
        colours = {colour for entry in entries for colour in entry["colours"]}
        blank |= {"colours": sorted(colours - {"wild"} or colours), "impetus": 1}
    else:
        blank["kind"] = "preparation"
    kinds = len(card_ids(blank))
    copies = min(-(-size // (CARDS_PER_BLANK[deck] * kinds)), (MAX_DECK - size) // kinds)
    return [blank | {"copies": copies, "effect": {}}] if copies else []


def _unused_name(entries: Iterable[Json], deck: str) -> str:
    taken = " ".join(name_id(entry["name"]) for entry in entries)
    return next(name for number in count() if (name := f"blank-{deck}-{number}") not in taken)
