"""A ruleset on the command line: a name or a file, with any `+variant` or `+option=value`."""

import re
import sys
from pathlib import Path

from tachiai_cli.user_files import read_bytes, read_json
from tachiai_lab.sheets.errors import sheet_words
from tachiai_shared.games import Game, InvalidInput, Json
from tachiai_shared.sheets import Checked, SheetErrors, check_ruleset, sheets_of
from tachiai_terminal.text import plain

# The last suffix ends the path, since a folder or a file may have a plus in its own name.
_FILE = re.compile(r"(?P<path>.*\.[A-Za-z]\w*|.*[/\\][^+]*)(?P<variants>(\+[^+/\\]*)*)", re.DOTALL)


def read_ruleset(game: Game, argument: str, lang: str = "en") -> str | Json:
    """Returns the ruleset as a record holds it: its full name, or a custom one whole."""
    return read_warned(game, argument, lang)[0]


def read_warned(game: Game, argument: str, lang: str = "en") -> tuple[str | Json, list[Json]]:
    """Returns what `read_ruleset` does, and the text of each warning by language."""
    ruleset, warnings = read_checked(game, argument, lang, playable=True)
    reference = game.ruleset_reference(ruleset if split_ruleset(argument)[0] else argument)
    return reference, [warning["messages"] for warning in warnings]


def read_checked(game: Game, argument: str, lang: str, playable: bool) -> Checked:
    """Returns the whole ruleset, and prints its warnings. A playable one has no effect in words."""
    path, variants = split_ruleset(argument)
    checked = _from_file(game, path, variants, lang) if path else check_ruleset(game, argument)
    source, label = str(path or argument), sheet_words()[lang]("warning")
    if playable and (reasons := checked.reasons_to_stop(lang)):
        raise _refusal(source, reasons, lang)
    for warning in checked.warnings:
        print(plain(f"{label}: {source}: {warning['messages'][lang]}"), file=sys.stderr)
    return checked


def split_ruleset(argument: str) -> tuple[Path | None, list[str]]:
    """Returns the file, if the argument names one, and the variants and options after it."""
    found = _FILE.fullmatch(argument)
    if found is None:
        return None, []
    return Path(found["path"]).expanduser(), found["variants"].split("+")[1:]


def _from_file(game: Game, path: Path, variants: list[str], lang: str) -> Checked:
    try:
        if path.suffix.lower() == ".json":
            ruleset, warnings = _from_json(game, path, variants)
        else:
            ruleset, warnings = sheets_of(game).read(read_bytes(path), path.name, variants)
    except SheetErrors as errors:
        raise _refusal(str(path), list(errors.messages[lang].values()), lang) from None
    name = "+".join([ruleset["name"], *variants])
    return Checked(check_ruleset(game, ruleset | {"name": name}).ruleset, warnings)


def _refusal(source: str, reasons: list[str], lang: str) -> InvalidInput:
    heading = [sheet_words()[lang]("several_errors")] if len(reasons) > 1 else []
    return InvalidInput(source, "\n  ".join([*heading, *map(plain, reasons)]))


def _from_json(game: Game, path: Path, variants: list[str]) -> Checked:
    ruleset = {"name": path.stem} | read_json(path)
    if variants and isinstance(own := ruleset.get("variants", []), list):
        ruleset["variants"] = own + variants
    try:
        return check_ruleset(game, ruleset)
    except InvalidInput as fault:
        raise InvalidInput(str(path), plain(fault).removeprefix("ruleset.")) from None
