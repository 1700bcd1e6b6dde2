"""A connected house bot runs in the command's process, and any other in one for each match."""

import sys
from contextlib import suppress
from threading import Event, Thread
from typing import Final

from tachiai import ApiError, Client, Context, GameError, InvalidInput, Json
from tachiai.bots import Bot, Choice
from tachiai_lab.seats.house import house_bot
from tachiai_lab.seats.match_bots import MatchBots
from tachiai_lab.seats.players import Fault
from tachiai_lab.seats.versions import files_of, version_of
from tachiai_shared.command_error import CommandError
from tachiai_shared.games.registry import GAMES
from tachiai_terminal.connected_bot.journal import say
from tachiai_terminal.text import plain

_WATCH_SECONDS: Final = 2.0


def house_chooser(name: str, games: list[str]) -> Bot:
    """Returns that house bot for all of those games."""
    for game in games:
        if name != "random" and game not in GAMES:
            advice = "Install its package, or connect random or a bot of your own."
            raise CommandError(f"{name} needs the rules of {game} on this computer. {advice}")
    bots = {game: house_bot(name, game) for game in games}

    def choose(view: Json, legal_actions: list[Json], context: Context) -> Choice:
        try:
            return bots[view["game"]](view, legal_actions, context)
        except GameError as error:
            # Resigning would cost a rating. If the real match fails too, the server aborts it.
            print(plain(f"{context.match}: playing at random. {error}"), file=sys.stderr)
            return context.rng.choice(legal_actions)

    return choose


class OwnBot(MatchBots):
    """A user's bot, which prints its tracebacks and can follow edits to its files."""

    def __init__(self, spec: str) -> None:
        super().__init__(spec)
        self._closed = Event()

    def __call__(self, view: Json, legal_actions: list[Json], context: Context) -> Choice:
        try:
            return super().__call__(view, legal_actions, context)
        except Fault as fault:
            for line in (fault.traceback or "").splitlines():
                print(plain(line), file=sys.stderr)
            raise

    def follow_edits(self, client: Client, version: str | None) -> None:
        """Keeps the account's `bot_version` true to the code that plays."""
        Thread(target=self._watch, args=(client, version), daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        super().close()

    def _watch(self, client: Client, version: str | None) -> None:
        """New processes load the files as they are now, so the idle ones and the version follow."""
        seen = None
        while not self._closed.wait(_WATCH_SECONDS):
            with suppress(OSError, InvalidInput, ApiError):
                statuses = [file.stat() for file in files_of(self._spec)]
                stamp = [(status.st_mtime_ns, status.st_size) for status in statuses]
                if stamp != seen and (latest := version_of(self._spec)) != version:
                    self.reload()
                    client.set_bot_version(latest)
                    version = latest
                    say(f"The bot's file has changed. New matches are played by version {version}.")
                seen = stamp
