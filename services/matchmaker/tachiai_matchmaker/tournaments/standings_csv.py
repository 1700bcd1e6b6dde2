"""The standings for a spreadsheet."""

import re
from typing import Final

from tachiai_shared.csv_writer import write_csv
from tachiai_shared.games import Json

_MONTH: Final = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|gen|mag|giu|lug|ago|set|ott|dic"
#: What a spreadsheet would run, or turn into a number, a date or a truth value.
_NOT_TEXT: Final = re.compile(
    r"\s*[=+\-@'＝＋－＠].*"
    r"|(?=.*\d)[\d\s.,:/%$€()e+-]+([ap]m)?"
    rf"|(?=.*\d)[\d\s./-]*({_MONTH})(t|il|ch|e|y|ust|r?uary|t?ember|ober)?[\d\s.,/-]*"
    r"|true|false|vero|falso",
    re.IGNORECASE | re.DOTALL,
)
_COUNTS: Final = ("points", "games", "byes", "forfeits", "timeouts")
_MISHAPS: Final = ("abandoned", "unscored", "unreliable")


def write(tournament: Json) -> bytes:
    tiebreaks = ["buchholz"] * (tournament["system"] == "swiss") + ["sonneborn_berger"]
    head = ["rank", "name", "bot_version", "entry", *_COUNTS, *tiebreaks]
    rows = [
        [
            *(row["rank"], _as_text(row["name"]), _as_text(row["bot_version"]), row["entry"]),
            *(row[name] for name in _COUNTS),
            *(row["tiebreaks"][name] for name in tiebreaks),
            *(["", "", ""] if row["elo"] is None else [row["elo"], *row["elo_interval"]]),
            *(int(row[name]) for name in _MISHAPS),
        ]
        for row in tournament["standings"]
    ]
    return write_csv([[*head, "elo", "elo_low", "elo_high", *_MISHAPS], *rows], ",")


def _as_text(text: str | None) -> str:
    return f"'{text}" if text and _NOT_TEXT.fullmatch(text) else text or ""
