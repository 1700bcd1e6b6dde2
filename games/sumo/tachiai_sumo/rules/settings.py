"""An option set in place, in a ruleset's name: `target=12`, `deal=4,5,6`, `edge_loses=yes`."""

import re
from typing import Final

from tachiai_shared.games.errors import InvalidInput
from tachiai_shared.games.reading import read_choice, read_text, shown
from tachiai_sumo.rules.limits import MAX_RULESET_NAME
from tachiai_sumo.rules.ruleset_fields import HAND_SIZES, OPTIONS, RANGES, read_field

_NUMBER: Final = re.compile(" *-?[0-9]+ *")
_FLAGS: Final = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}


def read_setting(text: str, field: str) -> tuple[str, object]:
    """The option and its checked value. Hyphens may stand for the option's underscores."""
    key, _, written = read_text(text, field, MAX_RULESET_NAME).lower().partition("=")
    option = read_choice(key.strip().replace("-", "_"), field, OPTIONS)
    try:
        return option, read_field(option, _value(option, written.strip()), field)
    except InvalidInput as fault:
        raise InvalidInput(field, f"{option}: {fault.message}") from None


def spell_setting(option: str, value: object) -> str:
    if isinstance(value, bool):
        return f"{option}={'yes' if value else 'no'}"
    return f"{option}={','.join(map(str, value)) if isinstance(value, list) else value}"


def _value(option: str, written: str) -> object:
    """The value as JSON would hold it. What is no number stays text, for the reader to refuse."""
    if option not in RANGES and option not in HAND_SIZES:
        if written not in _FLAGS:
            raise InvalidInput("", f"Must be yes or no, not {shown(written)}.")
        return _FLAGS[written]
    items = [int(item) if _NUMBER.fullmatch(item) else item for item in written.split(",")]
    return items if option in HAND_SIZES or len(items) > 1 else items[0]
