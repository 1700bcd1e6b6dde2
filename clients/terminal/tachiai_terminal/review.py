"""A review in the terminal: for each seat a chart, the moments that mattered, and luck and play."""

from collections.abc import Iterator
from typing import Final

from tachiai_lab.review.reasons import in_words
from tachiai_shared.games import Json
from tachiai_shared.games.registry import find_game
from tachiai_terminal.board import Board
from tachiai_terminal.story import board_for, new_console, result_line, tell_origin
from tachiai_terminal.text import counted, plain

_CHART_ROWS: Final = 5
_CHART_COLUMNS: Final = 70
_PLURALS: Final = {"blunder": "blunders", "mistake": "mistakes", "inaccuracy": "inaccuracies"}
_SWINGS: Final = {
    "gift": "the other side went wrong",
    "partner": "the partner went wrong",
    "luck": "the unseen cards fell {how}",
}


def print_review(report: Json, record: Json) -> None:
    game, console = find_game(report["game"]), new_console()
    board = board_for(game, record.get("ruleset"), record.get("players", []), None)
    console.print(plain(f"{game.name} ({report['ruleset_name']})"), style="bold")
    console.print(result_line(board, report))
    for seat in report["seats"]:
        own = [each for each in report["decisions"] if each["seat"] == seat["seat"]]
        console.print(f"\n{board.cast.who(seat['seat'])}: {_tally(seat)}", style="bold")
        for row in _chart([each["chance"] for each in own]):
            console.print(row, soft_wrap=True)
        moments = (_moment(board, game.id, moment, own) for moment in seat["moments"])
        for line in (*moments, _shares(seat)):
            console.print(plain(line))
    tell_origin(console, record)


def _tally(seat: Json) -> str:
    faults = [
        f"{count} {name if count == 1 else _PLURALS[name]}"
        for name, count in seat["faults"].items()
        if count
    ]
    return f"{counted(seat['decisions'], 'decision')}, {', '.join(faults) or 'no mistake'}"


def _chart(chances: list[float]) -> Iterator[str]:
    """Yields the chance of winning at each decision, as columns."""
    columns = min(len(chances), _CHART_COLUMNS)
    shown = [chances[column * len(chances) // columns] for column in range(columns)]
    for row in reversed(range(_CHART_ROWS if shown else 0)):
        middle = (row + 0.5) / _CHART_ROWS
        yield f"{middle:5.0%} " + "".join("█" if chance >= middle else "·" for chance in shown)


def _moment(board: Board, game: str, moment: Json, own: list[Json]) -> str:
    number = [each["index"] for each in own].index(moment["index"])
    decision, before, after = own[number], moment["before"], moment["after"]
    change = f"the chance {'rose' if after > before else 'fell'} from {before:.0%} to {after:.0%}"
    where = f"decision {number + 1} (index {moment['index']})"
    played = board.describe(decision["played"])
    if moment["kind"] == "fault":
        reason = in_words(game, decision.get("reason"))
        better = f"Better: {board.describe(decision['best'])}. {reason}".strip()
        return f"{decision['verdict'].capitalize()} at {where}, {played}: {change}. {better}"
    why = _SWINGS[moment["kind"]].format(how="well" if after > before else "badly")
    return f"After {where}, {played}, {why}: {change}."


def _shares(seat: Json) -> str:
    parts = {"play": seat["play"], "luck": seat["luck"]}
    if seat["leaving"]:
        parts["the early end"] = seat["leaving"]
    shares = ", ".join(f"{name} {round(100 * share):+}" for name, share in parts.items())
    return f"From an even start, in points of chance: {shares}."
