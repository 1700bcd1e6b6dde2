"""One account on a socket. It has a greenlet only while it has a request or news to deal with."""

import random
import time
from collections import deque
from collections.abc import Callable
from itertools import chain
from typing import Final

import gevent
import orjson

from tachiai_matchmaker.context import OUTAGES, Context
from tachiai_matchmaker.lobby.account_news import AccountNews
from tachiai_matchmaker.model.callers import Account
from tachiai_matchmaker.players import tokens
from tachiai_matchmaker.sockets import rereading
from tachiai_matchmaker.stores.redis.news import ANYTHING, NO_EVENT, TOKENS, Bell, Subjects
from tachiai_matchmaker.tournaments.notices import Notices
from tachiai_shared.http.billing import Bill
from tachiai_shared.http.dispatch import problem_of
from tachiai_shared.http.web_socket import WebSocket

#: A process can die between a change in SQL and its news, so all is read again this often.
_READ_ALL_EVERY: Final = 600
#: The least and the most seconds before news that could not be read is tried again.
_RETRY: Final = (0.5, 2.0)
#: The subject that `ANYTHING` becomes when this account's turn to read everything has come.
_READ_ALL: Final = "all"


class Follower:
    """Its requests and events go one at a time, so an account that must wait holds up no other."""

    def __init__(
        self,
        context: Context,
        socket: WebSocket,
        account: Account,
        token: str,
        bill: Bill,
        on_revoked: Callable[["Follower"], None],
    ) -> None:
        self._context, self._socket, self._on_revoked = context, socket, on_revoked
        self.account, self.token, self.bill = account, token, bill
        self._news, self._notices = AccountNews(context, account), Notices(context, account.player)
        self._bell = Bell(self._rung)
        self._requests: deque[Callable[[], None]] = deque()
        #: The subjects that wait to be tried again.
        self._unread: tuple[str, ...] = ()
        self._read_all_at = time.monotonic() + random.uniform(0.5, 1.5) * _READ_ALL_EVERY
        self._is_following = self._is_working = True  # Nothing is sent before `start`.
        with context.news.bell(account.player.id):  # This waits until Redis has subscribed it.
            context.news.hang(account.player.id, self._bell)

    def start(self) -> None:
        """Sends all that is waiting, and then the news."""
        self._is_working = False
        self._read_all()

    def stop(self) -> None:
        """Ends its events. Requests that it has taken are still answered."""
        if self._is_following:
            self._is_following = False
            self._context.news.take_down(self.account.player.id, self._bell)
            self.bill.close()

    def submit(self, request: Callable[[], None]) -> None:
        self._requests.append(request)
        self._wake()

    def beat(self) -> None:
        """Keeps the account online and its ticket alive, and notices that its token expires."""
        context, account, now = self._context, self.account, time.monotonic()
        context.token_uses.note(account.player.id, account.token_hash)
        tokens.note_presence(context, account)
        if now > self._read_all_at or (self._notices.is_behind and not context.database_is_down):
            self._read_all_at = now + _READ_ALL_EVERY
            self._bell.ring(ANYTHING)
        if tokens.has_expired(account.rights):
            self._bell.ring(TOKENS)
        elif account.attends:
            for id in self._news.waiting_tickets():
                self._bell.ring(id)

    def _rung(self, subject: str) -> None:
        if subject == ANYTHING:
            rereading.in_turn(self._read_all, self._news.has_any_open)
        elif subject != NO_EVENT:
            self._wake()

    def _read_all(self) -> None:
        self._bell.ring(_READ_ALL)

    def _wake(self) -> None:
        if not self._is_working:
            self._is_working = True
            gevent.spawn_raw(self._work)

    def _work(self) -> None:
        try:
            while (subjects := self._bell.take()) or self._requests:
                subjects = {
                    ANYTHING if subject == _READ_ALL else subject: move
                    for subject, move in subjects.items()
                    if subject not in (ANYTHING, NO_EVENT)
                }
                if subjects and self._is_following and self._socket.is_open:
                    self._catch_up(subjects)
                if self._requests:
                    self._requests.popleft()()
                if self._requests:
                    gevent.sleep(0)  # A refusal may not have waited for anything.
        finally:
            self._is_working = False

    def _catch_up(self, subjects: Subjects) -> None:
        try:
            self.bill.run(self._send_events, subjects)
        except Exception as error:
            problem = problem_of(error, OUTAGES)
            if problem.status != 401:
                if not self._unread:
                    pause = random.uniform(*_RETRY) * (10 if problem.status == 500 else 1)
                    gevent.spawn_later(pause, self._try_again)
                self._unread += tuple(it for it in subjects if it not in self._unread)
            elif self._is_following:
                self._on_revoked(self)
                reason = orjson.Fragment(problem.body())
                self._socket.send(
                    {"type": "signed_out", "player": self.account.player.id, "problem": reason}
                )
        finally:
            self.bill.settle()

    def _send_events(self, subjects: Subjects) -> None:
        context, account, bill = self._context, self.account, self.bill
        bill.pace()
        tokens.recheck(context, account)
        events = chain.from_iterable(it.events(subjects) for it in (self._news, self._notices))
        for number, event in enumerate(events):
            if not self._is_following:
                return
            bill.count(self._socket.send(event | {"player": account.player.id}))
            if number:  # Writing seldom blocks, so nobody else would get a turn.
                bill.settle()
                bill.pace()

    def _try_again(self) -> None:
        subjects, self._unread = self._unread, ()
        for subject in subjects:
            self._bell.ring(subject)
