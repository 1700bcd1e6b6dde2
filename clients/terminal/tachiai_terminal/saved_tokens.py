"""Tokens kept on this computer, readable by their owner alone.

Each has a file of its own, so commands that run side by side cannot overwrite each other's.
"""

import json
import os
import tempfile
import unicodedata
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from pathlib import Path

import platformdirs

from tachiai_shared.command_error import CommandError
from tachiai_shared.games.reading import shown
from tachiai_shared.private_file import private_file

FORMAT = 1


@dataclass(frozen=True)
class SavedToken:
    url: str
    name: str
    token: str = field(repr=False)


def folder() -> Path:
    return platformdirs.user_config_path("tachiai") / "tokens"


def path_of(url: str, label: str) -> Path:
    """`label` is the player's name, or what stands for it where the user gave none."""
    key = f"{url}\n{unicodedata.normalize('NFKC', label).casefold()}"
    return folder() / f"{sha256(key.encode(errors='replace')).hexdigest()[:24]}.json"


def load(url: str, label: str) -> SavedToken | None:
    path = path_of(url, label)
    if not os.path.lexists(path):
        return None
    try:
        saved = {**json.loads(path.read_bytes())}
    except (OSError, ValueError, TypeError) as fault:
        raise CommandError(f"Cannot read {path} ({fault}). Repair it, or delete it.") from None
    if saved.get("format") != FORMAT:
        found = shown(saved.get("format"))
        raise CommandError(f"{path} has format {found}, and this release reads {FORMAT}.")
    if not all(isinstance(saved.get(key), str) for key in ("name", "token")):
        raise CommandError(f"{path} lacks its name or its token. Repair it, or delete it.")
    return SavedToken(url, saved["name"], saved["token"])


def require_writable() -> None:
    """Asked before signing up, since a token is shown only once."""
    try:
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder()).close()
    except OSError as failure:
        raise CommandError(
            f"Cannot save a token in {folder()}: {failure.strerror}. "
            "Make that folder writable, or set TACHIAI_TOKEN."
        ) from None


def save(saved: SavedToken, label: str) -> None:
    with private_file(path_of(saved.url, label)) as file:
        file.write(json.dumps({"format": FORMAT, **asdict(saved)}, indent=2).encode())
