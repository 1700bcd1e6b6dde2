"""The service's one client to the matchmaker, for the API and for the workers."""

import time
from collections.abc import Generator
from datetime import datetime
from typing import Any
from urllib.parse import quote

import httpx
from flask import has_request_context, request

from tachiai_shared.games import Json
from tachiai_shared.http.billing import current_bill
from tachiai_shared.http.problems import Problem
from tachiai_shared.logs import current_request_id

#: A request to the API waits for the answer, where a worker can wait longer.
_API_SECONDS = 1.8
WORKER_SECONDS = 5
#: No record of 5,000 actions is as long.
_LONGEST_LINE = 8 * 2**20


class Matchmaker:
    def __init__(self, url: str, timeout: float = _API_SECONDS) -> None:
        # One client's requests may wait there for their turn, and must not use up a pool.
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=20)
        self._client = httpx.Client(base_url=url, timeout=timeout, limits=limits, trust_env=False)

    def identify(self, token: str) -> str | None:
        """Returns the id of the player whom the token names."""
        try:
            answer = self._get("/v1/me/profile", f"Bearer {token}")
            if answer.status_code in (401, 403):
                return None
            return str(answer.raise_for_status().json()["id"])
        except (httpx.HTTPError, ValueError, KeyError):
            raise _away("checks tokens") from None

    def record(self, match: str, authorization: str | None) -> Json:
        """The matchmaker refuses that of a live match. It counts the request as the caller's."""
        # Without its dots escaped too, an id could name a parent folder.
        id = quote(match, safe="").replace(".", "%2E")
        try:
            answer = self._get(f"/v1/matches/{id}/record", authorization)
            if answer.status_code == 404:
                raise Problem("not_found", "No match has that id.")
            if answer.status_code == 409:
                raise Problem("match_not_over", "Ask for a review once the match is over.")
            return dict(answer.raise_for_status().json())
        except (httpx.HTTPError, ValueError, KeyError):
            raise _away("keeps the matches") from None

    def real_matches(
        self, body: Json, authorization: str, deadline: float
    ) -> Generator[bytes, None, None]:
        """Yields the records of the caller's real matches, the newest first."""
        return self._lines("POST", "/v1/real-matches/records", authorization, deadline, json=body)

    def rated(self, game: str, since: datetime, deadline: float) -> Generator[bytes, None, None]:
        """Yields the public records of rated matches, the newest first."""
        query = {"game": game, "rated": True, "since": since.isoformat()}
        return self._lines("GET", "/v1/records", None, deadline, params=query)

    def deleted(self, players: list[str]) -> list[str]:
        """Returns those of these ids whose accounts are deleted."""
        try:
            answer = self.send("/v1/players/by-id/deleted", body={"ids": players})
            return list(answer.raise_for_status().json()["deleted"])
        except (httpx.HTTPError, ValueError, KeyError):
            raise _away("keeps the accounts") from None

    def send(
        self, path: str, authorization: str | None = None, body: Json | None = None
    ) -> httpx.Response:
        """Posts the body, or with none gets the path. Raises `httpx.HTTPError` if unanswered."""
        headers = _headers(authorization)
        return self._client.request("POST" if body else "GET", path, json=body, headers=headers)

    def _get(self, path: str, authorization: str | None) -> httpx.Response:
        return _unless_limited(self.send(path, authorization))

    def _lines(
        self, method: str, path: str, authorization: str | None, deadline: float, **sent: Any
    ) -> Generator[bytes, None, None]:
        """Yields a stream's lines. Raises a `Problem` if it is cut, or outlasts the deadline."""
        bill, rest, patience = current_bill(), b"", max(deadline - time.monotonic(), 0.001)
        sent |= {"headers": _headers(authorization), "timeout": patience}
        try:
            with self._client.stream(method, path, **sent) as answer:
                for part in _unless_limited(answer).raise_for_status().iter_bytes():
                    if time.monotonic() > deadline or len(rest) > _LONGEST_LINE:
                        raise TimeoutError
                    if bill:
                        bill.receive(len(part))
                    *lines, rest = (rest + part).split(b"\n")
                    yield from lines
        except (httpx.HTTPError, TimeoutError, ValueError, KeyError):
            raise _away("keeps the matches") from None


def _headers(authorization: str | None) -> dict[str, str]:
    headers = {"X-Request-Id": current_request_id() or ""}
    if forwarded := has_request_context() and request.headers.get("X-Forwarded-For"):
        headers["X-Forwarded-For"] = forwarded  # So that the client's address pays.
    if authorization:
        headers["Authorization"] = authorization
    return headers


def _unless_limited(answer: httpx.Response) -> httpx.Response:
    """Passes a refusal for too many requests on to the API's own caller."""
    if answer.status_code == 429:
        answer.read()
        wait = float(answer.headers.get("Retry-After", 1))
        raise Problem("rate_limited", answer.json()["detail"], retry_after=wait)
    return answer


def _away(job: str) -> Problem:
    detail = (
        f"The matchmaker, which {job}, has not answered in time. It is down, or you are asking for "
        "more than your share of it. Try again shortly."
    )
    return Problem("unavailable", detail)
