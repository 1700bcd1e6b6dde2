"""Connects a command to a server, and signs its user in or up."""

import logging
import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import quote, urlsplit

from tachiai import ApiError, Client, Json
from tachiai.errors import ignoring
from tachiai_shared.command_error import CommandError
from tachiai_terminal import saved_tokens
from tachiai_terminal.saved_tokens import Login, SavedToken
from tachiai_terminal.text import plain

#: What `play`, `tournament`, `connect` and `submit` need.
LOGIN_SCOPES = ("play", "organise", "programs")
#: The name of a person who gives none.
USUAL_PERSON = "guest"

_BAD_INPUT = (
    "bad_url",
    "bad_answer",
    "unreachable",
    "invalid_request",
    "name_taken",
    "unauthorized",
    "insufficient_scope",
    "invalid_scope",
)


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _note(record.getMessage())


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
        status = 2 if error.code in _BAD_INPUT else 1
        raise CommandError(plain(_with_advice(error, url)), status) from None
    finally:
        log.removeHandler(notices)


def _with_advice(error: ApiError, url: str) -> str:
    login = (
        f"{'Unset TACHIAI_TOKEN, and run' if given_token() else 'Run'} `tachiai login --url {url}"
    )
    if error.code == "unauthorized":
        return f"{url} no longer takes this token. {login}`."
    if error.code == "insufficient_scope":
        scope = error.problem.get("scope")
        more = "" if scope in LOGIN_SCOPES else f" --scope {','.join((*LOGIN_SCOPES, str(scope)))}"
        return f"This token lacks the scope {scope}. {login}{more}`."
    return error.detail


def given_token() -> str:
    return os.environ.get("TACHIAI_TOKEN", "").strip()


def usual_label(usual_name: str) -> str:
    return f"usual {usual_name}"


def sign_in(client: Client, name: str | None, usual_name: str, *, bot: bool) -> Json:
    """Returns the player of TACHIAI_TOKEN, or of a login or saved token, or else a new one.

    With no `name` and no login it is whoever first signed up from here for this `usual_name`.
    Failing that it is `usual_name` itself, with a number after it if someone else has that.
    """
    if token := given_token():
        player = _owner_of(client, token)
        if player is None:
            raise CommandError(f"{client.url} does not know the token in TACHIAI_TOKEN.")
        return player
    login = _login_for(client.url, name, bot)
    usual = usual_label(usual_name)
    # With a name, the token from signing up comes first, since it has more scopes.
    saved = None if login and not name else saved_tokens.load(client.url, name or usual)
    if saved and (player := _owner_of(client, saved.token)):
        return player
    if login:
        return _logged_in(client, login, bot)
    saved_tokens.require_writable()
    # A server that has lost its data gets the same name again, and never a stranger in its place.
    wanted = name or (saved.name if saved else None)
    player = _register(client, wanted, usual_name, bot, was_known=saved is not None)
    new = SavedToken(client.url, player["name"], player["token"])
    saved_tokens.save(new, new.name)
    if name is None or saved_tokens.load(client.url, usual) in (None, saved):
        saved_tokens.save(new, usual)
    path = saved_tokens.path_of(client.url, player["name"])
    print(f"Signed up as {plain(player['name'])}. The token is in {path}.", flush=True)
    return client.me()


def _login_for(url: str, name: str | None, bot: bool) -> Login | None:
    """Returns the latest login of the kind wanted. A bot takes a person's only by its name."""
    logins = saved_tokens.logins(url, name)
    if alike := [login for login in logins if login.bot == bot]:
        return alike[0]
    if logins and bot and not name:
        person = logins[0].name
        _note(
            f"The bot plays on its own account, not on {person}'s. To change that: --name {person}"
        )
        return None
    return logins[0] if logins else None


def _logged_in(client: Client, login: Login, bot: bool) -> Json:
    player = _owner_of(client, login.token)
    if player is None:
        raise CommandError(
            f"The login of {plain(login.name)} has expired or was revoked. "
            f"Run `tachiai login --url {client.url}`, or `logout` with that --url to forget it."
        )
    if bot and not login.bot:
        _note(f"{login.name} is a person's account, and the bot's results will count as theirs.")
    return player


def _note(line: str) -> None:
    print(plain(line), file=sys.stderr)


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
                f"{client.url} no longer takes the token saved for {plain(name or usual)}. Run "
                f"`tachiai login --url {client.url}`, set TACHIAI_TOKEN to a new one from the "
                "server's operator, or give another --name."
            ) from None
        if name and (owner := _owner_of_hosted(client, name)):
            raise CommandError(
                plain(
                    f"{name} is a bot that {client.url} runs for {owner}, and nobody signs in as "
                    f"it. If it is yours, leave out --name, or give --name {owner}."
                )
            ) from None
        if name:
            raise CommandError(
                f"The name {plain(name)} is taken on {client.url}. If it is yours, run `tachiai "
                f"login --url {client.url}` or set TACHIAI_TOKEN; if not, give another --name."
            ) from None
        return client.register(f"{usual[:17]}-{secrets.randbelow(900_000) + 100_000}", bot=bot)


def _owner_of_hosted(client: Client, name: str) -> str | None:
    """Returns the name of the bot's owner, or None if it is no bot that the server runs."""
    with ignoring("not_found"):
        if owner := client.request("GET", f"/v1/players/{quote(name, safe='')}").get("owner"):
            return str(owner["name"])
    return None
