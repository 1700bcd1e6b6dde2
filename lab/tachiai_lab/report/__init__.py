"""A report of the lab as one HTML page."""

import re
from importlib import import_module
from typing import Final

from tachiai_lab.report.answers import cautions
from tachiai_lab.report.wording import Wording
from tachiai_lab.runner.plan import FORMAT
from tachiai_shared.games import Json
from tachiai_shared.games.reading import read_choice, read_int
from tachiai_shared.report import render
from tachiai_shared.words import LANGUAGES

__all__ = ["LANGUAGES", "render_html", "without_links"]

#: Each kind's package, and the name there of both its template and the module with its `content`.
_PAGES: Final = {
    "duel": ("tachiai_lab.duel", "page"),
    "playtest": ("tachiai_lab.playtest", "page"),
    "balance": ("tachiai_lab.balance", "page"),
    "league": ("tachiai_lab.league", "page"),
    "nightly": ("tachiai_lab.league", "nightly_page"),
}


def render_html(report: Json, lang: str = "en", served: bool = False) -> str:
    """Returns a report's page. One that is `served` links back to the lab."""
    read_int(report.get("format"), "format", 1, FORMAT)
    package, name = _PAGES[read_choice(report.get("kind"), "kind", tuple(_PAGES))]
    words = Wording(read_choice(lang, "lang", LANGUAGES), report.get("game"))
    return render(
        f"{package}/{name}.html",
        words,
        report=report,
        served=served,
        cautions=cautions(report, words),
        page=import_module(f"{package}.{name}").content(report, words),
    )


def without_links(page: bytes) -> bytes:
    return re.sub(rb"<nav>.*?</nav>", b"", page, count=1)
