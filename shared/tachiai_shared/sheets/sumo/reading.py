"""A grid as a ruleset: `standard`, with the sheet's cards and options.

The game has the last word on what can be played. What it would refuse one fault at a time, and
in English, is looked for here first.
"""

from collections.abc import Sequence
from typing import Final

from tachiai_shared.games import Game, InvalidInput, Json
from tachiai_shared.games.reading import shown
from tachiai_shared.games.sumo.cards import card_ids, name_id
from tachiai_shared.games.sumo.limits import MAX_DECK
from tachiai_shared.sheets.errors import Fault, Faults
from tachiai_shared.sheets.grid import Grid
from tachiai_shared.sheets.sumo.cells import says_nothing
from tachiai_shared.sheets.sumo.header import find_header, read_header
from tachiai_shared.sheets.sumo.rows import SheetRow

MAX_ROWS: Final = 1100
MAX_BAN_TEXT: Final = 10_000

Cards = list[tuple[SheetRow, Json]]


def read_ruleset(
    game: Game, grid: Grid, name: str, variants: Sequence[str], faults: Faults
) -> Json:
    rows = _rows(grid, faults)
    options = _options([row for row in rows if row.kind == "option"])
    padded = {key for row in rows for key in row.misplaced() if says_nothing(row.cells[key])}
    cards = [(row, row.card(padded)) for row in rows if row.kind != "option"]
    moves = [(row, card) for row, card in cards if row.kind == "move"]
    extras = [(row, card) for row, card in cards if row.kind != "move"]
    _require_distinct(cards)
    _require_size(moves)
    _require_size(extras)
    _require_judges(extras, moves, bool(options.get("external_judge")) or bool(variants))
    faults.raise_any()
    if not moves:
        raise Fault("no_moves")
    decks = {"moves": [card for _, card in moves], "extras": [card for _, card in extras]}
    whole = {"extends": "standard", "name": name, "variants": list(variants), **options, **decks}
    try:
        return game.ruleset(whole)
    except InvalidInput as refusal:
        raise Fault("unplayable", reason=refusal.message) from None


def _rows(grid: Grid, faults: Faults) -> list[SheetRow]:
    """The rows of cards and options."""
    header = find_header(grid)
    if header is None:
        raise Fault("no_header")
    columns = read_header(grid, header, faults)
    if len(grid) > MAX_ROWS:
        raise Fault("too_many_cells")
    rows = []
    for number, cells in grid.items():
        row = SheetRow.of(number, cells, columns, faults)
        if number < header and row.kind and {"name", "copies"} <= row.cells.keys():
            faults.add(Fault("above_header", header=header), number)
        elif number > header and cells != grid[header] and not row.is_remark() and row.read("kind"):
            row.require_nothing_misplaced()
            rows.append(row)
    if sum(len(row.cells.get("ban", "")) for row in rows) > MAX_BAN_TEXT:
        raise Fault("too_many_cells")
    return rows


def _options(rows: list[SheetRow]) -> Json:
    options: Json = {}
    places: dict[str, int] = {}
    for row in rows:
        name, value = row.option()
        if name in places:
            row.refuse("name", Fault("repeated", value=shown(name), other=places[name]))
        elif name is not None:
            options[name], places[name] = value, row.number
    return options


def _require_distinct(cards: Cards) -> None:
    places: dict[str, int] = {}
    for row, card in cards:
        if card["name"] and card.get("colours", True):
            for id in card_ids(card):
                if places.setdefault(id, row.number) != row.number:
                    row.refuse(
                        "name", Fault("repeated", value=shown(card["name"]), other=places[id])
                    )


def _require_size(deck: Cards) -> None:
    size = 0
    for row, card in deck:
        size += (card["copies"] or 0) * len(card.get("colours") or "1")
        if size > MAX_DECK:
            row.refuse("copies", Fault("deck_too_large", most=MAX_DECK))
            return


def _require_judges(extras: Cards, moves: Cards, may_be_external: bool) -> None:
    names = {name_id(move["name"]) for _, move in moves if move["name"]}
    for row, extra in extras:
        for name in extra["effect"].get("ban") or []:
            if name_id(name) not in names:
                row.refuse("ban", Fault("unknown_ban", value=shown(name)))
        if extra["effect"].get("deal") and not may_be_external:
            row.refuse("deal", Fault("needs_external_judge"))
