"""Any request to one server, with the player's token."""

import re
import secrets
from collections.abc import Mapping
from typing import Any, Self
from urllib.parse import parse_qs

from tachiai._connection import Connection
from tachiai.errors import ApiError
from tachiai_shared.games import Json


class Requests:
    def __init__(
        self,
        url: str,
        token: str | None = None,
        *,
        patience: float = 600,
        timeout: float = 10,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        self._connection = Connection(url, patience, timeout, headers)
        self.url = self._connection.url
        self.token = token
        self._headers = headers

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def request(self, method: str, path: str, body: Json | None = None, **query: Any) -> Json:
        """Call any route. A query parameter that is None is left out."""
        method = method.upper()
        headers = self._authorization()
        if method == "POST":
            headers["Idempotency-Key"] = secrets.token_hex(16)
        path, query = _split(path, query)
        # These two show a token once, so a repeat could not bring the lost answer back.
        repeatable = method != "POST" or path not in ("/v1/players", "/v1/me/tokens")
        return self._connection.send(method, path, body, query, headers, repeatable)

    def _authorization(self) -> dict[str, str]:
        if self.token is None:
            return {}
        token = self.token.strip()
        if not re.fullmatch(r"[!-~]+", token):
            raise ApiError("unauthorized", "That is no token: copy it again, whole and by itself.")
        return {"Authorization": f"Bearer {token}"}


def given(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def _split(path: str, query: Json) -> tuple[str, Json]:
    """A path on this server and no other, and all the query's parameters."""
    path, _, written = path.partition("?")
    # A repeated one is sent as it is written, for the server to refuse.
    read = {name: each if each[1:] else each[0] for name, each in parse_qs(written).items()}
    return "/" + path.lstrip("/"), read | given(query)
