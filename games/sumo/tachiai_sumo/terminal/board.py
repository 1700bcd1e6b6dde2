"""Sumo in a terminal: the ring, the score, and each card with its effect in words."""

from collections.abc import Iterator
from textwrap import fill
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from tachiai import Json
from tachiai_shared.words import words_for
from tachiai_sumo.rules.foresight import push_of
from tachiai_sumo.rules.rulesets import read_rules
from tachiai_sumo.terminal.cards import cards_of, labels
from tachiai_sumo.terminal.input import held, read_action
from tachiai_sumo.terminal.story import tell_event
from tachiai_terminal.board import Board, Cast, Draft
from tachiai_terminal.text import counted, plain

_STEP = 10
_NAME = 8
_BAR = 10
_WIDTH = 76

_COMMANDS = """\
  2               play the card with that number; ▸ marks those that you can
  red oshi        or by its name; enough of it will do (re osh)
  p               pass: take the hit, or do not interrupt
  d               offer a draw, when the rules let you
  1 3             in an exchange, swap those cards; k keeps them all"""
_ACTIONS = {
    "attack": "attack with {card}",
    "parry": "parry with {card}",
    "stratagem": "play {card}",
    "exchange": "exchange {cards}",
    "offer_draw": "offer a draw",
    "accept_draw": "accept the draw",
    "decline_draw": "decline the draw",
}


class SumoBoard(Board):
    game = "sumo"
    commands = _COMMANDS
    reasons: ClassVar = {
        "reputation": "the target of reputation was reached",
        "bout_limit": "the last bout was fought",
    }
    stand_ins: ClassVar = dict(zip("▸►◄█░┃·─", ">><#.|.-", strict=True))

    def __init__(self, ruleset: Json, cast: Cast) -> None:
        super().__init__(ruleset, cast)
        self._cards = cards_of(ruleset)
        self._rules = read_rules(ruleset)
        self.help = f"{_rules_in_words(self.game, ruleset)}\n\n{self.commands}"

    def show(self, draft: Draft) -> RenderableType:
        view = draft.view
        table = Group(*self._scores(view), Text(), *self._ring(view), *self._in_force(view))
        return Group(
            Panel(table, title=Text(f"Bout {view['bout']}"), title_align="left", width=_WIDTH),
            self._hand(draft),
            self._question(draft),
        )

    def read(self, line: str, draft: Draft) -> None:
        draft.add(read_action(line, draft, self._cards, self._question(draft).plain))

    def tell(self, event: Json) -> Text | None:
        return tell_event(event, self.cast, self._cards)

    def describe(self, actions: list[Json]) -> str:
        (action,) = actions
        words = _ACTIONS.get(action["type"]) or str(action["type"])
        cards = " and ".join(action.get("cards", [])) or "nothing"
        return words.format(card=action.get("card"), cards=cards)

    def _scores(self, view: Json) -> Iterator[Text]:
        target, seats = self.ruleset["target"], (view["seat"], self._opponent(view))
        sides = {seat: self.cast.all_of(self.cast.side_of(seat)) for seat in seats}
        width = max(map(len, sides.values()))
        for seat, side in sides.items():
            player = view["players"][seat]
            filled = min(_BAR, player["reputation"] * _BAR // target)
            line = Text.assemble(
                f"{side:<{width}}  ",
                ("█" * filled, "yellow"),
                ("░" * (_BAR - filled), "dim"),
                f" {player['reputation']}/{target} reputation",
            )
            yield line.append(self._holdings(view, seat))

    def _opponent(self, view: Json) -> int:
        """The seat that the reader faces in the ring."""
        return int(1 - view["seat"])

    def _holdings(self, view: Json, seat: int) -> str:
        """What follows a side's reputation."""
        if seat == view["seat"]:
            return ""
        moves, laid = (view["players"][seat][it] for it in ("hand_count", "stratagem_count"))
        stratagems = f", {counted(laid, 'stratagem')}" if laid else ""
        return f"; holds {counted(moves, 'move')}{stratagems}"

    def _ring(self, view: Json) -> Iterator[Text]:
        """The reader always stands on the left."""
        ahead, opponent = _ahead(view), self.cast.who(self._opponent(view))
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

    def _puts_out(self, view: Json) -> bool:
        attack = self._rules.by_id[view["attack"]]
        return push_of(attack, view, view["initiative"]) >= 2 + _ahead(view)

    def _question(self, draft: Draft) -> Text:
        view = draft.view
        types = {action["type"] for action in draft.legal_actions}
        opponent = self.cast.who(self._opponent(view))
        passing = "Press Enter to" if types == {"pass"} else "Type p to"
        if types & {"parry", "stratagem"}:
            passing = "Type a number, or p to"
        tag = " Or type t to tag your partner in." if "tag" in types else ""
        match view["phase"]:
            case "parry":
                attack = self._cards[view["attack"]]
                danger = " It would push you out!" if self._puts_out(view) else ""
                return Text.assemble(
                    "Coming at you: ",
                    attack.label,
                    f". {attack.text}",
                    (danger, "bold red"),
                    "\nYou can parry. " if "parry" in types else "\nNothing parries it. ",
                    f"{passing} take the hit.{tag}",
                )
            case "interrupt":
                return Text(f"{opponent} is about to attack. A stratagem first? {passing} wait.")
            case "draw_offer":
                return Text(f"{opponent} offers to draw the bout. Accept? (y/n)")
            case "exchange":
                most = counted(view["exchange_limit"], "move")
                return Text(f"Swap up to {most}: type their numbers, or k to keep them all.")
        offer = ", or d to offer a draw" if "offer_draw" in types else ""
        if "pass" in types:
            return Text(f"You have no move to attack with. {passing} pass{offer}.")
        if types == {"tag"}:
            return Text("You have no move to attack with. Press Enter to tag your partner in.")
        return Text(f"Your attack. Type a number{offer}.{tag}")


def _rules_in_words(game: str, ruleset: Json) -> str:
    words, name = words_for(game), ruleset["name"]
    paragraphs = [f"{heading}: {text}" for heading, text in words.rules(ruleset)]
    if name != "standard":
        title = f"The rules are {plain(words.ruleset_title(name))}."
        paragraphs.insert(0, " ".join([title, *words.ruleset_about(name)]))
    return "\n".join(fill(text, _WIDTH, subsequent_indent="  ") for text in paragraphs)


def _ahead(view: Json) -> int:
    """1 with the opponent on the edge, -1 on the edge oneself."""
    return int(view["ring"] if view["seat"] % 2 == 0 else -view["ring"])
