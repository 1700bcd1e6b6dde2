"""`tachiai login` and `tachiai logout`, and a link that signs a browser in."""

import sys
from collections.abc import Sequence
from contextlib import suppress

from tachiai import ApiError, Client
from tachiai_shared.command_error import CommandError
from tachiai_terminal import saved_tokens
from tachiai_terminal.account import USUAL_PERSON, given_token, usual_label
from tachiai_terminal.saved_tokens import Login
from tachiai_terminal.text import plain

_APPLICATION = "tachiai command line"


def log_in(client: Client, scopes: Sequence[str]) -> None:
    """Saves a token that the user approves in a browser, in place of that account's last one."""
    saved_tokens.require_writable()
    earlier = saved_tokens.logins(client.url)
    player = client.login(scopes, application=_APPLICATION, show=_show)
    number = max((it.number for it in earlier), default=0) + 1
    login = Login(client.url, player["name"], str(client.token), player["bot"], number)
    saved_tokens.save_login(login)
    for replaced in (it for it in earlier if it.path == login.path):
        with suppress(ApiError):
            _revoke(replaced)
    if not login.bot:
        use = "`play`, `tournament` and `submit` act as you there. A bot keeps its own account."
    elif all(it.bot for it in earlier):
        use = "`connect`, `tournament` and `play` act as this bot there."
    else:
        use = "`connect` acts as this bot there, and so do the other commands with --name."
    print(plain(f"Logged in to {client.url} as {login.name}. {use}"))
    if given_token():
        print("TACHIAI_TOKEN is set, and wins until you unset it.", file=sys.stderr)


def log_out(url: str, name: str | None) -> None:
    """Revokes and forgets that player's login, or all on that server. Other saved tokens stay."""
    logins = saved_tokens.logins(url, name)
    if not logins:
        print(plain(f"{name or 'This computer'} is not logged in to {url}."))
    faults = []
    for login in logins:
        try:
            _revoke(login)
            print(plain(f"Logged {login.name} out of {url}."))
        except ApiError as error:
            faults.append(
                f"{login.name}'s token is forgotten here, but not revoked: do that on the account "
                f"page. {error.detail}"
            )
        saved_tokens.forget(login)
    if faults:
        raise CommandError(plain(" ".join(faults)), 1)


def sign_in_link(client: Client, name: str | None) -> str:
    """Returns a link for the account of TACHIAI_TOKEN, or for one that signed up from here."""
    if token := given_token():
        client.token = token
    elif saved := saved_tokens.load(client.url, name or usual_label(USUAL_PERSON)):
        client.token = saved.token
    else:
        said = f"{name} did not sign up" if name else "Nobody signed up"
        raise CommandError(plain(f"{said} on {client.url} from here. Give your --name there."))
    try:
        return plain(client.request("POST", "/v1/me/sign-in-links", {})["url"])
    except ApiError as error:
        if error.code not in ("password_required", "insufficient_scope", "unauthorized"):
            raise
        raise CommandError(
            f"This token cannot make a link. Sign in at {client.url}/ with the account's "
            "password, or ask the server's operator for a link."
        ) from None


def _show(address: str, code: str) -> None:
    print(
        f"In a browser that is signed in to your account, open\n\n    {address}\n\n"
        f"and type the code\n\n    {code}\n\nWaiting for you to approve it. Ctrl-C gives up.",
        flush=True,
    )


def _revoke(login: Login) -> None:
    with Client(login.url, login.token, patience=10) as client:
        client.logout()
