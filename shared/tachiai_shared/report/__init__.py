"""Renders a report as one HTML page, which has no script and needs no network.

A template is named `package/file`, and a page extends `tachiai_shared.report/frame.html`.
"""

from importlib.resources import files
from typing import Final

from jinja2 import Environment, FunctionLoader, StrictUndefined

from tachiai_shared.games.registry import GAMES
from tachiai_shared.report.words import MarkupWords


def game_name(id: str) -> str:
    """Returns the game's name, or its id if it is no longer installed."""
    return GAMES[id].name if id in GAMES else id


def _source(name: str) -> str:
    package, file = name.split("/")
    return files(package).joinpath(file).read_text(encoding="utf-8")


_TEMPLATES: Final = Environment(
    loader=FunctionLoader(_source),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, words: MarkupWords, /, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values, words=words, game_name=game_name)
