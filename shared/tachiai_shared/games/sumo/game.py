# mypyc: compile
"""Sumo and Tag Sumo behind the games' interface. They differ only in how many seats they have."""

from tachiai_shared.games.interface import Game, Json, State
from tachiai_shared.games.reading import chosen_seed, read_int
from tachiai_shared.games.sumo.actions import read_action
from tachiai_shared.games.sumo.dealers import Dealer
from tachiai_shared.games.sumo.loading import load_state, sample_view
from tachiai_shared.games.sumo.narrator import seen_by
from tachiai_shared.games.sumo.play import set_up
from tachiai_shared.games.sumo.rulesets import BUILT_IN, read_rules
from tachiai_shared.games.sumo.schemas import GAME_IDS, schemas
from tachiai_shared.games.sumo.state import SumoState, start_game
from tachiai_shared.games.sumo.table import Table
from tachiai_shared.games.sumo.variants import VARIANTS
from tachiai_shared.words import words_for


class Sumo(Game):
    def __init__(self, name: str = "Sumo!", seats: int = 2) -> None:
        super().__init__(GAME_IDS[seats], name, BUILT_IN, tuple(VARIANTS), seats, "sumo")

    def opponents(self, seat: object) -> list[int]:
        own = read_int(seat, "seat", 0, self.seats - 1)
        return [other for other in range(self.seats) if other % 2 != own % 2]

    def new(self, seed: object = None, ruleset: object = None) -> State:
        table = self._empty_table(seed, ruleset)
        set_up(table)
        return SumoState(table)

    def start(self, seed: object = None, ruleset: object = None) -> tuple[State, list[Json]]:
        return start_game(self._empty_table(seed, ruleset))

    def load(self, state: object) -> State:
        return SumoState(load_state(state, self.seats))

    def sample(self, view: object, seed: object = None) -> State:
        return SumoState(sample_view(view, chosen_seed(seed), self.seats))

    def ruleset(self, ruleset: object = None) -> Json:
        return words_for(self.base).described(read_rules(ruleset).to_json())

    def ruleset_reference(self, ruleset: object = None) -> str | Json:
        return read_rules(ruleset).reference()

    def read_action(self, action: object, field: str) -> Json:
        return read_action(action, field, self.seats)

    def ends_decision(self, action: Json) -> bool:
        return True

    def event_for(self, event: Json, seat: object) -> Json:
        return seen_by(event, seat, self.seats)

    def schemas(self) -> dict[str, Json]:
        return schemas(self.seats)

    def _empty_table(self, seed: object, ruleset: object) -> Table:
        return Table(read_rules(ruleset), Dealer(chosen_seed(seed)), self.seats)


class TagSumo(Sumo):
    def __init__(self) -> None:
        super().__init__("Tag Sumo", 4)
