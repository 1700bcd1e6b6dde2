# mypyc: compile
"""A game of Sumo behind the games' interface."""

from typing import final

from mypy_extensions import i64, mypyc_attr

from tachiai_shared.games.chance import Rng
from tachiai_shared.games.interface import Json, State
from tachiai_shared.games.reading import read_seat
from tachiai_sumo.rules.actions import action_of, find_listed, listed_codes
from tachiai_sumo.rules.choices import legal_codes
from tachiai_sumo.rules.dealers import QuickDealer
from tachiai_sumo.rules.narrator import SILENCE, Narrator
from tachiai_sumo.rules.play import play, set_up
from tachiai_sumo.rules.refusals import checked_code
from tachiai_sumo.rules.table import OVER, Table
from tachiai_sumo.rules.views import state_of, view_of


@final
@mypyc_attr(serializable=True)
class SumoState(State):
    __slots__ = ("codes", "table")

    def __init__(self, table: Table) -> None:
        self.table = table
        #: The legal codes, from when they are first asked for until the next action.
        self.codes: list[int] | None = None

    @property
    def to_move(self) -> int | None:
        return self.table.to_move()

    @property
    def result(self) -> Json | None:
        return self.table.result()

    def legal_actions(self) -> list[Json]:
        return [action_of(self.table, code) for code in self._codes()]

    def _codes(self) -> list[int]:
        if self.codes is None:
            self.codes = listed_codes(self.table)
        return self.codes

    def apply(self, action: object) -> list[Json]:
        code = find_listed(self.table, self._codes(), action)
        if code < 0:
            code = checked_code(self.table, action)
        self.codes = None
        narrator = _begin_narration(self.table)
        play(self.table, code)
        return _end_narration(self.table, narrator)

    def view(self, seat: object) -> Json:
        return view_of(self.table, read_seat(seat, "seat", self.table.seats))

    def to_json(self) -> Json:
        return state_of(self.table)

    def copy(self) -> "SumoState":
        table = Table(self.table.rules, self.table.dealer, self.table.seats)
        table.assign(self.table)
        return SumoState(table)

    def playout(self, rng: Rng) -> int:
        table, self.codes = self.table, None
        dealer, table.dealer = table.dealer, QuickDealer(rng)
        actions: i64 = 0
        while table.phase != OVER:
            codes = legal_codes(table)
            play(table, codes[rng.below(len(codes))])
            actions += 1
        table.dealer = dealer
        return actions


def state_at(table: Table) -> SumoState:
    """Plain Python calls this, since mypyc would skip `__init__` if it called the class itself."""
    return SumoState(table)


def start_game(table: Table) -> tuple[State, list[Json]]:
    narrator = _begin_narration(table)
    set_up(table)
    return SumoState(table), _end_narration(table, narrator)


def _begin_narration(table: Table) -> Narrator:
    narrator = Narrator(table.seats)
    table.listener = narrator
    return narrator


def _end_narration(table: Table, narrator: Narrator) -> list[Json]:
    table.listener = SILENCE
    result = table.result()
    if result is not None:
        narrator.game_over(result)
    return narrator.events
