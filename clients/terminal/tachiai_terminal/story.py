"""A match told in words: its events and its result."""

import codecs
import sys
from io import TextIOWrapper

from rich.console import Console
from rich.text import Text

from tachiai import Game, Json
from tachiai_terminal.board import Board, Cast
from tachiai_terminal.text import counted, plain

_STAND_INS = dict(zip("▲▼★▸►◄█░┃·─", "^v*>><#.|.-", strict=True))

_REASONS = {
    "all_cards_played": "every card was played",
    "blocked": "{loser} could not play two cards",
    "reputation": "the target of reputation was reached",
    "bout_limit": "the last bout was fought",
    "resigned": "{loser} resigned",
    "timeout": "{loser} ran out of time",
    "forfeit": "{loser} forfeited",
}


def new_console() -> Console:
    if isinstance(sys.stdout, TextIOWrapper):
        codecs.register_error("tachiai", _stand_ins)
        sys.stdout.reconfigure(errors="tachiai")
    return Console(markup=False, emoji=False, highlight=False)


def _stand_ins(fault: UnicodeError) -> tuple[str, int]:
    """What a terminal shows for characters that its encoding lacks."""
    assert isinstance(fault, UnicodeEncodeError)
    lacking = fault.object[fault.start : fault.end]
    return "".join(_STAND_INS.get(character, "?") for character in lacking), fault.end


def board_for(game: Game, ruleset: object, players: list[object], own: int | None) -> Board:
    names = tuple(_name(players, seat) for seat in range(game.seats))
    others = [name for seat, name in enumerate(names) if seat != own]
    numbered = "{} ({})" if own is None else "{} {}"  # The ring has room for a short name only.
    names = tuple(
        numbered.format(name, seat) if others.count(name) > 1 else name
        for seat, name in enumerate(names)
    )
    sides = sorted({tuple(game.opponents(seat)) for seat in range(game.seats)})
    kind: type[Board] = game.part("terminal")
    return kind(game.ruleset(ruleset), Cast(names, own, tuple(sides)))


def tell(console: Console, board: Board, events: list[Json]) -> None:
    for event in events:
        if (line := board.tell(event)) is not None:
            console.print(line, soft_wrap=True)


def result_line(cast: Cast, result: Json | None, left_by: int | None = None) -> Text:
    """`left_by` is the seat that resigned or ran out of time, where that is known."""
    if result is None or result["reason"] == "aborted":
        return Text("The match was aborted.", "bold")
    why = _REASONS.get(result["reason"])
    if not (winners := result["winners"]):
        return Text(f"Nobody wins ({plain(result['reason']).replace('_', ' ')}).", "bold")
    losers = [seat for seat in range(len(cast.names)) if seat not in winners]
    names = ["you" if it == cast.own else cast.who(it) for it in losers if left_by in (None, it)]
    why = why.format(loser=" or ".join(names)) if why else plain(result["reason"])
    style = "bold green" if cast.own in winners else "bold"
    return Text(f"{cast.side_does(winners[0], 'win')}: {why}.", style)


def _name(players: list[object], seat: int) -> str:
    player = players[seat] if seat < len(players) else None
    name = player.get("name") if isinstance(player, dict) else player
    return name[:60] if isinstance(name, str) and name else f"Seat {seat}"


def tell_origin(console: Console, record: Json) -> None:
    if moment := record.get("from"):
        kept = counted(moment["index"], "action")
        said = f"It was taken up from {plain(moment['match'])} after {kept} by that match's players"
        console.print(f"{said}, so it counts in nobody's results.", style="bold", soft_wrap=True)
