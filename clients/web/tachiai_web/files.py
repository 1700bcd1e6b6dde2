"""Gathers the page's files: its own, and those that each game brings as its part `page`."""

import logging
import re
from pathlib import Path
from typing import Final

import orjson

from tachiai_shared.games import Game, Json
from tachiai_shared.games.errors import GameError
from tachiai_shared.games.referee import sides
from tachiai_shared.games.registry import GAMES
from tachiai_shared.words import LANGUAGES, Words, words_for

# Some systems' own tables call a script text/plain, which a browser will not run as a module.
MEDIA_TYPES: Final = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".jpg": "image/jpeg",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml; charset=utf-8",
}
STATIC = Path(__file__).with_name("static")
_STYLE_IMPORT = re.compile(rb'@import "(.+)";')
_SCRIPT_IMPORT = re.compile(rb"""(\b(?:from|import)[\s(]*["'])/static/""")
_COMMENT_OR_STRING = re.compile(rb"""/\*.*?\*/|"[^"\n]*"|'[^'\n]*'""", re.DOTALL)

log = logging.getLogger(__name__)

Files = dict[str, bytes]


def page_files() -> Files:
    """Returns every file by its name under `/static/`, with styles and words joined."""
    files = _read(STATIC)
    files["main.css"] = _STYLE_IMPORT.sub(lambda it: files[it[1].decode()], files["main.css"])
    boards = {id: _board(game) for id, game in GAMES.items()}
    for lang in LANGUAGES:
        words: Json = {}
        for id, board in boards.items():
            words |= {f"{id}.{key}": it for key, it in _game_words(GAMES[id], board, lang).items()}
        # The page's own come last, so that no game's id can replace one.
        files[f"all-words/{lang}.json"] = orjson.dumps(words | _words(files, lang))
    for id, board in boards.items():
        files |= {f"games/{id}/{name}": data for name, data in board.items()}
        files["main.css"] += b"".join(data for name, data in board.items() if name.endswith(".css"))
    files["index.html"] = files["index.html"].replace(b"<!-- games -->", _game_tags(boards))
    return files


def _read(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.suffix in MEDIA_TYPES)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _board(game: Game) -> Files:
    """Returns no files if the game has no board or a faulty one, and so gets the plain board."""
    try:
        if (package := game.part("page")) is None:
            return {}
        [folder] = package.__path__
        files = _read(Path(folder))
        _check(files)
    except Exception as error:
        log.error("The game %s gets the plain board, since its own failed: %s", game.id, error)
        return {}
    return {name: _with_relative_imports(name, data) for name, data in files.items()}


def _check(board: Files) -> None:
    """Raises `ValueError` for a fault that would spoil the files that all games share."""
    if "game.js" not in board:
        raise ValueError("It has no game.js.")
    for lang in LANGUAGES:
        _words(board, lang)
    for name in (name for name in board if name.endswith(".css")):
        code = _COMMENT_OR_STRING.sub(b"", board[name])
        if code.count(b"{") != code.count(b"}") or b"/*" in code:
            raise ValueError(f"{name} leaves a block or a comment open.")


def _with_relative_imports(name: str, data: bytes) -> bytes:
    """A board imports `/static/NAME`, and must get the module of its own edition."""
    root = b"../" * (name.count("/") + 2)
    return _SCRIPT_IMPORT.sub(rb"\1" + root, data) if name.endswith(".js") else data


def _words(files: Files, lang: str) -> Json:
    """Returns the entries of every `words/LANG.json` among the files."""
    found = (data for name, data in files.items() if f"/{name}".endswith(f"/words/{lang}.json"))
    return {key: text for data in found for key, text in orjson.loads(data).items()}


def _game_words(game: Game, board: Files, lang: str) -> Json:
    """Returns its board's words, and those that it shares with sheets and reports."""
    try:
        shared = words_for(game.id, lang).entries
    except GameError as error:
        log.error("%s", error)
        shared = Words(lang).entries
    return {"name": game.name} | shared | _words(board, "en") | _words(board, lang)


def _game_tags(boards: dict[str, Files]) -> bytes:
    """Lists the games in the page itself, which saves a first visit from asking for them.

    Each board has a tag of its own, so all load beside the page's scripts, and each fails alone.
    """
    games = [_facts(GAMES[id]) | {"hasBoard": bool(board)} for id, board in boards.items()]
    listed = orjson.dumps(games).decode().replace("<", "\\u003c")
    tags = [f'<script type="application/json" id="games">{listed}</script>']
    tags += [
        f'<script type="module" src="/static/games/{id}/game.js"></script>'
        for id, board in boards.items()
        if board
    ]
    return "\n  ".join(tags).encode()


def _facts(game: Game) -> Json:
    """Returns a `GameFacts`, as `static/types.d.ts` describes it."""
    rules = getattr(game, "rules", game)
    return {
        "id": game.id,
        "base": game.base,
        "seats": game.seats,
        "sides": _sides(game),
        "ranked": game.ranked,
        "ratedBots": list(game.ratings),
        "rulesets": game.rulesets,
        "variants": game.variants,
        "parts": list(game.parts),
        "hasSteps": type(rules).ends_decision is not Game.ends_decision,
    }


def _sides(game: Game) -> tuple[tuple[int, ...], ...]:
    try:
        return sides(game)
    except GameError as error:
        log.error("%s", error)
        return tuple((seat,) for seat in range(game.seats))
