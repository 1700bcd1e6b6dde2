"""A report as one HTML page, which has no script and needs no network."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from tachiai_lab.report.answers import cautions
from tachiai_lab.report.wording import Wording
from tachiai_lab.runner.plan import FORMAT
from tachiai_shared.games import Json
from tachiai_shared.games.reading import read_choice, read_int
from tachiai_shared.words import LANGUAGES

__all__ = ["LANGUAGES", "render_html", "without_links"]


def render_html(report: Json, lang: str = "en", screen: str | None = None) -> str:
    """A report's page, which takes too long for a request. A served one links to its `screen`."""
    # Only now, since matplotlib takes most of a second to load.
    from tachiai_lab.report.sections import SECTIONS

    words = Wording(read_choice(lang, "lang", LANGUAGES))
    read_int(report.get("format"), "format", 1, FORMAT)
    kind = read_choice(report.get("kind"), "kind", tuple(SECTIONS))
    template = _templates().get_template(f"{kind}.html")
    page = SECTIONS[kind](report, words)
    return template.render(page=page, words=words, screen=screen, cautions=cautions(report, words))


def without_links(page: bytes) -> bytes:
    return re.sub(rb"<nav>.*?</nav>", b"", page, count=1)


@cache
def _templates() -> Environment:
    return Environment(
        loader=PackageLoader(__name__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
