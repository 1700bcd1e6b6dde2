"""Files that users name on the command line. A refusal starts with the file's name."""

import json
import os
import re
from pathlib import Path

from tachiai_shared.decoding import decode
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.games.reading import shown

MAX_BYTES = 4 * 1024 * 1024
_TRAILING_COMMA = re.compile(r",\s*[]}]")


def read_bytes(path: Path, most: int = MAX_BYTES) -> bytes:
    try:
        with path.expanduser().open("rb") as file:
            data = file.read(most + 1)
    except OSError as failure:
        raise InvalidInput(str(path), f"{failure.strerror}.") from None
    if len(data) > most:
        raise InvalidInput(str(path), f"The file is over {most // 2**20} MiB.")
    return data


def read_json(path: Path) -> Json:
    """The one object that the file holds."""
    text = decode(read_bytes(path), str(path))
    if not text.strip():
        raise InvalidInput(str(path), "The file is empty.")
    try:
        value = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as fault:
        message = f"Not valid JSON at line {fault.lineno}, column {fault.colno}: {fault.msg}."
        before, rest = text[: fault.pos].rstrip(), text[fault.pos :]
        if re.match(r"//|/\*|#", rest):
            message += " JSON has no comments."
        # Python 3.13 points at a trailing comma, and earlier ones at the bracket after it.
        elif _TRAILING_COMMA.match(rest) or _TRAILING_COMMA.match(before[-1:] + rest):
            message += " Remove the comma before the closing bracket."
        raise InvalidInput(str(path), message) from None
    except InvalidInput as fault:
        raise InvalidInput(str(path), fault.message) from None
    except (RecursionError, ValueError):
        raise InvalidInput(
            str(path), "The JSON is nested too deep, or has a huge number."
        ) from None
    if not isinstance(value, dict):
        raise InvalidInput(str(path), f"Must hold a JSON object, not {shown(value)}.")
    return value


def _without_repeats(pairs: list[tuple[str, object]]) -> Json:
    fields: Json = {}
    for name, value in pairs:
        if name in fields:
            raise InvalidInput("", f"The field {shown(name)} is there twice. Keep one.")
        fields[name] = value
    return fields


def require_folder(path: Path) -> None:
    """Asked before long work whose result is to go there."""
    if path.is_dir():
        raise InvalidInput(str(path), "This is a folder. Name a file.")
    if not os.access(path.parent, os.W_OK):
        raise InvalidInput(str(path), "Its folder does not exist, or cannot be written.")


def write_bytes(path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError as failure:
        raise InvalidInput(str(path), f"{failure.strerror}.") from None
