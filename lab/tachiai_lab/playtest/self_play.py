"""A bot's games under one ruleset: against itself under a watcher, and against `random`."""

from random import Random

from tachiai_lab.playtest.estimates import Count
from tachiai_lab.playtest.measure import Measure
from tachiai_lab.playtest.measures import measure_of
from tachiai_lab.seats.game_loop import OfflineGame, Shortcut, Watcher, play_game
from tachiai_lab.seats.players import Lineup, Seating
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.games.registry import find_game


class SelfPlay:
    def __init__(
        self, game: str, ruleset: str | Json, bot: str, seating: Seating, run_seed: str
    ) -> None:
        self.game = find_game(game)
        self.measure = measure_of(game)
        self.bot = bot
        self.in_full = self.game.ruleset(ruleset)
        self._ruleset, self._seating, self._run_seed = ruleset, seating, run_seed
        self._alone = Lineup(self.game, (bot, bot), seating)
        self._against_random = [Lineup(self.game, (bot, "random"), seating, leg) for leg in (0, 1)]

    def under(self, ruleset: str | Json, label: str = "") -> "SelfPlay":
        """Returns the same bot under other rules; with a label, on other deals too."""
        return SelfPlay(self.game.id, ruleset, self.bot, self._seating, self._run_seed + label)

    def measured(self, number: int, by_card: bool = False) -> tuple[dict[str, Count], Measure]:
        """Returns one game's part of every metric but `skill_gap`."""
        measure = self.measure(self.in_full, by_card)
        played = self.watched(number, measure.watch)
        decisions: Count = (sum(played.decisions), 1)
        return measure.counts(played.result) | {"decisions_per_game": decisions}, measure

    def watched(self, number: int, watch: Watcher) -> OfflineGame:
        return self._play(self._alone, number, 0, watch)

    def skill(self, number: int) -> Count:
        """Plays one game a seed and takes the sides in turn, at half the cost of a pair."""
        side = number % 2
        return self._play(self._against_random[side], number, 1, None).half_points(side), 2

    def forget(self) -> None:
        """Call this before the same deals come again."""
        self._alone.forget()

    def _play(self, lineup: Lineup, number: int, leg: int, watch: Watcher | None) -> OfflineGame:
        def shortcut_for(seat: int, seed: str) -> Shortcut | None:
            if lineup.bots[seat] != "random":
                return self.measure.SHORTCUTS.get(lineup.bots[seat])
            rng = Random(seed)
            return lambda state: rng.choice(state.legal_actions())

        deal = self._run_seed, number, leg
        played = play_game(self.game, self._ruleset, lineup.players, *deal, watch, shortcut_for)
        if played.fault:
            message = "A playtest needs whole games, and this bot forfeited"
            raise InvalidInput(self.bot, f"{message}: {played.fault[1].detail}")
        return played
