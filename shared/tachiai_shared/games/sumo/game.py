# mypyc: compile
"""Sumo behind the games' interface."""

from tachiai_shared.games.chance import new_seed
from tachiai_shared.games.interface import Game, Json, State
from tachiai_shared.games.reading import read_seed
from tachiai_shared.games.sumo.actions import read_action
from tachiai_shared.games.sumo.card_text import described
from tachiai_shared.games.sumo.dealers import Dealer
from tachiai_shared.games.sumo.loading import load_state, sample_view
from tachiai_shared.games.sumo.narrator import seen_by
from tachiai_shared.games.sumo.play import set_up
from tachiai_shared.games.sumo.rulesets import BUILT_IN, read_rules
from tachiai_shared.games.sumo.schemas import schemas
from tachiai_shared.games.sumo.state import SumoState, start_game
from tachiai_shared.games.sumo.table import Table
from tachiai_shared.games.sumo.variants import VARIANTS


class Sumo(Game):
    def __init__(self) -> None:
        super().__init__("sumo", "Sumo!", BUILT_IN, tuple(VARIANTS))

    def new(self, seed: object = None, ruleset: object = None) -> State:
        table = _empty_table(seed, ruleset)
        set_up(table)
        return SumoState(table)

    def start(self, seed: object = None, ruleset: object = None) -> tuple[State, list[Json]]:
        return start_game(_empty_table(seed, ruleset))

    def load(self, state: object) -> State:
        return SumoState(load_state(state))

    def sample(self, view: object, seed: object = None) -> State:
        return SumoState(sample_view(view, _given_or_new(seed)))

    def ruleset(self, ruleset: object = None) -> Json:
        return described(read_rules(ruleset).to_json())

    def ruleset_reference(self, ruleset: object = None) -> str | Json:
        return read_rules(ruleset).reference()

    def read_action(self, action: object, field: str) -> Json:
        return read_action(action, field)

    def ends_decision(self, action: Json) -> bool:
        return True

    def event_for(self, event: Json, seat: int | None) -> Json:
        return seen_by(event, seat)

    def schemas(self) -> dict[str, Json]:
        return schemas()


def _empty_table(seed: object, ruleset: object) -> Table:
    return Table(read_rules(ruleset), Dealer(_given_or_new(seed)))


def _given_or_new(seed: object) -> str:
    return new_seed() if seed is None else read_seed(seed)
