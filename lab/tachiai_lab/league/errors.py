"""The errors by which a league's bots forfeited, each with the games that it cost."""

from collections import defaultdict
from typing import Final

from tachiai_shared.games import Json

#: A report lists this many different errors of a bot, and this many games for each error.
MAX_ERRORS: Final = 10
MAX_GAMES: Final = 100
_MAX_DETAIL: Final = 1000
_MAX_TRACEBACK: Final = 4000


class ErrorList:
    def __init__(self) -> None:
        self._by_bot: dict[str, dict[str, Json]] = defaultdict(dict)

    def add(self, fault: Json, opponent: str, number: int, record: str | None) -> None:
        """Takes the fault of a duel's game of that number, and where its record is kept."""
        errors, detail = self._by_bot[fault["bot"]], fault["detail"][:_MAX_DETAIL]
        if detail not in errors:
            if len(errors) == MAX_ERRORS:
                return
            traceback = fault["traceback"] and fault["traceback"][-_MAX_TRACEBACK:]
            said = {"kind": fault["kind"], "detail": detail, "traceback": traceback}
            errors[detail] = {"bot": fault["bot"], **said, "count": 0, "games": []}
        error = errors[detail]
        error["count"] += 1
        if len(error["games"]) < MAX_GAMES:
            error["games"].append({"opponent": opponent, "game": number, "record": record})

    @property
    def listed(self) -> list[Json]:
        return [error for errors in self._by_bot.values() for error in errors.values()]
