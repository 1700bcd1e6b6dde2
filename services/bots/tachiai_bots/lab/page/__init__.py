"""A report as one HTML page, which has no script and needs no network."""

from functools import cache
from typing import Final

from jinja2 import Environment, PackageLoader, StrictUndefined

from tachiai_bots.lab.page.wording import Wording
from tachiai_bots.lab.reports import FORMAT
from tachiai_shared.games import Json
from tachiai_shared.games.reading import read_choice, read_int

LANGUAGES: Final = ("en", "it")


def render_html(report: Json, lang: str = "en") -> str:
    """The page of a duel, a playtest or a nightly run. It takes too long for a request."""
    # Only now, since matplotlib takes most of a second to load.
    from tachiai_bots.lab.page.sections import SECTIONS

    words = Wording(read_choice(lang, "lang", LANGUAGES))
    read_int(report.get("format"), "format", 1, FORMAT)
    kind = read_choice(report.get("kind"), "kind", tuple(SECTIONS))
    template = _templates().get_template(f"{kind}.html")
    return template.render(page=SECTIONS[kind](report, words), words=words)


@cache
def _templates() -> Environment:
    return Environment(
        loader=PackageLoader(__name__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
