"""Plays a real match again from its record, under the measure that watches the bots' games."""

from collections import defaultdict
from typing import NamedTuple

from tachiai_lab.playtest.estimates import Count
from tachiai_lab.playtest.measures import measure_of
from tachiai_lab.playtest.records import MOST_FUN
from tachiai_lab.seats.game_loop import OfflineGame
from tachiai_shared.games import Game, Json

_MS_A_MINUTE = 60_000


class Decision(NamedTuple):
    """One decision of a person's."""

    seat: int
    #: None where it was not timed.
    ms: int | None
    #: What was being decided, or None if there was no choice.
    moment: str | None
    held: list[str]
    played: str | None


class RealMatch:
    """Raises `IllegalAction` if the rules no longer allow the record's actions."""

    def __init__(self, game: Game, ruleset: Json, record: Json) -> None:
        self._record, self._players = record, record["players"]
        self._measure = measure_of(game.id)(ruleset)
        self._played = played = OfflineGame(game, ruleset, record["seed"], self._measure.watch)
        self._decisions: list[Decision] = []
        #: The time of every decision of a person's, and of those of a bot's that were timed.
        self._times: list[int | None] = []
        is_whole = True
        for action in record["actions"]:
            seat = played.to_move
            if is_whole and seat is not None:
                self._note(seat, action)
            played.apply(action)
            is_whole = game.ends_decision(action) or played.to_move != seat
        #: Whether it was played to its end.
        self.is_whole = played.state.result is not None

    def _note(self, seat: int, action: Json) -> None:
        player, state, place = self._players[seat], self._played.state, self._played.decisions[seat]
        self._played.decisions[seat] += 1
        ms = player["ms"][place] if place < len(player["ms"]) else None
        if ms is not None or not player["bot"]:
            self._times.append(ms)
        if not player["bot"]:
            view, measure = state.view(seat), self._measure
            moment = measure.moment(view, action) if len(state.legal_actions()) > 1 else None
            noted = Decision(seat, ms, moment, measure.held(view), measure.played(action))
            self._decisions.append(noted)

    @property
    def feedback(self) -> list[Json]:
        return [player["feedback"] for player in self._players if player["feedback"]]

    def counts(self) -> dict[str, Count]:
        """Returns its part of each metric. One that was cut short has no part in the bots' ones."""
        funs = [feedback["fun"] - 1 for feedback in self.feedback]
        counts: dict[str, Count] = {
            "gave_up_rate": (int(self._was_given_up()), 1),
            "fun": (sum(funs), (MOST_FUN - 1) * len(funs)),
            "seconds_per_decision": _timed(self._decisions),
        }
        if not self.is_whole:
            return counts
        if self._times and None not in self._times:
            counts["minutes_per_game"] = sum(filter(None, self._times)), _MS_A_MINUTE
        counts["decisions_per_game"] = sum(self._played.decisions), 1
        return counts | self._measure.counts(self._played.result)

    def _was_given_up(self) -> bool:
        result = self._record["result"]
        losers = [it for seat, it in enumerate(self._players) if seat not in result["winners"]]
        is_left = result["reason"] in ("resigned", "timeout") and not self._record["has_fault"]
        return is_left and not all(loser["bot"] for loser in losers)

    def thinking(self) -> dict[str, Count]:
        """Returns the people's time by what they were deciding."""
        by_moment = defaultdict(list)
        for decision in self._decisions:
            if decision.moment:
                by_moment[decision.moment].append(decision)
        return {moment: _timed(decisions) for moment, decisions in by_moment.items()}

    def card_counts(self) -> dict[str, dict[str, Count]]:
        """Returns the bots' columns, which count every seat, and two that count only people."""
        if not self.is_whole:
            return {}
        counts = self._measure.card_counts()
        for key, card in self._measure.cards(self._measure.ruleset).items():
            ids = set(card["ids"])
            holders = {it.seat for it in self._decisions if not ids.isdisjoint(it.held)}
            plays = [it for it in self._decisions if it.played in ids]
            idle = holders - {it.seat for it in plays}
            counts[key] = counts.get(key, {}) | {
                "unplayed_rate": (len(idle), len(holders)),
                "seconds_per_play": _timed(plays),
            }
        return counts


def _timed(decisions: list[Decision]) -> Count:
    """Returns a count whose ratio is in seconds a decision."""
    times = [decision.ms for decision in decisions if decision.ms is not None]
    return sum(times), 1000 * len(times)
