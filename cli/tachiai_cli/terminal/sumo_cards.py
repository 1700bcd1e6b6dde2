"""Sumo's cards as words: a ruleset's entries by the ids that views and events use."""

from dataclasses import dataclass

from rich.text import Text

from tachiai import Json
from tachiai_cli.terminal.text import plain
from tachiai_shared.games.sumo.cards import card_ids

_STYLES = {"red": "bold red", "blue": "bold bright_blue", "green": "bold green"}


@dataclass(frozen=True)
class Card:
    name: str
    #: Empty for an extra.
    colour: str
    text: str
    impetus: int

    @property
    def effect(self) -> str:
        """The text without the push, where that has a column of its own."""
        return self.text.removeprefix(f"On a hit, push {self.impetus}.").strip()

    @property
    def words(self) -> str:
        return f"{self.colour} {self.name}".strip()

    @property
    def label(self) -> Text:
        return Text.assemble((self.words, _STYLES.get(self.colour, "bold magenta")))


def cards_of(ruleset: Json) -> dict[str, Card]:
    return {
        id: Card(plain(entry["name"]), colour, plain(entry["text"]), entry.get("impetus", 0))
        for entry in ruleset["moves"] + ruleset["extras"]
        for id, colour in zip(card_ids(entry), entry.get("colours", [""]), strict=True)
    }


def labels(cards: dict[str, Card], ids: list[str]) -> Text:
    return Text(", ").join(cards[id].label for id in ids)
