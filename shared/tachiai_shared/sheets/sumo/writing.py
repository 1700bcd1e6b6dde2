"""A ruleset as a table: its cards, then the options in which it differs from `standard`."""

import re
from contextlib import suppress

from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.games.reading import shown
from tachiai_shared.games.sumo.published import STANDARD
from tachiai_shared.games.sumo.ruleset_fields import PARTS
from tachiai_shared.sheets.errors import Fault
from tachiai_shared.sheets.grid import Table, as_text
from tachiai_shared.sheets.sumo.cells import read_name
from tachiai_shared.sheets.sumo.words import COLOURS, FLAGS, HEADINGS, KINDS, OPTIONS


def table_of(ruleset: Json, lang: str) -> Table:
    rows = [
        {"kind": "move", **card, **card["effect"]} for card in ruleset["moves"] + ruleset["extras"]
    ]
    keys = ["kind", "name", "colours", "copies", "impetus", *PARTS]
    options = [
        {"kind": "option", "name": OPTIONS.spell(key, lang), "value": ruleset[key]}
        for key in STANDARD
        if OPTIONS.find(key) and ruleset[key] != STANDARD[key]
    ]
    if options:
        keys.append("value")
    table: Table = [[HEADINGS.spell(key, lang) for key in keys]]
    return table + [[_cell(row, key, lang) for key in keys] for row in rows + options]


def _cell(row: Json, key: str, lang: str) -> str | int | None:
    value = row.get(key)
    if value is None or value == []:
        return None
    if isinstance(value, bool):
        return FLAGS.spell("yes" if value else "no", lang)
    if isinstance(value, int):
        return value
    match key:
        case "kind":
            return KINDS.spell(value, lang)
        case "name":
            return as_text(_kept_whole(value))
        case "colours":
            return ", ".join(COLOURS.spell(colour, lang) for colour in value)
        case "ban":
            return as_text(", ".join(_quoted(_kept_whole(name)) for name in value))
    # With spaces, since an Italian spreadsheet takes 4,5 for one number.
    return int(value[0]) if len(value) == 1 else " ".join(map(str, value))


def _kept_whole(name: str) -> str:
    with suppress(Fault):
        if read_name(name) == name:
            return name
    message = (
        f"A sheet would change the name {shown(name)}: it has stray spaces, or characters that "
        "do not show. Rename the card, or keep the ruleset as JSON."
    )
    raise InvalidInput("ruleset", message)


def _quoted(name: str) -> str:
    """A lone dash would read as an empty cell."""
    return '"{}"'.format(name.replace('"', '""')) if re.search('[,"]|^[-–—]$', name) else name
