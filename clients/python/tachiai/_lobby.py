"""Counts a running bot's matches, and starts more while there is room. One thread runs it."""

import logging
from collections import deque
from collections.abc import Callable
from time import monotonic

from tachiai._api import Api
from tachiai._offers import Offers
from tachiai._terms import Terms
from tachiai._ticket_keeper import TicketKeeper
from tachiai._turns import Turns
from tachiai.errors import GAME_FAILED, ApiError
from tachiai_shared.games import Json

log = logging.getLogger("tachiai")

#: How often all is compared with `/v1/me`, for what ended while the stream was down.
_CHECK_SECONDS = 10.0
_LONGEST_PAUSE = 60.0


class Lobby:
    """`client` gives up at once, since whatever fails here is tried again at the next `step`."""

    def __init__(
        self, client: Api, terms: Terms, turns: Turns, me: Json, tell: Callable[[Json], None]
    ) -> None:
        self._client, self._terms, self._turns, self._tell = client, terms, turns, tell
        self.tickets = TicketKeeper(client, terms)
        self.offers = Offers(client, terms, me["id"], tell)
        self._live: dict[str, Json] = {}
        self._ended: deque[str] = deque(maxlen=1000)
        self._started = 0
        self._failed: set[str] = set()
        self._failures_in_a_row = 0
        self._check_at = self._queue_at = 0.0
        for match in me["matches"]:
            self._track(match, "resumed")
        left = me["ticket"]
        if left and not terms.queued_games and left["game"] in terms.games:
            self.tickets.ticket = left

    @property
    def is_done(self) -> bool:
        return not (self._may_start or self._live or self.tickets.ticket)

    def hear(self, event: Json) -> None:
        """An event of the stream; or `check`, if some may have been missed; or a bot's failure."""
        match event:
            case {"type": "check"}:
                self._check_at = 0.0
            case {"type": "failed", "match": match}:
                self._failed.add(match["id"])
                self._tell(event)
            case {"match": dict(match)}:
                self._track(match)
            case {"challenge": challenge}:
                self.offers.hear_challenge(challenge)
            case {"ticket": ticket}:
                self.tickets.hear(ticket)
            case {"tournament": tournament}:
                self.offers.hear_tournament(tournament)
                self._tell(event)

    def step(self) -> None:
        if monotonic() >= self._check_at:
            self._check()
        self._redeem_ticket()
        for id in self.offers.answer_challenges(self._has_room):
            self._fetch(id)
        if self._may_start:
            self.offers.answer_tournaments()
        else:
            self.offers.leave_tables()
        ranked = sum(match["rated"] for match in self._live.values())
        seeks = self._terms.queued_games and ranked < self._terms.most_ranked
        if not (seeks and self._has_room()):
            self.tickets.leave()
        elif monotonic() >= self._queue_at:
            self._queue()
        self._redeem_ticket()

    @property
    def _may_start(self) -> bool:
        return self._terms.matches is None or self._started < self._terms.matches

    def _has_room(self) -> bool:
        return self._may_start and len(self._live) < self._terms.most_live

    def _queue(self) -> None:
        try:
            self.tickets.join()
        except ApiError as error:
            if error.status != 429 and error.code != GAME_FAILED:
                raise
            log.warning("%s", error.detail)
            self._queue_at = monotonic() + _CHECK_SECONDS * 3

    def _redeem_ticket(self) -> None:
        ticket = self.tickets.ticket
        if not ticket or ticket["status"] == "waiting":
            return
        if ticket["status"] == "matched":
            self._fetch(ticket["match"])
        self.tickets.ticket = None

    def _check(self) -> None:
        me = self._client.me()
        for id in self._live.keys() - {match["id"] for match in me["matches"]}:
            self._fetch(id)
        for challenge in (*me["challenges"], *me["tables"]):
            self.offers.hear_challenge(challenge)
        self.tickets.refresh()
        self._check_at = monotonic() + _CHECK_SECONDS

    def _fetch(self, id: str) -> None:
        try:
            match = self._client.match(id)
        except ApiError as error:
            if error.code not in ("not_found", GAME_FAILED):
                raise
            self._turns.end(id)
            if id in self._live:
                self._end(self._live[id], "match_lost")
            return
        if match["game"] in self._terms.games:
            self._turns.note(match)
            self._track(match)

    def _track(self, match: Json, how: str = "started") -> None:
        id = match["id"]
        if match["game"] not in self._terms.games or id in self._ended:
            return
        if id not in self._live:
            self._live[id] = match
            self._started += 1
            self._tell({"type": how, "match": match})
        if match["status"] != "live":
            self._end(match, "match_over")

    def _end(self, match: Json, how: str) -> None:
        id = match["id"]
        del self._live[id]
        self._ended.append(id)
        has_failed = id in self._failed or match["abort_reason"] == GAME_FAILED
        self._failures_in_a_row = self._failures_in_a_row + 1 if has_failed else 0
        self._failed.discard(id)
        if self._failures_in_a_row >= 3:
            # A broken bot or game would otherwise end one match after another, at full speed.
            pause = min(_LONGEST_PAUSE, 2 ** min(self._failures_in_a_row - 3, 10))
            self._queue_at = monotonic() + pause
        self._tell({"type": how, "match": match})
