"""Sumo's cards as words: a ruleset's entries by the ids that views and events use."""

from dataclasses import dataclass

from rich.text import Text

from tachiai import Json
from tachiai_shared.words import words_for
from tachiai_sumo.rules.cards import card_ids
from tachiai_sumo.words.cards import effect_text
from tachiai_terminal.text import plain

_STYLES = {"red": "bold red", "blue": "bold bright_blue", "green": "bold green"}


@dataclass(frozen=True)
class Card:
    name: str
    #: Empty for an extra.
    colour: str
    text: str
    #: The text without the impetus, where that has a column of its own.
    effect: str
    impetus: int

    @property
    def words(self) -> str:
        return f"{self.colour} {self.name}".strip()

    @property
    def label(self) -> Text:
        return Text.assemble((self.words, _STYLES.get(self.colour, "bold magenta")))


def cards_of(ruleset: Json) -> dict[str, Card]:
    words = words_for("sumo")
    return {
        id: Card(
            plain(words.card_name(entry["name"])),
            colour,
            _with_flavour(words.card_text(entry), entry),
            _with_flavour(effect_text(words, entry), entry),
            entry.get("impetus", 0),
        )
        for entry in ruleset["moves"] + ruleset["extras"]
        for id, colour in zip(card_ids(entry), entry.get("colours", [""]), strict=True)
    }


def _with_flavour(text: str, entry: Json) -> str:
    return plain(f"{text} “{entry['flavour']}”".strip() if "flavour" in entry else text)


def labels(cards: dict[str, Card], ids: list[str]) -> Text:
    return Text(", ").join(cards[id].label for id in ids)
