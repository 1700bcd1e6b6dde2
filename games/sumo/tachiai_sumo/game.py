"""Sumo and Tag Sumo behind the games' interface. They differ only in how many seats they have."""

from functools import cache

from tachiai_shared.games.interface import Game, Json, State
from tachiai_shared.games.reading import chosen_seed, read_int
from tachiai_sumo.rules.actions import read_action
from tachiai_sumo.rules.dealers import Dealer
from tachiai_sumo.rules.loading import load_state, sample_view
from tachiai_sumo.rules.narrator import seen_by
from tachiai_sumo.rules.play import set_up
from tachiai_sumo.rules.rulesets import BUILT_IN, prepared_rules, read_rules
from tachiai_sumo.rules.schemas import GAME_IDS, schemas
from tachiai_sumo.rules.state import start_game, state_at
from tachiai_sumo.rules.table import Table
from tachiai_sumo.rules.variants import VARIANTS
from tachiai_sumo.words import SumoWords


class Sumo(Game):
    checks_input = True

    def __init__(
        self, name: str, seats: int, ratings: dict[str, int], parts: dict[str, str]
    ) -> None:
        super().__init__(
            GAME_IDS[seats],
            name,
            BUILT_IN,
            tuple(VARIANTS),
            seats,
            "sumo",
            ratings=ratings,
            parts=parts,
        )

    def opponents(self, seat: object) -> list[int]:
        own = read_int(seat, "seat", 0, self.seats - 1)
        return [other for other in range(self.seats) if other % 2 != own % 2]

    def new(self, seed: object = None, ruleset: object = None) -> State:
        table = self._empty_table(seed, ruleset)
        set_up(table)
        return state_at(table)

    def start(self, seed: object = None, ruleset: object = None) -> tuple[State, list[Json]]:
        return start_game(self._empty_table(seed, ruleset))

    def load(self, state: object) -> State:
        return state_at(load_state(state, self.seats))

    def sample(self, view: object, seed: object = None) -> State:
        return state_at(sample_view(view, chosen_seed(seed), self.seats))

    def ruleset(self, ruleset: object = None) -> Json:
        return _english().described(read_rules(ruleset).to_json())

    def ruleset_reference(self, ruleset: object = None) -> str | Json:
        return read_rules(ruleset).reference()

    def prepared_ruleset(self, source: bytes) -> object:
        return prepared_rules(source)

    def read_action(self, action: object, field: str) -> Json:
        return read_action(action, field, self.seats)

    def event_for(self, event: Json, seat: object) -> Json:
        return seen_by(event, seat, self.seats)

    def schemas(self) -> dict[str, Json]:
        return schemas(self.seats)

    def _empty_table(self, seed: object, ruleset: object) -> Table:
        return Table(read_rules(ruleset), Dealer(chosen_seed(seed)), self.seats)


@cache
def _english() -> SumoWords:
    return SumoWords("en")


_PARTS = {
    "greedy": "tachiai_sumo.bots.greedy:choose",
    "steady": "tachiai_sumo.bots.steady:choose",
    "master": "tachiai_sumo.bots.master:choose",
    "evaluator": "tachiai_sumo.bots.evaluator:SumoEvaluator",
    "measure": "tachiai_sumo.measures.measure:SumoMeasure",
    "words": "tachiai_sumo.words:SumoWords",
    "terminal": "tachiai_sumo.terminal.board:SumoBoard",
    "page": "tachiai_sumo.page",
    "sheets": "tachiai_sumo.sheets.part:SHEETS",
    "printing": "tachiai_sumo.printing.document:PRINTING",
    "balance": "tachiai_sumo.edits",
    "encoding": "tachiai_sumo.encoding:SumoEncoding",
}
_TAG_PARTS = _PARTS | {
    "measure": "tachiai_sumo.measures.tag:TagSumoMeasure",
    "words": "tachiai_sumo.words:TagSumoWords",
    "terminal": "tachiai_sumo.terminal.tag:TagSumoBoard",
    "page": "tachiai_sumo.tag_page",
    "encoding": "tachiai_sumo.tag_encoding:TagSumoEncoding",
}

# The ratings come from the duels in docs/house-bots.md.
SUMO = Sumo("Sumo!", 2, {"random": 1000, "greedy": 1260, "steady": 1420, "master": 1710}, _PARTS)
TAG_SUMO = Sumo(
    "Tag Sumo", 4, {"random": 1000, "greedy": 1320, "steady": 1590, "master": 1840}, _TAG_PARTS
)
