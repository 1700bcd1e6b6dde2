"""A ruleset on the command line: a name or a file, with any `+variants` after it."""

import re
from pathlib import Path

from tachiai_cli.user_files import read_json
from tachiai_shared.games import Game, InvalidInput, Json

# The last suffix ends the path, since a folder or a file may have a plus in its own name.
_FILE = re.compile(r"(?P<path>.*\.[A-Za-z]\w*|.*[/\\][^+]*)(?P<variants>(\+[^+./\\]*)*)", re.DOTALL)


def read_ruleset(game: Game, argument: str) -> str | Json:
    """The checked ruleset as a record holds it: its full name, or a custom one whole."""
    found = _FILE.fullmatch(argument)
    if found is None:
        return game.ruleset_reference(argument)
    path = Path(found["path"])
    ruleset = read_json(path)
    variants = found["variants"].split("+")[1:]
    own = ruleset.get("variants", [])
    if variants and isinstance(own, list):
        ruleset = {**ruleset, "variants": own + variants}
    try:
        return game.ruleset_reference(ruleset)
    except InvalidInput as fault:
        raise InvalidInput(str(path), str(fault)) from None
