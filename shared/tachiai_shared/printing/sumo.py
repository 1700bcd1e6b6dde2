"""Sumo's PDF: one page of rules, the ring, and each deck on pages of its own."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import Final

from tachiai_shared.games import Json
from tachiai_shared.printing.lettering import (
    BLANK,
    BOLD,
    Block,
    Paragraph,
    fitted,
    lines_of,
    printable,
)
from tachiai_shared.printing.paper import GREY, MARGIN, Paper, Point
from tachiai_shared.printing.sumo_cards import CardFace
from tachiai_shared.printing.sumo_ring import draw_ring
from tachiai_shared.words import Words

_RULES_SIZES: Final = (11, 10.5, 10, 9.5, 9, 8.5, 8, 7.5, 7, 6)
_NOTES_SIZE: Final = 8
_FOOTER_HEIGHT: Final = 11.0


def print_sumo(ruleset: Json, words: Words, size: Point) -> bytes:
    title = f"{words('print.title')} · {words.ruleset_title(ruleset['name'])}"
    paper = Paper(size, printable(title), words.lang)
    _draw_rules(paper, title, ruleset, words)
    draw_ring(paper, ruleset, words)
    notes: list[Paragraph] = []
    for deck in _decks(ruleset):
        copies: list[str] = []
        for card in deck:
            face = CardFace(card, words, title)
            notes += _notes_on(card, face, words)
            for colour in card.get("colours", [None]):
                copies += [paper.face(partial(face.draw, paper, colour))] * card["copies"]
        paper.deal(copies)
    if notes:
        _draw_notes(paper, [Paragraph(words("print.notes"), BOLD), *notes])
    return paper.finish()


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


def _notes_on(card: Json, face: CardFace, words: Words) -> Iterator[Paragraph]:
    """Whatever its face could not show."""
    if printable(face.name).count(BLANK) > face.name.count(BLANK):
        yield Paragraph(words("print.letters", card=face.name, text=words.card_text(card)))
    elif not face.whole:
        yield Paragraph(f"{face.name}: {words.card_text(card)}")


def _draw_notes(paper: Paper, notes: list[Paragraph]) -> None:
    room = paper.height - 2 * MARGIN
    lines = lines_of(notes, _NOTES_SIZE, paper.width - 2 * MARGIN)
    for page, on_page in groupby(lines, lambda line: line.top // room):
        paper.block((MARGIN, MARGIN - page * room), Block(list(on_page), _NOTES_SIZE))
        paper.end_page()
