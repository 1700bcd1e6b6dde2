"""The plan of a review: a record, whose decisions are weighed a few at a time."""

from collections.abc import Iterable
from functools import cached_property
from typing import Final

from tachiai_lab.review.decisions import decisions_in, spans_of
from tachiai_lab.review.seats import seat_report
from tachiai_lab.review.verdicts import weighed
from tachiai_lab.runner.game_checks import blaming
from tachiai_lab.runner.plan import FORMAT, Plan
from tachiai_lab.runner.rulesets import ruleset_name
from tachiai_lab.seats.players import Seating, house_only
from tachiai_shared.games import Game, IllegalAction, InvalidInput, Json, records
from tachiai_shared.games.referee import apply_all, read_actions
from tachiai_shared.games.registry import find_game

#: Raise it whenever a record's review changes, so that a server makes its stored ones again.
METHOD: Final = 2
#: A record with more decisions shares out the work of this many.
FULL_DECISIONS: Final = 250
CHUNK_DECISIONS: Final = 25
#: Roughly what a decision costs with a game's own evaluator, and with the generic one.
_OWN_SECONDS: Final = 0.03
_GENERIC_SECONDS: Final = 0.2


class Unverified(InvalidInput):
    """A well-formed record whose seed, actions and result do not agree."""


def verified(record: Json) -> Json:
    """The record as a server would have written it."""
    game = find_game(record.get("game"))
    if fault := records.replay(game, record, until=0).fault:
        raise Unverified("", f"The record does not verify. {fault}")
    return record | {
        "ruleset": game.ruleset_reference(record.get("ruleset")),
        "actions": read_actions(game, record["actions"]),
    }


def review_plan(record: Json) -> "ReviewPlan":
    """For a verified record. It leaves the players out, so that equal matches have equal plans."""
    played = {name: record[name] for name in ("game", "ruleset", "seed", "actions", "result")}
    if moment := record.get("from"):
        played["copied"] = moment["index"]
    return ReviewPlan({"format": FORMAT, "kind": ReviewPlan.KIND, "method": METHOD, **played})


def review(record: Json) -> Json:
    """The record's report, made in this process."""
    plan = review_plan(verified(record))
    results = (plan.play(number, house_only) for number in range(plan.chunk_count))
    return blaming(record["game"], lambda: plan.report(results))


class ReviewPlan(Plan):
    """Its progress counts decisions, where other kinds count games."""

    KIND = "review"

    @cached_property
    def _game(self) -> Game:
        return find_game(self.stored["game"])

    @cached_property
    def _spans(self) -> list[tuple[int, int]]:
        """What a taken-up match copied from another was not its players' doing."""
        spans = spans_of(self._game, self.stored["actions"])
        return [(start, stop) for start, stop in spans if start >= self.stored.get("copied", 0)]

    @property
    def _effort(self) -> float:
        shared_out = FULL_DECISIONS / max(self.total_games, FULL_DECISIONS)
        return float(self.stored.get("effort", shared_out))

    def trying(self, index: int, choice: object) -> "ReviewPlan":
        """Returns the plan for another choice at one decision, weighed just as this plan would."""
        game, before = self._game, self.stored["actions"][:index]
        if index not in dict(self._spans):
            raise InvalidInput("tried.index", "It must be the `index` of a reviewed decision.")
        actions = read_actions(game, choice, "tried.actions")
        if spans_of(game, actions) != [(0, len(actions))]:
            raise InvalidInput("tried.actions", "They must be one whole decision.")
        try:
            apply_all(game.new(self.stored["seed"], self.stored["ruleset"]), before + actions)
        except IllegalAction as refusal:
            raise InvalidInput(f"tried.actions.{refusal.index - index}", refusal.detail) from None
        tried = {"actions": before + actions, "result": None, "copied": index}
        return ReviewPlan(self.stored | tried | {"effort": self._effort})

    @property
    def progress(self) -> list[float]:
        decisions = max(self.total_games, 1)
        return [first / decisions for first in range(0, decisions, CHUNK_DECISIONS)]

    @property
    def total_games(self) -> int:
        return len(self._spans)

    @property
    def cost(self) -> float:
        seconds = _OWN_SECONDS if "evaluator" in self._game.parts else _GENERIC_SECONDS
        return seconds * min(self.total_games, FULL_DECISIONS)

    def heading(self) -> Json:
        """The fields of a report that say what was run."""
        return {name: self.stored[name] for name in ("format", "kind", "method", "game")}

    def kept(self) -> Json:
        return self.heading()

    def games_in_chunk(self, number: int) -> int:
        return len(self._spans_in(number))

    def play(self, number: int, seating: Seating, records: bool = False) -> Json:
        opening = self._game.new(self.stored["seed"], self.stored["ruleset"])
        decisions = decisions_in(opening, self.stored["actions"], self._spans_in(number))
        return {"decisions": [weighed(decision, self._effort) for decision in decisions]}

    def report(self, results: Iterable[Json]) -> Json:
        decisions = [decision for result in results for decision in result["decisions"]]
        game, result = self._game, self.stored["result"]
        return self.heading() | {
            "ruleset_name": ruleset_name(self.stored["ruleset"]),
            "result": result,
            "decisions": decisions,
            "seats": [seat_report(game, seat, decisions, result) for seat in range(game.seats)],
        }

    def _spans_in(self, number: int) -> list[tuple[int, int]]:
        return self._spans[number * CHUNK_DECISIONS : (number + 1) * CHUNK_DECISIONS]
