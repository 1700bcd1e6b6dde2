"""What a playtest measures in Face to Face."""

from typing import ClassVar

from tachiai_lab.playtest.estimates import Count
from tachiai_lab.playtest.measure import FIRST_PLAYER, SKILL, Measure, Question
from tachiai_shared.games import Json, State


class FaceToFaceMeasure(Measure):
    SEAT_SECONDS: ClassVar = {"random": 0.001, "greedy": 0.005, "steady": 0.004, "master": 0.3}
    QUESTIONS = (
        FIRST_PLAYER,
        Question("blocked_rate", 0.5),
        SKILL,
        Question("turns_per_game"),
    )

    def __init__(self, ruleset: Json, by_card: bool = True) -> None:
        super().__init__(ruleset, by_card)
        self._first = 0
        self._turns = 0
        self._helps = 0
        self._ten_backs = 0
        self._cards_left = [0, 0]

    def watch(self, events: list[Json], state: State) -> None:
        # Every action of a turn but its last is a play.
        self._turns += not events or events[0]["type"] not in ("game_started", "played")
        for event in events:
            match event["type"]:
                case "game_started":
                    self._first = event["seat"]
                case "played":
                    self._helps += event["pile"].startswith("opponent")
                    self._ten_backs += event["ten_back"]
                case "game_over":
                    players = state.view(None)["players"]
                    self._cards_left = [seat["hand_count"] + seat["deck_count"] for seat in players]

    def counts(self, result: Json) -> dict[str, Count]:
        (winner,) = result["winners"]
        return {
            "first_player_win_rate": (int(winner == self._first), 1),
            "turns_per_game": (self._turns, 1),
            "blocked_rate": (int(result["reason"] == "blocked"), 1),
            "all_cards_played_rate": (int(result["reason"] == "all_cards_played"), 1),
            "loser_cards_left": (self._cards_left[1 - winner], 1),
            "helping_turn_rate": (self._helps, self._turns),
            "ten_backs_per_game": (self._ten_backs, 1),
        }
