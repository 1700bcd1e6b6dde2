"""A ruleset as a file for people: a sheet to edit, or cards and rules to print."""

from typing import Final

from tachiai_lab import printing, sheets
from tachiai_shared.games import Game, Json

#: By format.
MEDIA_TYPES: Final = sheets.MEDIA_TYPES | {"pdf": printing.MEDIA_TYPE}


def export(game: Game, ruleset: Json, format: str, lang: str, paper: str) -> bytes:
    if format == "pdf":
        return printing.print_ruleset(game, ruleset, lang, paper)
    return sheets.write_sheet(game, ruleset, format, lang)
