"""Whose a token is. Only the matchmaker knows, so each one is checked there."""

import httpx

from tachiai_shared.http.problems import Problem
from tachiai_shared.logs import current_request_id

_TIMEOUT = 1.8


class Players:
    def __init__(self, matchmaker_url: str) -> None:
        self._matchmaker = httpx.Client(base_url=matchmaker_url, timeout=_TIMEOUT, trust_env=False)

    def identify(self, token: str) -> str | None:
        """The id of the player whom the token names."""
        headers = {"Authorization": f"Bearer {token}", "X-Request-Id": current_request_id() or ""}
        try:
            answer = self._matchmaker.get("/v1/me", headers=headers)
            if answer.status_code in (401, 403):
                return None
            if answer.status_code == 429:
                wait = float(answer.headers.get("Retry-After", 1))
                raise Problem("rate_limited", answer.json()["detail"], retry_after=wait)
            return str(answer.raise_for_status().json()["id"])
        except (httpx.HTTPError, ValueError, KeyError):
            detail = "The matchmaker, which checks tokens, is not answering. Try again shortly."
            raise Problem("unavailable", detail) from None
