"""Connects a command to a server, and signs its user in or up."""

import logging
import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from tachiai import ApiError, Client, Json
from tachiai.errors import ignoring
from tachiai_shared.command_error import CommandError
from tachiai_terminal import saved_tokens
from tachiai_terminal.saved_tokens import SavedToken
from tachiai_terminal.text import plain

_BAD_INPUT = (
    "bad_url",
    "bad_answer",
    "unreachable",
    "invalid_request",
    "name_taken",
    "unauthorized",
)


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print(plain(record.getMessage()), file=sys.stderr)


@contextmanager
def server(url: str) -> Iterator[Client]:
    """Gives a client whose retries are announced, and whose errors end the command."""
    log, notices = logging.getLogger("tachiai"), _Notices()
    log.addHandler(notices)
    url = url if "://" in url else f"http://{url}"
    try:
        with Client(url) as client:
            yield client
    except ApiError as error:
        if error.code == "not_found" and urlsplit(url).path.strip("/"):
            raise CommandError(f"There is no API under {url}. Leave out the path.") from None
        raise CommandError(plain(error.detail), 2 if error.code in _BAD_INPUT else 1) from None
    finally:
        log.removeHandler(notices)


def sign_in(client: Client, name: str | None, usual_name: str, *, bot: bool) -> Json:
    """Returns the player of TACHIAI_TOKEN, or of a saved token, or else a new one.

    With no `name` it is whoever first signed up from here for this `usual_name`. Failing that it
    is `usual_name` itself, with a number after it if someone else has that.
    """
    if token := os.environ.get("TACHIAI_TOKEN", "").strip():
        player = _owner_of(client, token)
        if player is None:
            raise CommandError(f"{client.url} does not know the token in TACHIAI_TOKEN.")
        return player
    usual = f"usual {usual_name}"
    saved = saved_tokens.load(client.url, name or usual)
    if saved and (player := _owner_of(client, saved.token)):
        return player
    saved_tokens.require_writable()
    player = _register(client, name, usual_name, bot, was_known=saved is not None)
    new = SavedToken(client.url, player["name"], player["token"])
    saved_tokens.save(new, new.name)
    if name is None or saved_tokens.load(client.url, usual) in (None, saved):
        saved_tokens.save(new, usual)
    path = saved_tokens.path_of(client.url, player["name"])
    print(f"Signed up as {plain(player['name'])}. The token is in {path}.", flush=True)
    return client.me()


def _owner_of(client: Client, token: str) -> Json | None:
    client.token = token
    with ignoring("unauthorized"):
        return client.me()
    client.token = None
    return None


def _register(client: Client, name: str | None, usual: str, bot: bool, was_known: bool) -> Json:
    try:
        return client.register(name or usual, bot=bot)
    except ApiError as error:
        if error.code != "name_taken":
            raise
        if was_known:
            raise CommandError(
                f"{client.url} no longer takes the token saved for {plain(name or usual)}. Set "
                "TACHIAI_TOKEN to a new one from the server's operator, or give another --name."
            ) from None
        if name:
            raise CommandError(
                f"The name {plain(name)} is taken on {client.url}. "
                "If it is yours, set TACHIAI_TOKEN to its token; if not, give another --name."
            ) from None
        return client.register(f"{usual[:17]}-{secrets.randbelow(900_000) + 100_000}", bot=bot)
