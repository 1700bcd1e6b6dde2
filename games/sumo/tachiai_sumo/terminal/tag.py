"""Tag Sumo in a terminal: Sumo's board, with who is in the ring and who can still tag."""

from collections.abc import Iterator

from rich.text import Text

from tachiai import Json
from tachiai_sumo.terminal.board import SumoBoard
from tachiai_terminal.text import counted


class TagSumoBoard(SumoBoard):
    game = "sumo-tag"
    commands = f"{SumoBoard.commands}\n  t               tag your partner in, once a bout"

    def tell(self, event: Json) -> Text | None:
        line = super().tell(event)
        if line and event["type"] == "bout_started":
            first, second = (0, 1) if event["bout"] % 2 else (2, 3)
            line.append(f"\nIn the ring: {self.cast.all_of((first, second))}.", "not bold")
        return line

    def _opponent(self, view: Json) -> int:
        return int(view["in_ring"][1 - view["seat"] % 2])

    def _holdings(self, view: Json, seat: int) -> str:
        """A line of its own, for the seat in the ring and its partner."""
        (partner,) = set(self.cast.side_of(seat)) - {seat}
        return f"\n  {'; '.join(self._places(view, seat, partner))}"

    def _places(self, view: Json, seat: int, partner: int) -> Iterator[str]:
        players = view["players"]
        for place, who in (("ring", seat), ("corner", partner)):
            yield f"{place}: {self.cast.who(who)}, {counted(players[who]['hand_count'], 'move')}"
        if seat != view["seat"] and (laid := players[seat]["stratagem_count"]):
            yield counted(laid, "stratagem")
        if view["tagged"][seat % 2]:
            yield "tag used"
        else:
            yield "can tag" if players[partner]["hand_count"] else "cannot tag"
