"""The board of a game that brings none. It needs only views, legal actions and events."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from tachiai import Game, Json
from tachiai_terminal.board import Board, Draft, NotUnderstood
from tachiai_terminal.text import in_words, plain, spaced

_WIDTH = 76


class _OneAction(Draft):
    """Each action is sent as soon as it is chosen, so no rules are needed here."""

    def __init__(self, view: Json, legal_actions: list[Json]) -> None:
        self.view, self.legal_actions = view, legal_actions
        self.become([])

    def become(self, actions: list[Json]) -> None:
        self.actions, self.complete = actions, bool(actions)


class PlainBoard(Board):
    help_topic = "commands"
    help = """\
The board shows all that your seat may know, and the actions that it may take.

  2               take the action with that number
  WORDS           or by its words; their start will do
  Enter           take the only action, where there is just one"""

    def legend(self) -> str:
        seats = range(len(self.cast.names))
        return " ".join(f"Seat {seat}: {self.cast.who(seat)}." for seat in seats)

    def draft(self, game: Game, match: Json) -> Draft:
        return _OneAction(match["view"], match["legal_actions"])

    def show(self, draft: Draft) -> RenderableType:
        view = {key: value for key, value in draft.view.items() if key not in ("game", "seat")}
        choices = [
            Text.assemble((f"{number:>3}", "bold"), f"  {self.describe([action])}")
            for number, action in enumerate(draft.legal_actions, 1)
        ]
        lines = [Text(f"You are seat {draft.view['seat']}."), *map(Text, _outline(view, "  "))]
        return Group(*lines, Text("Type an action's number:"), *choices)

    def read(self, line: str, draft: Draft) -> None:
        actions, typed = draft.legal_actions, spaced(line).casefold()
        numbers = [str(number) for number in range(1, len(actions) + 1)]
        if typed in numbers:
            draft.add(actions[numbers.index(typed)])
            return
        words = [self.describe([action]).casefold() for action in actions]
        fits = [at for at, said in enumerate(words) if said == typed] or [
            at for at, said in enumerate(words) if said.startswith(typed)
        ]
        if len(fits) != 1 or typed.isdecimal():
            raise NotUnderstood(f"Type a number from 1 to {len(actions)}, or help.")
        draft.add(actions[fits[0]])

    def tell(self, event: Json) -> Text | None:
        line = Text(plain(event["text"]))
        if "private" in event:
            line.append(f" ({in_words(event['private'])})", "bold")
        return line or None


def _outline(value: Json | list[object], indent: str) -> Iterator[str]:
    """Yields a line for each field, and lines below it for one that is nested or long."""
    for key, each in value.items() if isinstance(value, dict) else enumerate(value):
        line = f"{indent}{spaced(key)}: {in_words(each)}"
        inner = each.values() if isinstance(each, dict) else each if isinstance(each, list) else ()
        is_nested = any(part and isinstance(part, dict | list) for part in inner)
        if isinstance(each, dict | list) and (
            is_nested or (isinstance(each, dict) and len(line) > _WIDTH)
        ):
            yield f"{indent}{spaced(key)}:"
            yield from _outline(each, indent + "  ")
        else:
            yield line
