"""A match told in words: its events and its result."""

import codecs
import sys
from io import TextIOWrapper

from rich.console import Console
from rich.text import Text

from tachiai import Game, Json
from tachiai_cli.terminal.board import Board, Cast
from tachiai_cli.terminal.face_to_face import FaceToFaceBoard
from tachiai_cli.terminal.sumo import SumoBoard
from tachiai_cli.terminal.text import plain

_BOARDS: dict[str, type[Board]] = {"face-to-face": FaceToFaceBoard, "sumo": SumoBoard}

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
    first, second = (_name(players, seat) for seat in (0, 1))
    names = (
        (f"{first} (0)", f"{second} (1)") if first == second and own is None else (first, second)
    )
    return _BOARDS[game.id](game.ruleset(ruleset), Cast(names, own))


def tell(console: Console, board: Board, events: list[Json]) -> None:
    for event in events:
        if (line := board.tell(event)) is not None:
            console.print(line, soft_wrap=True)


def result_line(cast: Cast, result: Json | None) -> Text:
    if result is None or result["reason"] == "aborted":
        return Text("The match was aborted.", "bold")
    why = _REASONS.get(result["reason"])
    if len(result["winners"]) != 1:
        return Text(f"Nobody wins ({plain(result['reason']).replace('_', ' ')}).", "bold")
    (winner,) = result["winners"]
    loser = "you" if 1 - winner == cast.own else cast.who(1 - winner)
    why = why.format(loser=loser) if why else plain(result["reason"])
    return Text(
        f"{cast.does(winner, 'win')}: {why}.", "bold green" if winner == cast.own else "bold"
    )


def _name(players: list[object], seat: int) -> str:
    player = players[seat] if seat < len(players) else None
    name = player.get("name") if isinstance(player, dict) else player
    return name[:60] if isinstance(name, str) and name else f"Seat {seat}"
