"""Reads what a designer sends. This only computes, so it may run in the side process."""

import re
from hashlib import sha256
from pathlib import PureWindowsPath
from typing import Final, NamedTuple

import orjson

from tachiai_lab.runner.rulesets import MAX_WARNINGS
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
    #: `sheet`, `ruleset` or `fix`.
    origin: str

    @property
    def size(self) -> int:
        """Returns the bytes that keeping it takes."""
        return len(self.file) + len(orjson.dumps([*self.checked]))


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
    return Upload(checked, filename, file, digest, "ruleset" if upload is None else "sheet")


def as_fix(upload: Upload, parent: Checked | None, lang: str) -> Upload:
    """Returns a balance search's fix with a sheet for its file, and its parent's warnings.

    What the parent's sheet left unplayed, the fix lacks too. Any warning that follows from the
    cards alone is the fix's own.
    """
    ruleset, warnings = upload.checked
    game = GAMES[ruleset["game"]]
    if parent is not None:
        of_cards = {it["code"] for it in check_ruleset(game, parent.ruleset).warnings}
        kept = [it for it in parent.warnings if it["code"] not in of_cards and not it.get("stops")]
        warnings = [*kept, *warnings][:MAX_WARNINGS]
    fix = upload._replace(checked=Checked(ruleset, warnings), origin="fix")
    if "sheets" not in game.parts:
        return fix
    return fix._replace(
        filename=f"{tidy_name(ruleset['name'])}.xlsx",
        file=sheets_of(game).write(ruleset, "xlsx", lang),
        # A workbook holds the time of its writing, so the same fix is told by its JSON.
        digest=f"fix-{upload.digest}",
    )


def built_in_parent(game: Game, reference: str) -> str | None:
    """Returns that built-in ruleset's full name, or None for an upload's id."""
    try:
        return None if reference.startswith("u_") else str(game.ruleset_reference(reference))
    except InvalidInput as fault:
        raise InvalidInput("parent", fault.message) from None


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
