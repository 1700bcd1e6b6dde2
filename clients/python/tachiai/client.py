"""A player's side of the HTTP API, with the loops that queue and let a bot play."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from tachiai._api import WAIT, Api
from tachiai._bot_threads import BotThreads
from tachiai._seat import Seat, act_or_catch_up
from tachiai._server_games import game_on
from tachiai._terms import Terms
from tachiai.bots import Choice, with_context
from tachiai.errors import ApiError, ignoring
from tachiai_shared.games import Json

__all__ = ["WAIT", "Client", "undone_by_ctrl_c"]


class Client(Api):
    """One player on one server.

    A request that fails with a transient error is sent again, safely, for up to `patience` seconds.
    `timeout` is how long one answer may take, and `headers` go with every request.
    """

    def find_match(
        self,
        game: str,
        *,
        clock: str = "rapid",
        bot_after: float | None = 20,
        humans_only: bool = False,
    ) -> Json:
        """Queue until a ranked match is found. Ctrl-C leaves the queue."""
        terms = {"game": game, "clock": clock, "bot_after": bot_after, "humans_only": humans_only}
        while True:
            ticket = self._follow(self.request("POST", "/v1/tickets", terms))
            if ticket["status"] == "matched":
                return self.match(ticket["match"])
            if ticket["status"] == "cancelled":
                raise ApiError("cancelled", "The ticket was cancelled from elsewhere.")

    def play(
        self,
        game: str,
        choose: Callable[..., Choice],
        *,
        clock: str = "rapid",
        bot_after: float | None = 20,
        humans_only: bool = False,
        seed: str | int | None = None,
    ) -> Json:
        """Queue, let the bot play to the end, and return the match."""
        match = self.find_match(game, clock=clock, bot_after=bot_after, humans_only=humans_only)
        return self.play_match(match["id"], choose, seed=seed)

    def play_match(
        self, id: str, choose: Callable[..., Choice], *, seed: str | int | None = None
    ) -> Json:
        """Let the bot play one of this player's matches, from wherever it stands to the end."""
        bot = with_context(choose)
        seat = Seat(self.events, id, seed)
        match = self.match(id)
        if match["seat"] is None:
            detail = f"This token has no seat in match {id}, or lacks the scope play."
            raise ApiError("forbidden", detail)
        while match["status"] == "live":
            if match["to_move"] != match["seat"]:
                match = self.match(id, after=match["version"], wait=WAIT)
                continue
            context = seat.context(match, match["clock"]["remaining"][match["seat"]])
            choice = bot(match["view"], match["legal_actions"], context)
            match = act_or_catch_up(self, match, choice)
        return match

    def play_many(
        self,
        games: str | Sequence[str],
        choose: Callable[..., Choice],
        *,
        accept: str | Sequence[str] = (),
        queue: bool = True,
        concurrency: int | None = None,
        matches: int | None = None,
        clock: str = "rapid",
        bot_after: float | None = 20,
        threads: int = 1,
        keep_going: bool = True,
        on_event: Callable[[Json], None] | None = None,
    ) -> list[Json]:
        """Let the bot move wherever it is to move in those games, shortest clock first.

        It starts no more than `matches`, and returns them once over. With None it never returns.
        """
        games, accept = ([one] if isinstance(one, str) else one for one in (games, accept))
        found = {game: game_on(self, game) for game in games or [""]}
        terms = Terms(found, accept, queue, concurrency, matches, clock, bot_after, keep_going)
        played = []

        def tell(event: Json) -> None:
            if matches is not None and event["type"] == "match_over":
                played.append(event["match"])
            if on_event:
                on_event(event)

        with self._hasty(timeout=10) as hasty:
            stream = self._account_stream()
            BotThreads(self, hasty, stream, with_context(choose), terms, tell).run(threads)
        return played

    def review(self, match: str | Json) -> Json:
        """The report on a finished match, given its id or a record. It waits for the server."""
        run = self.request(
            "POST", "/v1/reviews", {"match" if isinstance(match, str) else "record": match}
        )
        while not run["finished_at"]:
            run = self.request("GET", f"/v1/reviews/{run['id']}", wait=WAIT)
        if run["report"] is None:
            raise ApiError("unavailable", f"The review failed; ask again. {run['error']}")
        return dict(run["report"])

    def _hasty(self, timeout: float) -> "Client":
        """Returns a client for the same player that never retries."""
        return Client(self.url, self.token, patience=0, timeout=timeout, headers=self._headers)

    def _follow(self, ticket: Json) -> Json:
        """Returns the ticket once it has stopped waiting."""
        path = f"/v1/tickets/{ticket['id']}"
        with ignoring("not_found"), undone_by_ctrl_c(self, "DELETE", path):
            while ticket["status"] == "waiting":
                ticket = self.request("GET", path, wait=WAIT)
            return ticket
        return {**ticket, "status": "expired"}


@contextmanager
def undone_by_ctrl_c(client: Client, method: str, path: str) -> Iterator[None]:
    """At Ctrl-C it tries that request once, so that the player's place is not left taken."""
    try:
        yield
    except KeyboardInterrupt:
        with suppress(ApiError), client._hasty(timeout=2) as hasty:
            hasty.request(method, path)
        raise
