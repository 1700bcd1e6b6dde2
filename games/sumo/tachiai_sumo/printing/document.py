"""Sumo's PDF: one page of rules, the ring, and each deck on pages of its own."""

from functools import partial
from itertools import groupby
from typing import Final

from tachiai_lab.printing.lettering import (
    BOLD,
    Block,
    Paragraph,
    fitted,
    lines_of,
    printable,
    unprintable,
)
from tachiai_lab.printing.paper import GREY, MARGIN, Paper, Point
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.games.reading import shown
from tachiai_shared.sheets import Printing
from tachiai_shared.words import Words
from tachiai_sumo.printing.cards import CardFace, flavour_of
from tachiai_sumo.printing.ring import draw_ring

_RULES_SIZES: Final = (11, 10.5, 10, 9.5, 9, 8.5, 8, 7.5, 7, 6)
_NOTES_SIZE: Final = 8
_FOOTER_HEIGHT: Final = 11.0
#: A refusal names this many letters, and as many cards.
_MOST_NAMED: Final = 40


class SumoPrinting(Printing):
    def card_texts(self, draft: Json) -> list[str]:
        return [card["text"] + card.get("flavour", "") for card in draft["moves"] + draft["extras"]]

    def pdf(self, ruleset: Json, words: Words, size: Point) -> bytes:
        _require_printable(ruleset, words)
        title = f"{words('print.title')} · {words.ruleset_title(ruleset['name'])}"
        paper = Paper(size, printable(title), words.lang)
        _draw_rules(paper, title, ruleset, words)
        draw_ring(paper, ruleset, words)
        notes: list[Paragraph] = []
        for deck in _decks(ruleset):
            copies: list[str] = []
            for card in deck:
                face = CardFace(card, words, title)
                if not face.whole:
                    notes += [Paragraph(f"{face.name}: {words.card_text(card)}"), *flavour_of(card)]
                for colour in card.get("colours", [None]):
                    copies += [paper.face(partial(face.draw, paper, colour))] * card["copies"]
            paper.deal(copies)
        if notes:
            _draw_notes(paper, [Paragraph(words("print.notes"), BOLD), *notes])
        return paper.finish()


PRINTING: Final = SumoPrinting()


def _require_printable(ruleset: Json, words: Words) -> None:
    """Checks all that the designer wrote. A ban may spell a move's name in its own way."""
    texts = [(ruleset["name"], ruleset["name"])] + [
        (card["name"], text)
        for card in ruleset["moves"] + ruleset["extras"]
        for text in (card["name"], card.get("flavour", ""), *card["effect"].get("ban", []))
    ]
    lacking = [(name, letter) for name, text in texts for letter in unprintable(text)]
    if lacking:
        names = _some([shown(name) for name, _ in lacking])
        letters = _some([it if it.isprintable() else f"U+{ord(it):04X}" for _, it in lacking])
        raise InvalidInput("ruleset", words("print.letters", letters=letters, names=names))


def _some(items: list[str]) -> str:
    distinct = list(dict.fromkeys(items))
    return ", ".join(distinct[:_MOST_NAMED] + ["…"] * (len(distinct) > _MOST_NAMED))


def _decks(ruleset: Json) -> list[list[Json]]:
    """Printed apart, so that each can go on paper of another colour."""
    extras: list[Json] = ruleset["extras"]
    if not ruleset["external_judge"]:
        return [ruleset["moves"], extras]
    judges = [extra for extra in extras if extra["kind"] == "judge"]
    return [ruleset["moves"], [extra for extra in extras if extra["kind"] != "judge"], judges]


def _draw_rules(paper: Paper, title: str, ruleset: Json, words: Words) -> None:
    width, bottom = paper.width - 2 * MARGIN, paper.height - MARGIN - _FOOTER_HEIGHT
    heading = fitted([Paragraph(title, BOLD)], (20, 16, 13, 10, 8), width, 18)
    paragraphs = [Paragraph(about, gap=0) for about in words.ruleset_about(ruleset["name"])]
    for subject, text in words.rules(ruleset):
        paragraphs += [Paragraph(subject, BOLD, gap=0.7), Paragraph(text, gap=0)]
    top = MARGIN + heading.height + 3
    paper.block((MARGIN, MARGIN), heading)
    paper.block((MARGIN, top), fitted(paragraphs, _RULES_SIZES, width, bottom - top - 2))
    footer = [Paragraph(words(key), gap=0) for key in ("print.scale", "credit")]
    paper.block((MARGIN, bottom), fitted(footer, (8,), width, _FOOTER_HEIGHT), GREY)
    paper.end_page()


def _draw_notes(paper: Paper, notes: list[Paragraph]) -> None:
    room = paper.height - 2 * MARGIN
    lines = lines_of(notes, _NOTES_SIZE, paper.width - 2 * MARGIN)
    for page, on_page in groupby(lines, lambda line: line.top // room):
        paper.block((MARGIN, MARGIN - page * room), Block(list(on_page), _NOTES_SIZE))
        paper.end_page()
