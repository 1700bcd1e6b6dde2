"""The ways into an account and out of it, and its tokens and password."""

import sys
import time
from collections.abc import Callable, Sequence
from urllib.parse import quote

from tachiai._connection import Connection, given
from tachiai.errors import ApiError
from tachiai_shared.games import Json

_DEVICE_GRANT = "urn:ietf:params:oauth:grant-type:device_code"
#: RFC 8628's seconds between polls where the server names none, and what `slow_down` adds.
_INTERVAL = 5
_LONGEST_WAIT = 24 * 3600
_ENDINGS = {
    "access_denied": "The login was denied in the browser.",
    "expired_token": "The code expired before it was approved. Log in again.",
    "invalid_grant": "The code has expired or is used up. Log in again.",
}


def _print_code(address: str, code: str) -> None:
    print(f"Open {address} and type the code {code}", file=sys.stderr, flush=True)


class Accounts(Connection):
    """The part of `Client` that gets, makes and ends tokens."""

    def register(self, name: str, *, bot: bool = False) -> Json:
        """Sign up, and act as that player from now on. Keep `token`: it is shown only once."""
        player = self.request("POST", "/v1/players", {"name": name, "bot": bot})
        self.token = player["token"]
        return player

    def login(
        self,
        scopes: str | Sequence[str] = "play",
        *,
        application: str = "tachiai for Python",
        show: Callable[[str, str], object] = _print_code,
    ) -> Json:
        """Wait until a player approves in a browser, then act as that player, and return it.

        `show` gets the address to open and the code to type there. Keep `token`.
        """
        asked = {"client_id": application, "scope": " ".join(_listed(scopes))}
        try:
            offer = self._post_form("/oauth/device", asked)
        except ApiError as error:
            if error.code != "not_found":
                raise
            detail = f"{self.url} has no login: its tachiai is too old. Use a token."
            raise ApiError(error.code, detail, error.status, error.problem) from None
        claim = {
            "grant_type": _DEVICE_GRANT,
            "client_id": application,
            "device_code": self._text(offer, "device_code"),
        }
        interval = self._seconds(offer.get("interval", _INTERVAL))
        deadline = time.monotonic() + self._seconds(offer.get("expires_in"))
        show(self._text(offer, "verification_uri"), self._text(offer, "user_code"))
        self.token = self._text(self._await_approval(claim, interval, deadline), "access_token")
        return self.request("GET", "/v1/me")

    def sign_in(self, name: str, password: str, *, label: str | None = None) -> Json:
        """Act as that player from now on, with a new token that has every scope. Returns it."""
        body = given({"name": name, "password": password, "label": label})
        session = self.request("POST", "/v1/sessions", body)
        self.token = session["token"]
        return session

    def logout(self) -> None:
        """Revoke this client's token, whatever its scopes, and forget it."""
        if self.token is not None:
            self._post_form("/oauth/revoke", {"token": self.token.strip()})
            self.token = None

    def new_token(
        self,
        label: str | None = None,
        *,
        scopes: str | Sequence[str] | None = None,
        expires_in: int | None = None,
        password: str | None = None,
    ) -> Json:
        """Make another token for this player. Its `token` is shown only once."""
        listed = None if scopes is None else _listed(scopes)
        body = {"label": label, "scopes": listed, "expires_in": expires_in, "password": password}
        return self.request("POST", "/v1/me/tokens", given(body))

    def tokens(self) -> list[Json]:
        return list(self._items("/v1/me/tokens"))

    def revoke_token(self, id: str) -> None:
        self.request("DELETE", f"/v1/me/tokens/{quote(id, safe='')}")

    def set_password(
        self, password: str, *, current: str | None = None, sign_out_others: bool = False
    ) -> None:
        """The first password takes the scope `account` from all the player's other tokens."""
        body = {"password": password, "current": current, "sign_out_others": sign_out_others}
        self.request("PUT", "/v1/me/password", given(body))

    def delete_account(self, *, password: str | None = None) -> None:
        self.request("DELETE", "/v1/me", given({"password": password}) or None)
        self.token = None

    def _await_approval(self, claim: dict[str, str], interval: float, deadline: float) -> Json:
        while time.monotonic() < deadline:
            time.sleep(interval)
            try:
                return self._post_form("/oauth/token", claim)
            except ApiError as error:
                if error.code == "slow_down":
                    interval += _INTERVAL
                elif error.code != "authorization_pending":
                    detail = _ENDINGS.get(error.code, error.detail)
                    raise ApiError(error.code, detail, error.status, error.problem) from None
        raise ApiError("expired_token", _ENDINGS["expired_token"])

    def _text(self, answer: Json, field: str) -> str:
        """Refuses control characters, so that any `show` may print what it gets."""
        text = answer.get(field)
        if isinstance(text, str) and text and text.isprintable():
            return text
        raise self._bad_answer()

    def _seconds(self, value: object) -> float:
        if isinstance(value, int | float) and 0 < value <= _LONGEST_WAIT:
            return value
        raise self._bad_answer()

    def _bad_answer(self) -> ApiError:
        return ApiError("bad_answer", f"{self.url} does not answer a login as tachiai does.")


def _listed(scopes: str | Sequence[str]) -> list[str]:
    return scopes.split() if isinstance(scopes, str) else list(scopes)
