"""A bot that is left running: the threads that follow its stream, think, answer and find matches.

The caller's thread is the first thinker, so with one thinker the bot needs no thread safety.
"""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import Any, TypeVar

from tachiai._api import Api
from tachiai._lobby import Lobby
from tachiai._seat import Seat, act_or_catch_up
from tachiai._streams import AccountStream, Lines
from tachiai._terms import Terms
from tachiai._turns import Turns
from tachiai.bots import Bot, Choice
from tachiai.errors import GAME_FAILED, REFUSED, ApiError, may_pass
from tachiai_shared.games import Json

log = logging.getLogger("tachiai")

_RETRY_SECONDS = 1.0

Result = TypeVar("Result")


class BotThreads:
    """`client` tries a request again for as long as its user wants, and `hasty` only once."""

    def __init__(
        self,
        client: Api,
        hasty: Api,
        stream: AccountStream,
        bot: Bot,
        terms: Terms,
        tell: Callable[[Json], None],
    ) -> None:
        self._client, self._stream, self._bot, self._terms = client, stream, bot, terms
        self._tell = tell
        self._turns = Turns()
        self._seats: dict[str, Seat] = {}
        self._inbox: SimpleQueue[Json] = SimpleQueue()
        self._stopped = Event()
        self._failures: list[BaseException] = []
        self._lobby = Lobby(hasty, terms, self._turns, client.me(), self._announce)

    def run(self, thinkers: int) -> None:
        """Returns when the terms are met. Raises whatever ends any of its threads."""
        if self._lobby.is_done:
            return
        lobby = self._spawn(self._keep_lobby)
        try:
            self._spawn(self._persist, self._follow_stream)
            for _ in range(thinkers - 1):
                self._spawn(self._think)
            self._think()
        finally:
            self._stop()
            lobby.join(timeout=3)
        if self._failures:
            raise self._failures[0]

    def _follow_stream(self) -> None:
        def on_open(_lines: Lines) -> list[Json]:
            self._turns.start_afresh()
            return [{"type": "check"}]

        for event in self._stream.events(on_open):
            self._hear(event)

    def _hear(self, event: Json) -> None:
        # Turns go straight to the thinkers, and never wait for the lobby's requests.
        if (match := event.get("match")) and match["game"] in self._terms.games:
            self._turns.note(match)
        self._inbox.put(event)

    def _keep_lobby(self) -> None:
        try:
            while not (self._stopped.is_set() or self._lobby.is_done):
                try:
                    self._lobby.step()
                except ApiError as error:
                    if not may_pass(error):
                        raise
                    self._stopped.wait(_RETRY_SECONDS)
                self._read_inbox()
        finally:
            with suppress(ApiError):
                self._lobby.tickets.leave()
                self._lobby.offers.leave_tables()
        self._stop()

    def _read_inbox(self) -> None:
        with suppress(Empty):
            self._lobby.hear(self._inbox.get(timeout=_RETRY_SECONDS))
            while True:
                self._lobby.hear(self._inbox.get_nowait())

    def _announce(self, event: Json) -> None:
        if event["type"] in ("match_over", "match_lost"):
            self._seats.pop(event["match"]["id"], None)
        self._tell(event)

    def _think(self) -> None:
        while turn := self._turns.take():
            match, seconds_left = turn
            id = match["id"]
            seat = self._seats.setdefault(id, Seat(self._patient_events, id))
            # The server keeps the clock, and stops it in an outage. Ours is only an estimate.
            context = seat.context(match, max(seconds_left, 0.1))
            try:
                choice = self._bot(match["view"], match["legal_actions"], context)
            except Exception as error:
                if not self._terms.keep_going:
                    raise
                self._spawn(self._answer, id, self._give_up, match, error)
            else:
                self._spawn(self._answer, id, self._act, match, choice)

    def _patient_events(self, id: str, after: int | None) -> list[Json]:
        return self._persist(lambda: self._client.events(id, after=after))

    def _answer(self, id: str, send: Callable[..., Json | None], *arguments: Any) -> None:
        try:
            if match := self._persist(lambda: send(*arguments)):
                self._hear({"type": "answered", "match": match})
        except ApiError as error:
            if error.code not in ("not_found", GAME_FAILED):
                raise
            self._inbox.put({"type": "check"})
        finally:
            self._turns.give_back(id)

    def _act(self, match: Json, choice: Choice) -> Json | None:
        try:
            return act_or_catch_up(self._client, match, choice)
        except ApiError as error:
            if error.code not in REFUSED:
                raise
            if not self._terms.keep_going:
                error.problem.setdefault("match", match)
                raise
            return self._give_up(match, error)

    def _give_up(self, match: Json, error: Exception) -> Json | None:
        id = match["id"]
        if self._turns.is_over(id) or self._stopped.is_set():
            return None
        log.warning("%s: the bot failed, and resigns. %s", id, error, exc_info=error)
        self._inbox.put({"type": "failed", "match": match, "detail": str(error)})
        return self._client.resign(id)

    def _persist(self, call: Callable[[], Result]) -> Result:
        """With `keep_going`, outlast an outage of any length."""
        while True:
            try:
                return call()
            except ApiError as error:
                if self._stopped.is_set() or not (self._terms.keep_going and may_pass(error)):
                    raise
                time.sleep(_RETRY_SECONDS)

    def _spawn(self, work: Callable[..., object], *arguments: Any) -> Thread:
        def run() -> None:
            try:
                work(*arguments)
            except BaseException as failure:
                if not self._stopped.is_set():
                    self._failures.append(failure)
                self._stop()

        thread = Thread(target=run, daemon=True)
        thread.start()
        return thread

    def _stop(self) -> None:
        self._stopped.set()
        self._inbox.put({"type": "stopped"})
        self._turns.close()
        self._stream.stop()
