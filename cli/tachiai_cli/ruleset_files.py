"""A ruleset on the command line: a name or a file, with any `+variant` or `+option=value`."""

import re
import sys
from pathlib import Path
from typing import Final

from tachiai_cli.terminal.text import plain
from tachiai_cli.user_files import read_bytes, read_json
from tachiai_shared.games import Game, InvalidInput, Json
from tachiai_shared.sheets import Checked, SheetErrors, check_ruleset, read_sheet

# The last suffix ends the path, since a folder or a file may have a plus in its own name.
_FILE = re.compile(r"(?P<path>.*\.[A-Za-z]\w*|.*[/\\][^+]*)(?P<variants>(\+[^+/\\]*)*)", re.DOTALL)
_WARNING: Final = {"en": "Warning", "it": "Attenzione"}
_SEVERAL: Final = {"en": "These need fixing.", "it": "Ci sono più cose da correggere."}


def read_ruleset(game: Game, argument: str, lang: str = "en") -> str | Json:
    """The checked ruleset as a record holds it: its full name, or a custom one whole.

    Its warnings go to standard error.
    """
    return read_warned(game, argument, lang)[0]


def read_warned(game: Game, argument: str, lang: str = "en") -> tuple[str | Json, list[Json]]:
    """As `read_ruleset`, with the text of each warning by language."""
    path, variants = split_ruleset(argument)
    if path is None:
        reference, warnings = game.ruleset_reference(argument), check_ruleset(game, argument)[1]
    else:
        if path.suffix.lower() == ".json":
            ruleset, warnings = _from_json(game, path, variants)
        else:
            ruleset, warnings = _from_sheet(game, path, variants, lang)
        name = "+".join([ruleset["name"], *variants])
        reference = game.ruleset_reference(ruleset | {"name": name})
    texts = [warning["messages"] for warning in warnings]
    for text in texts:
        print(plain(f"{_WARNING[lang]}: {path or argument}: {text[lang]}"), file=sys.stderr)
    return reference, texts


def split_ruleset(argument: str) -> tuple[Path | None, list[str]]:
    """The file, if it names one, and the variants and options after it."""
    found = _FILE.fullmatch(argument)
    if found is None:
        return None, []
    return Path(found["path"]).expanduser(), found["variants"].split("+")[1:]


def _from_json(game: Game, path: Path, variants: list[str]) -> Checked:
    ruleset = {"name": path.stem} | read_json(path)
    if variants and isinstance(own := ruleset.get("variants", []), list):
        ruleset["variants"] = own + variants
    try:
        return check_ruleset(game, ruleset)
    except InvalidInput as fault:
        raise InvalidInput(str(path), plain(fault).removeprefix("ruleset.")) from None


def _from_sheet(game: Game, path: Path, variants: list[str], lang: str) -> Checked:
    try:
        return read_sheet(game, read_bytes(path), path.name, variants)
    except SheetErrors as errors:
        lines = [plain(message) for message in errors.messages(lang).values()]
        heading = [_SEVERAL[lang]] if len(lines) > 1 else []
        raise InvalidInput(str(path), "\n  ".join(heading + lines)) from None
