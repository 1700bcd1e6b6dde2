"""A ruleset on the command line: a name or a file, with any `+variants` after it."""

import re
from pathlib import Path

from tachiai_cli.terminal.text import plain
from tachiai_cli.user_files import read_bytes, read_json
from tachiai_shared.games import Game, InvalidInput, Json
from tachiai_shared.games.reading import read_choice
from tachiai_shared.sheets import SheetErrors, read_sheet

# The last suffix ends the path, since a folder or a file may have a plus in its own name.
_FILE = re.compile(r"(?P<path>.*\.[A-Za-z]\w*|.*[/\\][^+]*)(?P<variants>(\+[^+./\\]*)*)", re.DOTALL)


def read_ruleset(game: Game, argument: str) -> str | Json:
    """The checked ruleset as a record holds it: its full name, or a custom one whole."""
    path, variants = split_ruleset(argument)
    if path is None:
        return game.ruleset_reference(argument)
    for variant in variants:
        read_choice(variant, "variant", game.variants)
    read = _from_json if path.suffix.lower() == ".json" else _from_sheet
    ruleset = read(game, path, variants)
    return game.ruleset_reference(ruleset | {"name": "+".join([ruleset["name"], *variants])})


def split_ruleset(argument: str) -> tuple[Path | None, list[str]]:
    """The file, if it names one, and the variants after it."""
    found = _FILE.fullmatch(argument)
    if found is None:
        return None, []
    return Path(found["path"]).expanduser(), found["variants"].split("+")[1:]


def _from_json(game: Game, path: Path, variants: list[str]) -> Json:
    ruleset = {"name": path.stem} | read_json(path)
    if variants and isinstance(own := ruleset.get("variants", []), list):
        ruleset["variants"] = own + variants
    try:
        return game.ruleset(ruleset)
    except InvalidInput as fault:
        raise InvalidInput(str(path), plain(fault).removeprefix("ruleset.")) from None


def _from_sheet(game: Game, path: Path, variants: list[str]) -> Json:
    try:
        return read_sheet(game, read_bytes(path), path.name, variants=variants)
    except SheetErrors as faults:
        lines = [plain(error.message) for error in faults.errors]
        heading = ["These need fixing."] if len(lines) > 1 else []
        raise InvalidInput(str(path), "\n  ".join(heading + lines)) from None
