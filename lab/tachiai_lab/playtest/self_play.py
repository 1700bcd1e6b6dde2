"""A bot's games under one ruleset: against itself under a watcher, and against `random`."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from tachiai_lab.playtest.estimates import Count
from tachiai_lab.playtest.measure import Measure
from tachiai_lab.playtest.measures import measure_of
from tachiai_lab.runner.rulesets import Reference
from tachiai_lab.seats.game_loop import Outcome, Watcher, derived_seed, play_game, side_of, swapped
from tachiai_lab.seats.players import Player, Seating
from tachiai_shared.games import InvalidInput, Json, State
from tachiai_shared.games.registry import find_game


class Seat(NamedTuple):
    bot: str
    player: Player


class SelfPlay:
    def __init__(
        self, game: str, ruleset: Reference, bot: str, seating: Seating, run_seed: str
    ) -> None:
        self.game = find_game(game)
        self.measure = measure_of(game)
        self.bot = bot
        self.in_full = self.game.ruleset(ruleset)
        self._ruleset, self._seating, self._run_seed = ruleset, seating, run_seed
        self._seats = [Seat(bot, seating(bot, game, seat)) for seat in range(self.game.seats)]
        self._against_random = [
            Seat("random", seating("random", game, seat)) if side_of(seat) else own
            for seat, own in enumerate(self._seats)
        ]

    def under(self, ruleset: Reference, label: str = "") -> "SelfPlay":
        """The same bot under other rules; with a label, on other deals too."""
        return SelfPlay(self.game.id, ruleset, self.bot, self._seating, self._run_seed + label)

    def measured(self, number: int, by_card: bool = False) -> tuple[dict[str, Count], Measure]:
        """One game's part of every metric but `skill_gap`."""
        measure = self.measure(self.in_full, by_card)
        outcome = self.watched(number, measure.watch)
        decisions: Count = (sum(outcome.decisions), 1)
        return measure.counts(outcome.result) | {"decisions_per_game": decisions}, measure

    def watched(self, number: int, watch: Watcher) -> Outcome:
        return self._play(self._seats, number, 0, watch)

    def skill(self, number: int) -> Count:
        """One game a seed, the sides taken in turn: a fair sample at half the cost of a pair."""
        side = number % 2
        seats = swapped(self._against_random) if side else self._against_random
        return self._play(seats, number, 1, None).half_points(side), 2

    def forget(self) -> None:
        """Call this before the same deals come again."""
        for seat in self._seats:
            seat.player.forget()

    def _play(self, seats: Sequence[Seat], number: int, leg: int, watch: Watcher | None) -> Outcome:
        if all(seat.bot == "random" or seat.bot in self.measure.SHORTCUTS for seat in seats):
            return self._play_without_views(seats, number, leg, watch)
        players = [seat.player for seat in seats]
        outcome = play_game(self.game, self._ruleset, players, self._run_seed, number, leg, watch)
        if outcome.fault:
            message = "A playtest needs whole games, and this bot forfeited"
            raise InvalidInput(self.bot, f"{message}: {outcome.fault[1].detail}")
        return outcome

    def _play_without_views(
        self, seats: Sequence[Seat], number: int, leg: int, watch: Watcher | None
    ) -> Outcome:
        """The game that `play_game` would give, several times as fast."""
        outcome = Outcome(derived_seed(self._run_seed, "deal", number), len(seats))
        choosers = []
        for place, (bot, player) in enumerate(seats):
            seed = derived_seed(self._run_seed, "bot", number, leg, place)
            # This is where a server's worker notices that its run has ended.
            player.begin(seed)
            choosers.append(self.measure.SHORTCUTS.get(bot) or _at_random(seed))
        state, events = self.game.start(outcome.seed, self._ruleset)
        is_whole = True
        while True:
            if watch:
                watch(events, state)
            if (seat := state.to_move) is None:
                break
            outcome.decisions[seat] += is_whole
            action = choosers[seat](state)
            events, is_whole = state.apply(action), self.game.ends_decision(action)
        outcome.result = state.result or {}
        return outcome


def _at_random(seed: str) -> Callable[[State], Json]:
    rng = Random(seed)
    return lambda state: rng.choice(state.legal_actions())
