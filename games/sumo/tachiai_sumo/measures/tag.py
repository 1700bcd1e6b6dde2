"""What a playtest measures in Tag Sumo: all that it does in Sumo, and how the seats take part."""

from typing import ClassVar

from tachiai_lab.playtest.estimates import Count
from tachiai_lab.playtest.measure import Question
from tachiai_shared.games import Json, State
from tachiai_sumo.measures.measure import SumoMeasure


class TagSumoMeasure(SumoMeasure):
    SEATS = 4
    MINUTES = None
    SEAT_SECONDS: ClassVar = {"random": 0.001, "greedy": 0.001, "steady": 0.005, "master": 0.16}
    QUESTIONS = (*SumoMeasure.QUESTIONS, Question("seats_per_bout"))
    METRICS = (*SumoMeasure.METRICS, "seats_per_bout", "tags_per_bout", "opener_decision_rate")

    def __init__(self, ruleset: Json, by_card: bool = True) -> None:
        super().__init__(ruleset, by_card)
        #: The bout and the seat of each decision that has been asked for.
        self._asked: list[tuple[int, int]] = []
        self._tags = 0

    def watch(self, events: list[Json], state: State) -> None:
        super().watch(events, state)
        self._tags += sum(event["type"] == "tagged" for event in events)
        if state.to_move is not None:
            self._asked.append((len(self._bouts), state.to_move))

    def counts(self, result: Json) -> dict[str, Count]:
        bouts, asked = len(self._bouts), self._asked
        return super().counts(result) | {
            "seats_per_bout": (len(set(asked)), bouts),
            "tags_per_bout": (self._tags, bouts),
            "opener_decision_rate": (sum(seat < 2 for _, seat in asked), len(asked)),
        }
