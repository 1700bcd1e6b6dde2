"""Sumo in a terminal: the ring, the score, and each card with its effect in words."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from tachiai import Json
from tachiai_cli.terminal.board import Board, Cast, Draft
from tachiai_cli.terminal.sumo_cards import cards_of, labels
from tachiai_cli.terminal.sumo_input import held, read_action
from tachiai_cli.terminal.sumo_story import tell_event
from tachiai_cli.terminal.text import counted

_STEP = 10
_NAME = 8
_BAR = 10


class SumoBoard(Board):
    help = """\
Push your opponent out of the ring to win a bout, and with it reputation. When
a bout ends, whoever leads with the target reputation wins the game.
You take turns to attack. A move of the same colour or name parries, and so does
a wild one; only a wild move parries a wild attack. An attack that gets
through pushes, and has its effect: two steps from the centre is out. When both
hands run out, the bout is drawn. A stratagem waits face down until you play it.

  2               play the card with that number; ▸ marks those that you can
  red oshi        or by its name; enough of it will do (re osh)
  p               pass: take the hit, or do not interrupt
  d               offer a draw, when you hold one move
  1 3             in an exchange, swap those cards; k keeps them all"""

    def __init__(self, ruleset: Json, cast: Cast) -> None:
        super().__init__(ruleset, cast)
        self._cards = cards_of(ruleset)

    def show(self, draft: Draft) -> RenderableType:
        view = draft.view
        table = Group(*self._scores(view), Text(), *self._ring(view), *self._in_force(view))
        return Group(
            Panel(table, title=Text(f"Bout {view['bout']}"), title_align="left", width=76),
            self._hand(draft),
            self._question(draft),
        )

    def read(self, line: str, draft: Draft) -> None:
        draft.add(read_action(line, draft, self._cards, self._question(draft).plain))

    def tell(self, event: Json) -> Text | None:
        return tell_event(event, self.cast, self._cards)

    def _scores(self, view: Json) -> Iterator[Text]:
        target, seats = self.ruleset["target"], (view["seat"], 1 - view["seat"])
        width = max(len(self.cast.who(seat)) for seat in seats)
        for seat in seats:
            player = view["players"][seat]
            filled = min(_BAR, player["reputation"] * _BAR // target)
            line = Text.assemble(
                f"{self.cast.who(seat):<{width}}  ",
                ("█" * filled, "yellow"),
                ("░" * (_BAR - filled), "dim"),
                f" {player['reputation']}/{target} reputation",
            )
            if seat != view["seat"]:
                line.append(f"; holds {counted(player['hand_count'], 'move')}")
                if player["stratagem_count"]:
                    line.append(f", {counted(player['stratagem_count'], 'stratagem')}")
            yield line

    def _ring(self, view: Json) -> Iterator[Text]:
        """The reader always stands on the left."""
        ahead, opponent = _ahead(view), self.cast.who(1 - view["seat"])
        left, right = " You ►", f"◄ {opponent[:_NAME]} "
        before, after = (2 + ahead) * _STEP - len(left) + 1, (2 - ahead) * _STEP - len(right) + 1
        pair = (left + right, "bold reverse")
        yield Text.assemble("out ┃", "·" * before, pair, "·" * after, "┃ out")
        if ahead:
            who = f"{opponent} is" if ahead > 0 else "You are"
            yield Text(f"{who} on the edge: one more push is out.", "green" if ahead > 0 else "red")
        else:
            yield Text("At the centre: a push of 2 is out.")

    def _in_force(self, view: Json) -> Iterator[Text]:
        for id in view["judges"]:
            yield Text.assemble("Judge ", self._cards[id].label, f": {self._cards[id].text}")
        for seat, player in enumerate(view["players"]):
            if player["revealed"]:
                seen = labels(self._cards, player["revealed"])
                yield Text.assemble(f"Shown from {self.cast.whose(seat)} hand: ", seen)

    def _hand(self, draft: Draft) -> Table:
        playable = {
            id for action in draft.legal_actions for id in action.get("cards", [action.get("card")])
        }
        hand = Table.grid(padding=(0, 2))
        for number, id in enumerate(held(draft.view), 1):
            card = self._cards[id]
            hand.add_row(
                Text(f"{'▸' if id in playable else ' '}{number:>2}"),
                card.label,
                Text(f"push {card.impetus}" if card.impetus else "stratagem"),
                Text(card.effect),
                style=None if id in playable else "dim",
            )
        return hand

    def _question(self, draft: Draft) -> Text:
        view = draft.view
        types = {action["type"] for action in draft.legal_actions}
        opponent = self.cast.who(1 - view["seat"])
        passing = "Press Enter to" if types == {"pass"} else "Type a number, or p to"
        match view["phase"]:
            case "parry":
                attack = self._cards[view["attack"]]
                danger = " It would push you out!" if attack.impetus >= 2 + _ahead(view) else ""
                return Text.assemble(
                    "Coming at you: ",
                    attack.label,
                    f". {attack.text}",
                    (danger, "bold red"),
                    "\nYou can parry. " if "parry" in types else "\nNothing parries it. ",
                    f"{passing} take the hit.",
                )
            case "interrupt":
                return Text(f"{opponent} is about to attack. A stratagem first? {passing} wait.")
            case "draw_offer":
                return Text(f"{opponent} offers to draw the bout. Accept? (y/n)")
            case "exchange":
                most = counted(view["exchange_limit"], "move")
                return Text(f"Swap up to {most}: type their numbers, or k to keep them all.")
        if "pass" in types:
            return Text(f"You have no move to attack with. {passing} pass.")
        offer = ", or d to offer a draw" if "offer_draw" in types else ""
        return Text(f"Your attack. Type a number{offer}.")


def _ahead(view: Json) -> int:
    """1 with the opponent on the edge, -1 on the edge oneself."""
    return int(view["ring"] if view["seat"] == 0 else -view["ring"])
