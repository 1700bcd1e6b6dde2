"""A ruleset as a table: its cards, a further row for each clause, then its options."""

import re
from collections import Counter
from contextlib import suppress
from typing import Final

from tachiai_lab.sheets.errors import Fault
from tachiai_lab.sheets.grid import DropDown, Table, as_text
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.games.reading import shown
from tachiai_sumo.rules.cards import name_id
from tachiai_sumo.rules.limits import MAX_IMPETUS
from tachiai_sumo.rules.published import STANDARD
from tachiai_sumo.rules.ruleset_fields import PARTS, RANGES
from tachiai_sumo.sheets.cells import prose, read_name
from tachiai_sumo.sheets.translated_names import translated
from tachiai_sumo.sheets.vocabulary import CHOICES, COLOURS, FLAGS, HEADINGS, OPTIONS, WORDS

COLUMNS: Final = ("kind", "name", "colours", "copies", "impetus", "on", "if", *PARTS, "value")


def table_of(ruleset: Json, lang: str) -> Table:
    names = Counter(name_id(move["name"]) for move in ruleset["moves"])
    rows: list[Json] = []
    for card in ruleset["moves"] + translated(ruleset, lang):
        rows.append({"kind": "move", **card, **card["effect"]})
        # Its colours tell apart moves that share a name.
        keys = ("kind", "name", "colours") if names[name_id(card["name"])] > 1 else ("kind", "name")
        which = {key: rows[-1].get(key) for key in keys}
        # A clause that does nothing would read as a mistake.
        for clause in filter(lambda it: it["effect"], card.get("clauses", [])):
            always = {} if "on" in clause else {"if": "always"}
            rows.append(which | always | clause | clause["effect"])
    rows += [
        {"kind": "option", "name": OPTIONS.spell(key, lang), "value": ruleset[key]}
        for key in OPTIONS
    ]
    used = [key for key in ("unplayed", "translated") if any(key in row for row in rows)]
    words = ["flavour", *used]
    headings = [HEADINGS.spell(key, lang) for key in COLUMNS]
    table: Table = [[*headings, *(WORDS[lang](f"prose.{key}") for key in words)]]
    return table + [[_cell(row, key, lang) for key in (*COLUMNS, *words)] for row in rows]


def drop_downs(table: Table, lang: str) -> list[DropDown]:
    """For the cells of `table_of` that have fixed values."""
    flags, colours = ([words.spell(key, lang) for key in words] for words in (FLAGS, COLOURS))
    offered = {key: [words.spell(it, lang) for it in words] for key, words in CHOICES.items()}
    offered |= {part: flags for part in PARTS if part not in RANGES}
    del offered["option"], offered["ban"]
    offered["impetus"] = [str(impetus) for impetus in range(1, MAX_IMPETUS + 1)]
    offered["colours"] = offered["ban_colours"] = [" ".join(colours[:3]), *colours]
    lists = [
        DropDown(values, COLUMNS.index(key), takes_others=key.endswith("colours"))
        for key, values in offered.items()
    ]
    return lists + [
        DropDown(flags, COLUMNS.index("value"), row=number)
        for number, key in enumerate(OPTIONS, len(table) - len(list(OPTIONS)) + 1)
        if isinstance(STANDARD[key], bool)
    ]


def _cell(row: Json, key: str, lang: str) -> str | int | None:
    value = row.get(key)
    if value is None or value == []:
        return None
    if isinstance(value, bool):
        return FLAGS.spell("yes" if value else "no", lang)
    if isinstance(value, int):
        return value
    if key in CHOICES:
        return CHOICES[key].spell(value, lang)
    match key:
        case "name":
            return as_text(_kept_whole(value))
        case "flavour" | "unplayed":
            return as_text(prose(as_text(value))) or None
        case "colours" | "ban_colours":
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
