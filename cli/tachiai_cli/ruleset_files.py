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
    """The checked ruleset as a record holds it: its full name, or a custom one whole.

    Its warnings go to standard error.
    """
    return read_warned(game, argument, lang)[0]


def read_warned(game: Game, argument: str, lang: str = "en") -> tuple[str | Json, list[Json]]:
    """As `read_ruleset`, with the text of each warning by language."""
    source, checked = _read(game, argument, lang)
    if reasons := checked.reasons_to_stop(lang):
        raise _refusal(source, reasons, lang)
    _warn(source, checked, lang)
    is_file = split_ruleset(argument)[0] is not None
    reference = game.ruleset_reference(checked.ruleset if is_file else argument)
    return reference, [warning["messages"] for warning in checked.warnings]


def read_unplayed(game: Game, argument: str, lang: str) -> Json:
    """Returns the ruleset in full, even if its effects are still in words, and prints warnings."""
    source, checked = _read(game, argument, lang)
    _warn(source, checked, lang)
    return checked.ruleset


def split_ruleset(argument: str) -> tuple[Path | None, list[str]]:
    """The file, if it names one, and the variants and options after it."""
    found = _FILE.fullmatch(argument)
    if found is None:
        return None, []
    return Path(found["path"]).expanduser(), found["variants"].split("+")[1:]


def _read(game: Game, argument: str, lang: str) -> tuple[str, Checked]:
    """Returns what messages call the ruleset, and the ruleset."""
    path, variants = split_ruleset(argument)
    if path is None:
        return argument, check_ruleset(game, argument)
    if path.suffix.lower() == ".json":
        ruleset, warnings = _from_json(game, path, variants)
    else:
        ruleset, warnings = _from_sheet(game, path, variants, lang)
    name = "+".join([ruleset["name"], *variants])
    return str(path), Checked(check_ruleset(game, ruleset | {"name": name}).ruleset, warnings)


def _warn(source: str, checked: Checked, lang: str) -> None:
    for warning in checked.warnings:
        label = sheet_words()[lang]("warning")
        print(plain(f"{label}: {source}: {warning['messages'][lang]}"), file=sys.stderr)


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


def _from_sheet(game: Game, path: Path, variants: list[str], lang: str) -> Checked:
    try:
        return sheets_of(game).read(read_bytes(path), path.name, variants)
    except SheetErrors as errors:
        raise _refusal(str(path), list(errors.messages[lang].values()), lang) from None
