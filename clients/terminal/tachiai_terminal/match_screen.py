"""Leads a person through one match: shows the board, reads commands, and tells the result."""

import sys
from contextlib import suppress

from rich.console import Console
from rich.text import Text

from tachiai import Game, Json
from tachiai_terminal.board import Draft, NotUnderstood
from tachiai_terminal.matches import Venue
from tachiai_terminal.story import board_for, introduce, result_line, tell
from tachiai_terminal.text import plain

with suppress(ImportError):
    # Importing it gives `input` the arrow keys and a history.
    import readline  # noqa: F401

_COMMON_HELP = """\
  board           show the board again
  resign          give up the match
  quit            leave"""


class Left(Exception):
    """The person has gone, or the input has ended."""


def ask(console: Console, prompt: str) -> str:
    try:
        line = input(prompt)
    except UnicodeDecodeError:
        return "\N{REPLACEMENT CHARACTER}"
    except EOFError:
        console.print()
        raise Left from None
    if not sys.stdin.isatty():
        console.print(plain(line))
    return line.strip()


class MatchScreen:
    def __init__(self, console: Console, game: Game, venue: Venue) -> None:
        self._console, self._game, self._venue = console, game, venue
        match = venue.match
        self._seat: int = match["seat"]
        self._board = board_for(game, match["ruleset"], match["players"], self._seat)
        self._cast = self._board.cast

    def play(self) -> None:
        console, venue = self._console, self._venue
        advice = f"Type help for the {self._board.help_topic}."
        introduce(console, self._board, f"{self._heading()}. {advice}")
        told = 0
        while True:
            events = venue.events()
            tell(console, self._board, events[told:])
            told = len(events)
            match = venue.match
            if match["status"] != "live":
                break
            if match["to_move"] == self._seat:
                self._decide(match)
            else:
                with console.status(Text(f"Waiting for {self._cast.who(match['to_move'])}")):
                    venue.wait()
        console.print()
        console.print(result_line(self._board, match))
        own = match["players"][self._seat]
        if (change := own.get("rating_change")) is not None:
            console.print(f"Your rating is now {own['rating'] + change:.0f} ({change:+.0f}).")

    def _heading(self) -> str:
        cast, opponents = self._cast, self._game.opponents(self._seat)
        partners = [seat for seat in cast.side_of(self._seat) if seat != self._seat]
        beside = f" with {cast.all_of(partners)}" if partners else ""
        rating = self._venue.match["players"][opponents[0]].get("rating")
        rated = f" ({rating:.0f})" if self._game.ranked and rating is not None else ""
        ruleset = self._venue.match["ruleset"]
        name = ruleset.get("name") if isinstance(ruleset, dict) else None
        version = "" if name in (None, "custom") else f" ({name})"
        return f"{self._game.name}{version}{beside} against {cast.all_of(opponents)}{rated}"

    def _decide(self, match: Json) -> None:
        draft = self._board.draft(self._game, match)
        self._show(draft, match["clock"])
        while not draft.complete:
            line = ask(self._console, "> ")
            before = draft.actions
            try:
                match line.lower():
                    case "help" | "h" | "?" | "rules":
                        self._console.print(f"\n{self._board.help}\n{_COMMON_HELP}\n")
                    case "quit" | "q" | "exit":
                        raise Left
                    case "resign":
                        if ask(self._console, "Resign? (y/n) ").lower() in ("y", "yes"):
                            self._venue.resign()
                            return
                    case "board":
                        self._show(draft)
                    case "undo" | "back" | "z":
                        if not before:
                            raise NotUnderstood("Nothing to undo: what has been sent stands.")
                        draft.become(before[:-1])
                    case _:
                        self._board.read(line, draft)
            except NotUnderstood as refusal:
                undone = " None of that line was played." if draft.actions != before else ""
                draft.become(before)
                self._console.print(plain(refusal) + undone, style="red")
            if draft.actions != before and not draft.complete:
                self._show(draft)
        self._console.print()
        self._venue.act(draft.actions)

    def _show(self, draft: Draft, clock: Json | None = None) -> None:
        self._console.print()
        if clock is not None:
            times = dict(enumerate(map(_time, clock["remaining"])))
            own = times.pop(self._seat)
            others = ", ".join(f"{self._cast.who(seat)} {time}" for seat, time in times.items())
            self._console.print(f"Clocks: you {own} and running, {others}")
        self._console.print(self._board.show(draft))


def _time(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), 60))
