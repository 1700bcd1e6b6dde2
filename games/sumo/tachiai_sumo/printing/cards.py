"""The face of a Sumo card. A colour is told by its word and its shape, so no ink is needed."""

from typing import Final

from tachiai_lab.printing.lettering import (
    BOLD,
    REGULAR,
    Block,
    Paragraph,
    fitted,
    slanted,
    width_of,
)
from tachiai_lab.printing.paper import BLACK, CARD_HEIGHT, CARD_WIDTH, GREY, Paper
from tachiai_shared.games import Json
from tachiai_shared.words import Words
from tachiai_sumo.words.cards import effect_sentences

#: The shapes are the page's.
_SUITS: Final = {
    "red": ("▲", "#a8281a"),
    "blue": ("●", "#23408e"),
    "green": ("■", "#1d6b3a"),
    "wild": ("✦", BLACK),
}
_BORDER: Final = 3.0
_LEFT: Final = 6.0
_WIDTH: Final = CARD_WIDTH - 2 * _LEFT
_NAME_TOP: Final = 15.5
_NAME_SIZES: Final = (16, 14, 12, 10, 9, 8)
_TEXT_SIZES: Final = (11, 9.5, 8, 7, 6)
_TEXT_BOTTOM: Final = CARD_HEIGHT - 8.5
_IMPETUS_HEIGHT: Final = 9.0


class CardFace:
    """One entry of a ruleset, laid out once for all its colours."""

    def __init__(self, card: Json, words: Words, footer: str) -> None:
        self._card, self._words = card, words
        self._footer = fitted([Paragraph(footer)], (6,), _WIDTH, 3)
        self.name = words.card_name(card["name"])
        self._name = _name_block(self.name)
        self._impetus_top = _NAME_TOP + self._name.height + 1.5
        sentences = effect_sentences(words, card)
        self._text_top = self._impetus_top + 1
        if "impetus" in card:
            sentences.insert(0, words("effect.impetus", count=card["impetus"]))
            self._text_top += _IMPETUS_HEIGHT
        paragraphs = [Paragraph(sentence) for sentence in sentences or [words("effect.none")]]
        paragraphs += flavour_of(card)
        self._text = fitted(paragraphs, _TEXT_SIZES, _WIDTH, _TEXT_BOTTOM - self._text_top)
        self.whole = self._name.whole and self._text.whole

    def draw(self, paper: Paper, colour: str | None) -> None:
        """In the paper's top left corner."""
        shape, ink = _SUITS[colour] if colour else ("", BLACK)
        sort = self._words(f"colour.{colour}" if colour else f"kind.{self._card['kind']}")
        inner = (CARD_WIDTH - 2 * _BORDER, CARD_HEIGHT - 2 * _BORDER)
        paper.frame((_BORDER, _BORDER), inner, 0.6, ink)
        if shape:
            paper.text((_LEFT, 3.4), shape, REGULAR, 21, ink)
        paper.text((_LEFT + (8.5 if shape else 0), 6.0), sort.upper(), BOLD, 12, ink)
        paper.line([(_BORDER, 13.5), (CARD_WIDTH - _BORDER, 13.5)], 0.6, ink)
        paper.block((_LEFT, _NAME_TOP), self._name)
        if "impetus" in self._card:
            self._draw_impetus(paper, self._card["impetus"], ink)
        paper.block((_LEFT, self._text_top), self._text)
        paper.block((_LEFT, _TEXT_BOTTOM + 1.5), self._footer, GREY)

    def _draw_impetus(self, paper: Paper, impetus: int, ink: str) -> None:
        label, top = f"{self._words('impetus')} {impetus}", self._impetus_top
        paper.text((_LEFT, top), label, BOLD, 13)
        for step in range(impetus):
            x = _LEFT + width_of(label, BOLD, 13) + 3 + 3.5 * step
            paper.line([(x, top + 0.8), (x + 2.2, top + 2.9), (x, top + 5)], 0.9, ink)


def flavour_of(card: Json) -> list[Paragraph]:
    """Returns the card's flavour, if any, set apart so that nobody takes it for a rule."""
    text = f"“{card.get('flavour')}”"
    return [Paragraph(text, slanted(text), gap=0.8)] if "flavour" in card else []


def _name_block(name: str) -> Block:
    """As large as it can be with no word broken."""
    longest = max(width_of(word, BOLD, 1) for word in name.split(" "))
    sizes = [size for size in _NAME_SIZES if longest * size <= _WIDTH] or _NAME_SIZES[-2:]
    return fitted([Paragraph(name, BOLD)], sizes, _WIDTH, 18)
