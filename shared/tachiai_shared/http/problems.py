"""Errors as clients see them: RFC 9457 problems, each with a stable `code`."""

from collections.abc import Mapping
from http import HTTPStatus
from itertools import islice
from math import ceil
from typing import Any, Final

import orjson
from flask import Response

from tachiai_shared.games import IllegalAction

MEDIA_TYPE: Final = "application/problem+json"
MAX_ERRORS: Final = 20

STATUS_OF: Final = {
    "malformed_json": 400,
    "bad_request": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "insufficient_scope": 403,
    "password_required": 403,
    "wrong_password": 403,
    "hosting_off": 403,
    "bot_declines": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "too_slow": 408,
    "name_taken": 409,
    "stale_version": 409,
    "not_your_turn": 409,
    "match_over": 409,
    "match_not_over": 409,
    "already_matched": 409,
    "already_queued": 409,
    "challenge_closed": 409,
    "seat_taken": 409,
    "link_closed": 409,
    "previous_run_unfinished": 409,
    "too_few_entrants": 409,
    "tournament_full": 409,
    "tournament_over": 409,
    "tournament_started": 409,
    "cannot_sit_out": 409,
    "too_large": 413,
    "invalid_request": 422,
    "illegal_action": 422,
    "rate_limited": 429,
    "internal_error": 500,
    "game_failed": 500,
    "unavailable": 503,
}


class Problem(Exception):
    """Raise one anywhere in a route. `detail` says what to do; `extra` joins the body.

    Its code must be in `STATUS_OF`, from which the OpenAPI document lists the codes.
    """

    def __init__(
        self,
        code: str,
        detail: str,
        *,
        status: int | None = None,
        retry_after: float = 1,
        **extra: Any,
    ) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail
        self.status = status or STATUS_OF[code]
        self.retry_after = retry_after
        self.extra = extra

    def __str__(self) -> str:
        return self.detail

    @property
    def seconds_to_wait(self) -> int | None:
        return max(1, ceil(self.retry_after)) if self.status in (429, 503) else None

    def body(self) -> bytes:
        title = HTTPStatus(self.status).phrase
        head = {"type": "about:blank", "title": title, "status": self.status, "code": self.code}
        return orjson.dumps({**head, "detail": self.detail, **self.extra})

    def response(self) -> Response:
        response = Response(self.body(), self.status, content_type=MEDIA_TYPE)
        if seconds := self.seconds_to_wait:
            response.headers["Retry-After"] = str(seconds)
        if self.status == 401:
            response.headers["WWW-Authenticate"] = "Bearer"
        if self.code == "insufficient_scope":
            challenge = f'Bearer error="{self.code}", scope="{self.extra["scope"]}"'
            response.headers["WWW-Authenticate"] = challenge
        return response


def invalid_request(errors: Mapping[str, list[str]], **extra: Any) -> Problem:
    """A 422 from messages by field, each field being a dotted path."""
    first = {field or "body": said for field, said in islice(errors.items(), MAX_ERRORS)}
    field, messages = next(iter(first.items()))
    more = " See `errors` for the others." if len(first) > 1 else ""
    return Problem("invalid_request", f"{field}: {messages[0]}{more}", errors=first, **extra)


def insufficient_scope(scope: str, advice: str = "Use a token that has it.") -> Problem:
    detail = f"This token lacks the scope `{scope}`. {advice}"
    return Problem("insufficient_scope", detail, scope=scope)


def illegal_action(refusal: IllegalAction) -> Problem:
    return Problem("illegal_action", refusal.detail, rule=refusal.rule, index=refusal.index)
