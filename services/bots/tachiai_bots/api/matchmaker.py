"""What only the matchmaker knows: whose a token is, and a match's record."""

from urllib.parse import quote

import httpx
from flask import has_request_context, request

from tachiai_shared.games import Json
from tachiai_shared.http.problems import Problem
from tachiai_shared.logs import current_request_id

_TIMEOUT = 1.8


class Matchmaker:
    def __init__(self, url: str) -> None:
        # One client's requests may wait there for their turn, and must not use up a pool.
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=20)
        self._client = httpx.Client(base_url=url, timeout=_TIMEOUT, limits=limits, trust_env=False)

    def identify(self, token: str) -> str | None:
        """The id of the player whom the token names."""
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

    def _get(self, path: str, authorization: str | None) -> httpx.Response:
        headers = {"X-Request-Id": current_request_id() or ""}
        if forwarded := has_request_context() and request.headers.get("X-Forwarded-For"):
            headers["X-Forwarded-For"] = forwarded  # So that the client's address pays.
        if authorization:
            headers["Authorization"] = authorization
        answer = self._client.get(path, headers=headers)
        if answer.status_code == 429:
            wait = float(answer.headers.get("Retry-After", 1))
            raise Problem("rate_limited", answer.json()["detail"], retry_after=wait)
        return answer


def _away(job: str) -> Problem:
    detail = (
        f"The matchmaker, which {job}, has not answered in time. It is down, or you are asking for "
        "more than your share of it. Try again shortly."
    )
    return Problem("unavailable", detail)
