"""A match told in words: its events and its result."""

import codecs
import sys
from io import TextIOWrapper

from rich.console import Console
from rich.text import Text

from tachiai import Game, Json
from tachiai_shared.games.referee import sides
from tachiai_terminal.board import Board, Cast
from tachiai_terminal.plain_board import PlainBoard
from tachiai_terminal.text import counted, plain, spaced

#: These are for a review's chart. Each board adds its own.
_stand_ins = {"█": "#", "·": "."}

#: The reasons for a result that come from outside any game's rules.
_REASONS = {
    "resigned": "{loser} resigned",
    "timeout": "{loser} ran out of time",
    "forfeit": "{loser} forfeited",
}

_FAULTS = {
    "raised": "raised an error",
    "overran": "took too long",
    "exited": "stopped running",
    "illegal_action": "gave an illegal answer",
}


def new_console() -> Console:
    if isinstance(sys.stdout, TextIOWrapper):
        codecs.register_error("tachiai", _stand_in)
        sys.stdout.reconfigure(errors="tachiai")
    return Console(markup=False, emoji=False, highlight=False)


def _stand_in(fault: UnicodeError) -> tuple[str, int]:
    """Returns what a terminal shows for characters that its encoding lacks."""
    assert isinstance(fault, UnicodeEncodeError)
    lacking = fault.object[fault.start : fault.end]
    return "".join(_stand_ins.get(character, "?") for character in lacking), fault.end


def board_for(game: Game, ruleset: object, players: list[object], own: int | None) -> Board:
    names = tuple(_name(players, seat) for seat in range(game.seats))
    others = [name for seat, name in enumerate(names) if seat != own]
    numbered = "{} ({})" if own is None else "{} {}"  # A board has room for a short name only.
    names = tuple(
        numbered.format(name, seat) if others.count(name) > 1 else name
        for seat, name in enumerate(names)
    )
    kind: type[Board] = game.part("terminal") or PlainBoard
    _stand_ins.update(kind.stand_ins)
    return kind(game.ruleset(ruleset), Cast(names, own, sides(game)))


def introduce(console: Console, board: Board, heading: str) -> None:
    console.print(plain(heading), style="bold")
    if legend := board.legend():
        console.print(legend)


def tell(console: Console, board: Board, events: list[Json]) -> None:
    for event in events:
        if (line := board.tell(event)) is not None:
            console.print(line, soft_wrap=True)


def result_line(board: Board, ending: Json) -> Text:
    """Returns how a match or a record ended. Only a match has `left_by` and `abort_reason`."""
    cast, result = board.cast, ending["result"]
    if result is None and (missing := ending.get("left_by")) is not None:
        who = "you" if missing == cast.own else cast.who(missing)
        return Text(f"A walkover: {who} did not come in time.", "bold")
    if result is None or result["reason"] == "aborted":
        why = ": the game failed" if ending.get("abort_reason") == "game_failed" else ""
        return Text(f"The match was aborted{why}.", "bold")
    if not (winners := result["winners"]):
        return Text(f"Nobody wins ({spaced(result['reason'])}).", "bold")
    losers = [seat for seat in range(len(cast.names)) if seat not in winners]
    left_by = ending.get("left_by")
    names = ["you" if it == cast.own else cast.who(it) for it in losers if left_by in (None, it)]
    known = (_REASONS | board.reasons).get(result["reason"])
    why = known.format(loser=" or ".join(names)) if known else spaced(result["reason"])
    style = "bold green" if cast.own in winners else "bold"
    return Text(f"{cast.all_do(winners, 'win')}: {why}.", style)


def _name(players: list[object], seat: int) -> str:
    player = players[seat] if seat < len(players) else None
    name = player.get("name") if isinstance(player, dict) else player
    return name[:60] if isinstance(name, str) and name else f"Seat {seat}"


def tell_fault(console: Console, board: Board, fault: Json) -> None:
    """Says how a record's bot failed. A server's record has only the fault's kind."""
    failed = _FAULTS.get(str(fault["kind"]), "failed")
    console.print(plain(f"{board.cast.who(fault['seat'])} {failed}."), style="red", soft_wrap=True)
    for text in filter(None, (fault.get("detail"), fault.get("traceback"))):
        for line in str(text).splitlines():
            console.print(plain(line), soft_wrap=True)


def tell_origin(console: Console, record: Json) -> None:
    if moment := record.get("from"):
        kept = counted(moment["index"], "action")
        said = f"It was taken up from {plain(moment['match'])} after {kept} by that match's players"
        console.print(f"{said}, so it counts in nobody's results.", style="bold", soft_wrap=True)
