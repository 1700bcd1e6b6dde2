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
from tachiai_shared.games import Json
from tachiai_shared.games.reading import shown
from tachiai_shared.private_file import private_file

FORMAT = 1


@dataclass(frozen=True)
class SavedToken:
    url: str
    name: str
    token: str = field(repr=False)


@dataclass(frozen=True)
class Login(SavedToken):
    """A token from `tachiai login`. Its file is never that of the token from signing up."""

    bot: bool
    #: A later login on the same server has a higher one.
    number: int

    @property
    def path(self) -> Path:
        return _login_path(self.url, self.name)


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
    saved = _read(path)
    return SavedToken(url, saved["name"], saved["token"])


def _read(path: Path) -> Json:
    try:
        saved = {**json.loads(path.read_bytes())}
    except (OSError, ValueError, TypeError) as fault:
        raise CommandError(f"Cannot read {path} ({fault}). Repair it, or delete it.") from None
    if saved.get("format") != FORMAT:
        found = shown(saved.get("format"))
        raise CommandError(f"{path} has format {found}, and this release reads {FORMAT}.")
    if not all(isinstance(saved.get(key), str) for key in ("name", "token")):
        raise CommandError(f"{path} lacks its name or its token. Repair it, or delete it.")
    return saved


def logins(url: str, name: str | None = None) -> list[Login]:
    """Returns the logins on that server, or only that player's, the latest first."""
    found = []
    for path in folder().glob(_login_path(url, name).name):
        saved = _read(path)
        if not isinstance(saved.get("number"), int):
            raise CommandError(f"{path} lacks its number. Delete it, and log in again.")
        found.append(
            Login(url, saved["name"], saved["token"], bool(saved.get("bot")), saved["number"])
        )
    return sorted(found, key=lambda login: -login.number)


def forget(login: Login) -> None:
    try:
        login.path.unlink(missing_ok=True)
    except OSError as failure:
        raise CommandError(f"Cannot delete {login.path}: {failure.strerror}.") from None


def _login_path(url: str, name: str | None) -> Path:
    """With no name, it returns the pattern that all that server's logins match."""
    whose = path_of(url, name).stem if name else "*"
    return folder() / f"login-{path_of(url, '').stem}-{whose}.json"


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
    _write(saved, path_of(saved.url, label))


def save_login(login: Login) -> None:
    _write(login, login.path)


def _write(saved: SavedToken, path: Path) -> None:
    with private_file(path) as file:
        file.write(json.dumps({"format": FORMAT, **asdict(saved)}, indent=2).encode())
