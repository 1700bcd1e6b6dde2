"""Reads what a designer sends. This only computes, so it may run in the side process."""

import re
from hashlib import sha256
from pathlib import PureWindowsPath
from typing import Final, NamedTuple

import orjson

from tachiai_shared.games import Game, InvalidInput, Json
from tachiai_shared.games.reading import read_choice
from tachiai_shared.games.registry import GAMES
from tachiai_shared.sheets import Checked, check_ruleset, sheets_of

MAX_NAME: Final = 60
_MAX_FILENAME: Final = 120


class Upload(NamedTuple):
    checked: Checked
    filename: str
    file: bytes
    #: Equal for the same file under the same name.
    digest: str
    #: All that keeping it takes, in bytes.
    size: int


def read_upload(body: Json, upload: tuple[str, bytes] | None, game: str | None) -> Upload:
    """Raises `SheetErrors`, or `InvalidInput`, as for a sheet of a game that has none."""
    if upload is None:
        ruleset = body["ruleset"]
        if game is None and isinstance(ruleset, dict) and "game" in ruleset:
            game = read_choice(ruleset["game"], "ruleset.game", tuple(GAMES))
        checked = check_ruleset(_game(game), ruleset)
        filename = f"{tidy_name(checked.ruleset['name'])}.json"
        file = orjson.dumps(checked.ruleset, option=orjson.OPT_INDENT_2)
    else:
        file = upload[1]
        filename = _printable(PureWindowsPath(upload[0]).name)[-_MAX_FILENAME:] or "cards"
        checked = sheets_of(_game(game)).read(file, filename)
    digest = sha256(filename.encode() + b"\0" + file).hexdigest()
    return Upload(checked, filename, file, digest, len(file) + len(orjson.dumps([*checked])))


def _game(named: str | None) -> Game:
    """Returns the named game, or else the first that has sheets."""
    id = named or next((game.id for game in GAMES.values() if "sheets" in game.parts), None)
    if id is None:
        raise InvalidInput("game", "No installed game has sheets.")
    return GAMES[id]


def tidy_name(name: str) -> str:
    return _printable(name)[:MAX_NAME].strip() or "cards"


def _printable(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text).split())
