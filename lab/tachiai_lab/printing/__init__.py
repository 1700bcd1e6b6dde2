"""A ruleset as one PDF for a real table: its rules, its ring and every copy of every card."""

from typing import Final

from tachiai_shared.games import Game, InvalidInput, Json
from tachiai_shared.games.reading import read_choice
from tachiai_shared.words import words_for

__all__ = ["MEDIA_TYPE", "PAPERS", "print_ruleset"]

MEDIA_TYPE: Final = "application/pdf"
#: Width and height in millimetres.
PAPERS: Final = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}


def print_ruleset(game: Game, ruleset: str | Json, lang: str = "en", paper: str = "a4") -> bytes:
    """Raises `InvalidInput` for a bad argument, and for a game that has no cards to print."""
    if game.base != "sumo":
        raise InvalidInput("game", f"{game.name} has no cards to print: it is a published game.")
    words, size = words_for(game.id, lang), PAPERS[read_choice(paper, "paper", tuple(PAPERS))]
    # Imported here, so that only a process that prints pays for ReportLab and the fonts.
    from tachiai_sumo.printing.document import print_sumo

    return print_sumo(game.ruleset(ruleset), words, size)
