"""When each token was last used. A process collects the times, and writes each once a minute."""

import time
from itertools import islice
from typing import Final

from sqlalchemy import Engine

from tachiai_matchmaker.model.times import now_ms
from tachiai_matchmaker.stores.sql import tokens
from tachiai_shared.storage.sql import writing

_PERIOD: Final = 60
_BATCH: Final = 200


class TokenUses:
    def __init__(self) -> None:
        #: By player and hash: the latest use in this period, and the first while it is unwritten.
        self._latest: dict[tuple[str, str], int] = {}
        self._unwritten: dict[tuple[str, str], int] = {}
        self._period_ends = time.monotonic() + _PERIOD

    def note(self, player_id: str, token_hash: str) -> None:
        key, now = (player_id, token_hash), now_ms()
        if key not in self._latest:
            self._unwritten[key] = now
        self._latest[key] = now

    def latest(self, player_id: str, token_hash: str) -> int:
        """Returns 0 unless this process has seen the token lately."""
        key = player_id, token_hash
        return self._latest.get(key) or self._unwritten.get(key, 0)

    def write(self, engine: Engine) -> None:
        if time.monotonic() >= self._period_ends:
            self._latest, self._period_ends = {}, time.monotonic() + _PERIOD
        if batch := dict(islice(self._unwritten.copy().items(), _BATCH)):
            with writing(engine) as connection:
                tokens.note_uses(connection, batch)
            for key in batch:
                del self._unwritten[key]
