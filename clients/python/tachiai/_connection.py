"""Requests to one server, sent again for as long as that is safe and may help."""

import json
import logging
import random
import re
import secrets
import ssl
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from typing import Any, Self, TypeVar
from urllib.parse import parse_qs

import httpx

from tachiai._streams import Lines
from tachiai.bots import plain_value
from tachiai.errors import GAME_FAILED, ApiError
from tachiai_shared.games import Json

log = logging.getLogger("tachiai")

_CONNECT_TIMEOUT = 5.0
_FIRST_PAUSE = 0.1
_LONGEST_PAUSE = 2.0
#: For what waiting seldom cures: an address that has never answered, or a server's own bug.
_SHORT_PATIENCE = 1.5
#: A stream has a comment every 15 s.
_SILENCE = 15.0
#: These show a token once or change the password, so they are sent again only if they never came.
_ONCE_ONLY = (
    ("POST", "/v1/players"),
    ("POST", "/v1/sessions"),
    ("POST", "/v1/me/tokens"),
    ("PUT", "/v1/me/password"),
)

Answer = TypeVar("Answer")
#: Returns None for a success that is not the kind of answer that was asked for.
_Reader = Callable[[httpx.Response], Answer | None]


@dataclass(frozen=True)
class _Setback:
    """A failure that may pass."""

    error: ApiError
    may_have_taken_effect: bool
    retry_after: float = 0.0


class Connection:
    def __init__(
        self,
        url: str,
        token: str | None = None,
        *,
        patience: float = 600,
        timeout: float = 10,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        address = _read_url(url)
        self.url = str(address).rstrip("/")
        self.token = token
        self._patience, self._timeout, self._headers = patience, timeout, headers
        self._has_answered = False
        self._http = httpx.Client(
            base_url=address,
            headers={"Accept": "application/json", "User-Agent": "tachiai", **(headers or {})},
            # Loading the trusted certificates takes longer than a request, and http needs none.
            verify=address.scheme == "https" or ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
            # A proxy from the environment cannot reach this machine's own ports.
            trust_env=address.host not in ("localhost", "127.0.0.1", "::1"),
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def request(self, method: str, path: str, body: Json | None = None, **query: Any) -> Json:
        """Calls any route. A query parameter that is None is left out."""
        method, headers = method.upper(), self._authorization()
        if method == "POST":
            headers["Idempotency-Key"] = secrets.token_hex(16)
        path, query = _split(path, query)
        request = self._http.build_request(
            method,
            path,
            params=query,
            content=None if body is None else _encoded(body),
            headers=headers if body is None else {"Content-Type": "application/json", **headers},
            timeout=httpx.Timeout(
                self._timeout + float(query.get("wait", 0)), connect=_CONNECT_TIMEOUT
            ),
        )
        return self._persist(request, _decoded, repeatable=(method, path) not in _ONCE_ONLY)

    def _post_form(self, path: str, fields: Mapping[str, str]) -> Json:
        """Calls an OAuth route, which takes a form and no bearer token."""
        form = {name: value.encode(errors="replace").decode() for name, value in fields.items()}
        timeout = httpx.Timeout(self._timeout, connect=_CONNECT_TIMEOUT)
        request = self._http.build_request("POST", path, data=form, timeout=timeout)
        return self._persist(request, _decoded, repeatable=True)

    def _items(self, path: str, **query: Any) -> Iterator[Json]:
        """Yields a list's items, and asks for each page as it is needed."""
        cursor = None
        while True:
            page = self.request("GET", path, cursor=cursor, **query)
            yield from page["items"]
            if not (cursor := page["next"]):
                return

    def _open(self, path: str, query: Json, media: str) -> Lines:
        """Sends a GET whose answer, of that media type, is read as it comes."""
        timeout = httpx.Timeout(self._timeout + _SILENCE, connect=_CONNECT_TIMEOUT)
        headers = self._authorization() | {"Accept": media}
        request = self._http.build_request(
            "GET", path, params=query, headers=headers, timeout=timeout
        )

        def lines(response: httpx.Response) -> Lines | None:
            return Lines(response) if media in response.headers.get("Content-Type", "") else None

        return self._persist(request, lines, repeatable=True)

    def _authorization(self) -> dict[str, str]:
        if self.token is None:
            return {}
        token = self.token.strip()
        if not re.fullmatch(r"[!-~]+", token):
            raise ApiError("unauthorized", "That is no token: copy it again, whole and by itself.")
        return {"Authorization": f"Bearer {token}"}

    def _persist(self, request: httpx.Request, read: _Reader[Answer], repeatable: bool) -> Answer:
        first_failure: float | None = None
        backoff = _FIRST_PAUSE
        warned = False
        while isinstance(outcome := self._attempt(request, read), _Setback):
            first_failure = first_failure or time.monotonic()
            pause = max(outcome.retry_after, backoff) * random.uniform(1, 1.2)
            waited = time.monotonic() - first_failure + pause
            if waited > self._patience_for(outcome, repeatable):
                raise outcome.error
            if not warned and waited > _SHORT_PATIENCE:
                log.warning("%s Trying again in %.0f s.", outcome.error.detail, max(pause, 1))
                warned = True
            time.sleep(pause)
            backoff = min(backoff * 2, _LONGEST_PAUSE)
        return outcome

    def _patience_for(self, setback: _Setback, repeatable: bool) -> float:
        if setback.may_have_taken_effect and not repeatable:
            return 0
        if not setback.retry_after and (not self._has_answered or setback.error.status == 500):
            return min(self._patience, _SHORT_PATIENCE)
        return self._patience

    def _attempt(self, request: httpx.Request, read: _Reader[Answer]) -> Answer | _Setback:
        try:
            response = self._http.send(request, stream=True)
            if response.is_success and (success := read(response)) is not None:
                self._has_answered = True
                return success
            answer = _decoded(response)
        except httpx.RequestError as failure:
            unsent = isinstance(failure, (httpx.ConnectError, httpx.ConnectTimeout))
            detail = (
                f"No answer from {self.url}: {str(failure).rstrip('.') or 'timed out'}. "
                "Check the address, and that the server is running."
            )
            return _Setback(ApiError("unreachable", detail), not unsent)
        status, path = response.status_code, request.url.path
        if answer is not None and "code" in answer and "detail" in answer:
            self._has_answered = True
            error = ApiError(str(answer["code"]), str(answer["detail"]), status, answer)
        elif answer and "error" in answer and status in (400, 401) and "/oauth/" in path:
            self._has_answered = True
            code, detail = answer["error"], answer.get("error_description") or answer["error"]
            error = ApiError(_printable(code), _printable(detail), status, answer)
        elif status == 404 and self._has_answered and ("/v1/" in path or "/oauth/token" in path):
            # A proxy may forget its routes while it has no server to send them to.
            detail = f"The proxy at {self.url} has no server behind it (HTTP 404)."
            return _Setback(ApiError("unavailable", detail, status), may_have_taken_effect=False)
        else:
            error = self._foreign(response)
        if (status != 429 and status < 500) or error.code == GAME_FAILED:
            raise error
        return _Setback(error, status not in (429, 503), _retry_after(response))

    def _foreign(self, response: httpx.Response) -> ApiError:
        """An answer from something else: a proxy in front of the server, or another site."""
        status = response.status_code
        if status == 429 or status >= 500:
            code = "rate_limited" if status == 429 else "unavailable"
            return ApiError(code, f"{self.url} answers with HTTP status {status}.", status)
        if response.has_redirect_location:
            detail = f"{self.url} redirects to {response.headers['Location']}: use the new address."
        else:
            detail = f"{self.url} is not a tachiai server (HTTP {status}). Check the address."
        return ApiError("bad_answer", detail, status)


def _read_url(url: str) -> httpx.URL:
    try:
        address = httpx.URL(url.strip())
        address.host.encode("idna")
    except (httpx.InvalidURL, UnicodeError):
        address = httpx.URL()
    if address.scheme not in ("http", "https") or not address.host or (address.port or 0) > 65535:
        detail = f"{url!r} is not a server's address. Write it like http://127.0.0.1:8000."
        raise ApiError("bad_url", detail)
    if address.userinfo:
        raise ApiError("bad_url", "A server's address takes no user or password. Use a token.")
    return address.copy_with(query=None, fragment=None)


def _encoded(body: Json) -> bytes:
    try:
        return json.dumps(
            body, allow_nan=False, separators=(",", ":"), default=plain_value
        ).encode()
    except (TypeError, ValueError) as fault:
        raise ApiError("malformed_json", f"The request cannot be sent as JSON: {fault}.") from None


def _decoded(response: httpx.Response) -> Json | None:
    response.read()
    if response.status_code == 204:
        return {}
    try:
        answer = response.json()
    except ValueError:
        return None
    return answer if isinstance(answer, dict) else None


def _printable(text: object) -> str:
    return "".join(it if it.isprintable() else "\N{REPLACEMENT CHARACTER}" for it in str(text))


def _retry_after(response: httpx.Response) -> float:
    """`Retry-After` holds seconds or a date."""
    value = response.headers.get("Retry-After", "")
    try:
        return max(0.0, float(value))
    except ValueError:
        date = parsedate_tz(value)
        return 0.0 if date is None else max(0.0, mktime_tz(date) - time.time())


def given(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def _split(path: str, query: Json) -> tuple[str, Json]:
    """Returns a path on this server and no other, and all the query's parameters."""
    path, _, written = path.partition("?")
    # A repeated one is sent as it is written, for the server to refuse.
    read = {name: each if each[1:] else each[0] for name, each in parse_qs(written).items()}
    return "/" + path.lstrip("/"), read | given(query)
