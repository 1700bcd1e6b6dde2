"""A connected house bot runs in the command's process, and any other in one for each match."""

import sys
from contextlib import suppress
from threading import Event, Thread
from typing import Final

from tachiai import ApiError, Client, Context, InvalidInput, Json
from tachiai.bots import Choice
from tachiai_lab.seats.house import house_bot
from tachiai_lab.seats.match_bots import MatchBots
from tachiai_lab.seats.players import Fault
from tachiai_lab.seats.versions import files_of, version_of
from tachiai_terminal.connected_bot.journal import say
from tachiai_terminal.text import plain

_WATCH_SECONDS: Final = 2.0


class Thinker:
    #: Whether several threads may call `choose` at once.
    is_parallel = False

    def choose(self, view: Json, legal_actions: list[Json], context: Context) -> Choice:
        raise NotImplementedError

    def release(self, match: str) -> None:
        """That match is over."""

    def follow_edits(self, client: Client, version: str | None) -> None:
        """Keep the account's `bot_version` true to the code that plays."""

    def close(self) -> None:
        """End any process of its own."""


class HouseBot(Thinker):
    def __init__(self, name: str, games: list[str]) -> None:
        self._bots = {game: house_bot(name, game) for game in games}

    def choose(self, view: Json, legal_actions: list[Json], context: Context) -> Choice:
        return self._bots[view["game"]](view, legal_actions, context)


class Isolated(Thinker):
    is_parallel = True

    def __init__(self, spec: str) -> None:
        self._spec = spec
        self._bots = MatchBots(spec)
        self._closed = Event()

    def choose(self, view: Json, legal_actions: list[Json], context: Context) -> Choice:
        try:
            return self._bots(view, legal_actions, context)
        except Fault as fault:
            for line in (fault.traceback or "").splitlines():
                print(plain(line), file=sys.stderr)
            raise

    def release(self, match: str) -> None:
        self._bots.release(match)

    def follow_edits(self, client: Client, version: str | None) -> None:
        Thread(target=self._watch, args=(client, version), daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        self._bots.close()

    def _watch(self, client: Client, version: str | None) -> None:
        """New processes load the files as they are now, so the idle ones and the version follow."""
        seen = None
        while not self._closed.wait(_WATCH_SECONDS):
            with suppress(OSError, InvalidInput, ApiError):
                statuses = [file.stat() for file in files_of(self._spec)]
                stamp = [(status.st_mtime_ns, status.st_size) for status in statuses]
                if stamp != seen and (latest := version_of(self._spec)) != version:
                    self._bots.reload()
                    client.set_bot_version(latest)
                    version = latest
                    say(f"The bot's file has changed. New matches are played by version {version}.")
                seen = stamp
