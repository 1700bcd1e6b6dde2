"""Text for a terminal. What comes from files, servers and games is made safe to print."""

import re
from collections.abc import Sequence

from rich.cells import cell_len

from tachiai import Json

# Control characters start escape sequences, and direction marks reorder the rest of a line.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: object) -> str:
    return UNSAFE.sub("\N{REPLACEMENT CHARACTER}", str(text))


def spaced(name: object) -> str:
    """Returns a field's name or an action's type as words: `end_turn` is `end turn`."""
    return plain(name).replace("_", " ")


def in_words(value: object, is_inner: bool = False) -> str:
    """Returns any JSON value as one line, with no quotes."""
    if value is None or value in ([], {}, ""):
        return "none"
    if isinstance(value, dict):
        line = ", ".join(f"{spaced(key)} {in_words(each, True)}" for key, each in value.items())
    elif isinstance(value, list):
        line = ", ".join(in_words(each, True) for each in value)
    else:
        return ("no", "yes")[value] if isinstance(value, bool) else plain(value)
    return f"({line})" if is_inner else line


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def regression(found: Json) -> str:
    line = "{bot} is weaker: {score:.1%} against {opponent}, and {baseline:.1%} before"
    return plain(f"{line.format_map(found)} (p = {found['p_value']:.1g}).")


def aligned(table: list[list[str]], left: Sequence[int]) -> list[str]:
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]

    def padded(column: int, cell: str) -> str:
        gap = " " * (widths[column] - cell_len(cell))
        return cell + gap if column in left else gap + cell

    return ["  " + "  ".join(padded(*cell) for cell in enumerate(row)) for row in table]
