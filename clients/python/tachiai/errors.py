"""The one error that a `Client` raises."""

from collections.abc import Iterator
from contextlib import contextmanager

from tachiai_shared.games import Json

#: Refusals of an action that mean only that the match has moved on.
OVERTAKEN = ("stale_version", "match_over", "not_your_turn")
#: The game's own code raised on the server, and would do so again.
GAME_FAILED = "game_failed"
#: Refusals of an action that are the bot's fault.
REFUSED = ("illegal_action", "invalid_request", "malformed_json", "too_large")


class ApiError(Exception):
    """A request failed. `code` is stable, and `detail` says what to do.

    `status` is the HTTP status, or None when no answer came. `problem` is the server's whole
    answer, which may hold `errors`, `rule`, `index` or `match`.
    """

    def __init__(
        self, code: str, detail: str, status: int | None = None, problem: Json | None = None
    ) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail
        self.status = status
        self.problem = problem or {}

    def __str__(self) -> str:
        return f"{self.detail} ({self.code})"


@contextmanager
def ignoring(*codes: str) -> Iterator[None]:
    """Suppresses an `ApiError` that has one of these codes."""
    try:
        yield
    except ApiError as error:
        if error.code not in codes:
            raise


def may_pass(error: ApiError) -> bool:
    """Whether waiting may help. A proxy in front of a server that is starting may say anything."""
    transient = ("unreachable", "bad_answer", "rate_limited")
    return error.code in transient or ((error.status or 0) >= 500 and error.code != GAME_FAILED)
