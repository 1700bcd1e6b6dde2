"""Face to Face in a terminal. A pile's direction shows by arrow, word, frame and colour."""

import re
from dataclasses import dataclass
from typing import ClassVar

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from tachiai import Json
from tachiai_face_to_face.rules.cards import HIGHEST, LOWEST
from tachiai_terminal.board import Board, Draft, NotUnderstood
from tachiai_terminal.text import counted


@dataclass(frozen=True)
class _Direction:
    word: str
    arrow: str
    style: str
    frame: box.Box


_DIRECTIONS = {
    "up": _Direction("rising", "▲", "bold cyan", box.DOUBLE),
    "down": _Direction("falling", "▼", "bold yellow", box.ROUNDED),
}
_TYPED = {"own_up": "u", "own_down": "d", "opponent_up": "ou", "opponent_down": "od"}
_PILE_WORDS = {
    **dict.fromkeys(("u", "up", "rising", "ascending", "▲"), "up"),
    **dict.fromkeys(("d", "down", "falling", "descending", "▼"), "down"),
}
_THEIRS = ("o", "opp", "opponent", "opponents", "their")
_FILLER = ("play", "on", "to", "my", "own", "the", "pile", "and", "then", "turn", "s")
_END = ("e", "end", "done", "ok")
_HAND = 6


class FaceToFaceBoard(Board):
    reasons: ClassVar = {
        "all_cards_played": "every card was played",
        "blocked": "{loser} could not play two cards",
    }
    stand_ins: ClassVar = {"▲": "^", "▼": "v", "★": "*"}
    help = """\
Get rid of all your cards. If you cannot play two cards in a turn, you lose.
  ▲ Your rising pile takes a higher card, or one exactly 10 lower (marked ★).
  ▼ Your falling pile takes a lower card, or one exactly 10 higher.
After a turn you draw two. Once a turn you may help your opponent, with a lower
card on their rising pile or a higher one on their falling pile: then you draw
up to six.

  12 u            12 on your rising pile (or: 12 up)
  50 d            50 on your falling pile (or: 50 down)
  12 ou, 50 od    on the opponent's rising or falling pile
  12              on the only pile that takes it
  end             end the turn (or: e)
  3 5 u 58 d e    all in one line
  undo            take back the last card of this turn"""

    def show(self, draft: Draft) -> RenderableType:
        view, seat = draft.view, draft.view["seat"]
        own, other = view["players"][seat], view["players"][1 - seat]
        piles = Table.grid(padding=(0, 1))
        for player, owner in ((other, "opponent"), (own, "own")):
            piles.add_row(*(self._pile(player, owner, way, draft) for way in _DIRECTIONS))
        opponent = f"{self.cast.who(1 - seat)} holds {counted(other['hand_count'], 'card')}"
        hand = Text("Your hand: ")
        for card in own["hand"]:
            hand.append(f" {card} ", "bold reverse").append(" ")
        return Group(
            Text(f"{opponent}. Decks: theirs {other['deck_count']}, yours {own['deck_count']}."),
            piles,
            hand,
            Text(_advice(draft), "dim"),
        )

    def _pile(self, player: Json, owner: str, way: str, draft: Draft) -> Panel:
        direction, pile, top = _DIRECTIONS[way], f"{owner}_{way}", player[way]
        fits = [action["card"] for action in draft.legal_actions if action.get("pile") == pile]
        ten_back = None if owner == "opponent" else top - 10 if way == "up" else top + 10
        takes = Text("takes" if fits else "takes none of yours", "not bold")
        for card in fits:
            takes.append(f" {card}")
            if card == ten_back:
                takes.append("★", "bold green")
        arrows = direction.arrow * 3
        whose = "YOUR" if owner == "own" else "their"
        return Panel(
            Group(Text(f"{arrows}  {top}  {arrows}", direction.style, justify="center"), takes),
            direction.frame,
            title=Text(f"{whose} {direction.word.upper()} pile"),
            subtitle=Text(f"type: CARD {_TYPED[pile]}"),
            border_style=direction.style if owner == "own" else f"{direction.style} not bold dim",
            width=30,
        )

    def read(self, line: str, draft: Draft) -> None:
        words = [
            w for w in re.findall(r"[0-9]{1,9}|[^\W\d_]+|[▲▼]", line.lower()) if w not in _FILLER
        ]
        if not words:
            raise NotUnderstood(_advice(draft))
        ends = words[-1] in _END
        for card, pile in _plays(words[:-1] if ends else words):
            try:
                draft.add({"type": "play", "card": card, "pile": pile or _only_pile(card, draft)})
            except NotUnderstood as refusal:
                # One word for each pile, the one on the board.
                detail = str(refusal).replace("ascending", "rising")
                raise NotUnderstood(detail.replace("descending", "falling")) from None
        if ends:
            draft.add({"type": "end_turn"})

    def describe(self, actions: list[Json]) -> str:
        plays = [(it["card"], *it["pile"].split("_")) for it in actions if it["type"] == "play"]
        whose = {"own": "the", "opponent": "the opponent's"}
        return ", ".join(
            f"{card} on {whose[owner]} {_DIRECTIONS[way].word} pile" for card, owner, way in plays
        )

    def tell(self, event: Json) -> Text | None:
        cast, seat = self.cast, event["seat"]
        match event["type"]:
            case "game_started":
                return Text(f"{cast.does(seat, 'move')} first.")
            case "played":
                owner, way = event["pile"].split("_")
                direction = _DIRECTIONS[way]
                whose = cast.whose(seat if owner == "own" else 1 - seat)
                if owner == "own" and seat != cast.own:
                    whose = "their own"
                return Text.assemble(
                    f"{cast.does(seat, 'play')} {event['card']} on {whose} ",
                    (f"{direction.arrow} {direction.word}", direction.style),
                    " pile",
                    ": ten back!" if event["ten_back"] else "." if owner == "own" else ": a help.",
                )
            case "drew" if event["count"]:
                cards = ", ".join(map(str, sorted(event["cards"] or []))) or counted(
                    event["count"], "card"
                )
                return Text(f"{cast.does(seat, 'draw')} {cards}.", "dim")
        return None


def _plays(words: list[str]) -> list[tuple[int, str | None]]:
    """Each card with its pile, which follows its cards unless the line starts with a pile."""
    items = _cards_and_piles(words)
    pile_first = bool(items) and isinstance(items[0], str)
    plays: list[tuple[int, str | None]] = []
    pile, used = None, True
    for item in items if pile_first else reversed(items):
        if isinstance(item, int):
            plays.append((item, pile))
        elif not used:
            break
        else:
            pile = item
        used = isinstance(item, int)
    if not used:
        raise NotUnderstood("Give each pile its card, as in: 12 u 50 d")
    return plays if pile_first else plays[::-1]


def _cards_and_piles(words: list[str]) -> list[int | str]:
    items: list[int | str] = []
    for before, word in zip(["", *words], [*words, ""], strict=True):
        if word in _PILE_WORDS:
            items.append(f"{'opponent' if before in _THEIRS else 'own'}_{_PILE_WORDS[word]}")
        elif before in _THEIRS:
            raise NotUnderstood("Say which of the opponent's piles: ou is rising, od is falling.")
        elif word in ("ou", "od"):
            items.append(f"opponent_{_PILE_WORDS[word[1]]}")
        elif word.isdecimal():
            if not LOWEST <= int(word) <= HIGHEST:
                raise NotUnderstood(
                    f"There is no card {word}: they run from {LOWEST} to {HIGHEST}."
                )
            items.append(int(word))
        elif word and word not in _THEIRS:
            raise NotUnderstood(f'"{word}" is no card or pile. Type plays like 12 u, or type help.')
    return items


def _only_pile(card: int, draft: Draft) -> str:
    """Where no pile takes the card, any will do: the rules then say why."""
    piles: list[str] = [play["pile"] for play in draft.legal_actions if play.get("card") == card]
    if len(piles) > 1:
        ways = " or ".join(f"{card} {_TYPED[pile]}" for pile in piles)
        raise NotUnderstood(f"{card} fits more than one pile. Type {ways}.")
    if not piles and card in draft.view["players"][draft.view["seat"]]["hand"]:
        raise NotUnderstood(f"No pile takes {card} now. Name one, as in {card} u, to hear why.")
    return piles[0] if piles else "own_up"


def _advice(draft: Draft) -> str:
    view = draft.view
    if {"type": "end_turn"} not in draft.legal_actions:
        play = draft.legal_actions[0]
        due = "one more card" if view["turn"]["played"] else "two cards or more"
        undo = " Or undo." if draft.actions else ""
        return f"Play {due}, for example: {play['card']} {_TYPED[play['pile']]}.{undo}"
    own = view["players"][view["seat"]]
    draws = min(own["deck_count"], _HAND - own["hand_count"] if view["turn"]["helped"] else 2)
    more = ", play on" if len(draft.legal_actions) > 1 else ""
    return f"Type end to finish and draw {draws}{more}, or undo."
