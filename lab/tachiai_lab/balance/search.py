"""Which games a search plays next. It tries no change, then one, then two, until some will do.

Every step is a function of the tallies so far, so any process can take the next one.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Final

from tachiai_lab.balance.edits import Edit
from tachiai_lab.balance.model import promise
from tachiai_lab.balance.trials import (
    CONFIRM,
    SEARCH,
    SECOND_BOT,
    Changes,
    Tally,
    Trial,
    games_per_deal,
)
from tachiai_lab.playtest.goals import Goal

# Deals are counted in looks, whose size follows from the budget.
BASELINE_LOOKS: Final = 12
#: For each single change: a card's, and any other, which usually does more.
SCREENING_LOOKS: Final = {True: 1, False: 3}
#: For each number of changes: how many candidates each round plays, and for how many looks.
ROUNDS: Final = ((24, 2), (12, 4), (6, 8))
CONFIRMING_LOOKS: Final = 28
#: Where a goal is set by the given ruleset, that one's luck would touch every candidate, so it is
#: searched and confirmed on this many times the deals.
BASELINE_TIMES: Final = 3
#: The best candidates, to which each further change is added.
PARENTS: Final = 6
#: In standard errors: how far a round favours candidates of which little is known.
OPTIMISM: Final = 0.5
FINALISTS: Final = 3
#: The second bot may be a hundred times slower, so the search ends when it has seen this many.
SECOND_BOT_CHECKS: Final = 6


@dataclass
class BalanceSearch:
    goals: Sequence[Goal]
    edits: Sequence[Edit]
    max_changes: int
    look: int
    second_bot_deals: int
    tallies: dict[str, dict[Changes, Tally]] = field(
        default_factory=lambda: {SEARCH: {}, CONFIRM: {}, SECOND_BOT: {}}
    )
    #: How many of the steps have been taken.
    taken: int = 0

    def most_games(self) -> int:
        """Returns how many games it plays if nothing meets the goals before the last step."""
        screening = sum(SCREENING_LOOKS[edit.is_of_one_card] for edit in self.edits)
        rounds = sum(count * looks for size in self._sizes() for count, looks in _rounds(size))
        searching = self.look * (self._times(()) * BASELINE_LOOKS + screening + rounds)
        confirming = self.look * CONFIRMING_LOOKS * (self._times(()) + FINALISTS * self.max_changes)
        checking = self.second_bot_deals * (1 + SECOND_BOT_CHECKS)
        metrics = [goal.metric for goal in self.goals]
        return games_per_deal(metrics) * (searching + checking) + 2 * confirming

    def next_trials(self) -> list[Trial]:
        """Take steps until one needs games. None are left when the search is over."""
        steps = self._steps()
        while self.taken < len(steps) and not self._is_over():
            self.taken += 1
            if trials := steps[self.taken - 1]():
                return trials
        return []

    def verdicts(self, phase: str, changes: Changes) -> list[str] | None:
        """Returns a verdict for each goal, or None if that phase has not played the candidate."""
        played = self.played(phase)
        if changes not in played:
            return None
        now = played[()].metrics() if () in played else {}
        found = played[changes].metrics() if changes else now
        return [goal.verdict(found[goal.metric], now.get(goal.metric)) for goal in self.goals]

    def meets_goals(self, changes: Changes) -> bool:
        """On fresh deals it clearly meets each, and the second bot clearly misses none."""
        second = self.verdicts(SECOND_BOT, changes)
        return self._is_confirmed(changes) and second is not None and "missed" not in second

    def best(
        self, candidates: Iterable[Changes], count: int, phase: str = SEARCH, optimism: float = 0.0
    ) -> list[Changes]:
        listed = list(dict.fromkeys(candidates))
        scores = promise(self.goals, self.edits, self.played(phase), listed, optimism)
        ranked = sorted(zip(scores, listed, strict=True), key=lambda pair: (-pair[0], pair[1]))
        return [changes for _, changes in ranked[:count]]

    def played(self, phase: str = SEARCH) -> dict[Changes, Tally]:
        """Returns the tallies of the candidates that turned out to be legal rulesets."""
        return {changes: tally for changes, tally in self.tallies[phase].items() if tally.sums}

    def _sizes(self) -> range:
        return range(1, self.max_changes + 1)

    def _steps(self) -> list[Callable[[], list[Trial]]]:
        steps: list[Callable[[], list[Trial]]] = [
            lambda: [Trial(SEARCH, (), self._times(()) * BASELINE_LOOKS * self.look)],
            partial(self._confirm, 0),
            self._ask_second_bot,
            self._screen,
        ]
        for size in self._sizes():
            steps += [partial(self._round, size, count, looks) for count, looks in _rounds(size)]
            steps += [partial(self._confirm, size), self._ask_second_bot]
        return steps

    def _is_over(self) -> bool:
        checked = self.tallies[SECOND_BOT]
        return (
            any(map(self.meets_goals, checked)) or len(checked.keys() - {()}) >= SECOND_BOT_CHECKS
        )

    def _screen(self) -> list[Trial]:
        return [
            Trial(SEARCH, (edit.id,), SCREENING_LOOKS[edit.is_of_one_card] * self.look)
            for edit in self.edits
        ]

    def _round(self, size: int, count: int, looks: int) -> list[Trial]:
        by_id, played = {edit.id: edit for edit in self.edits}, self.played()
        unplayable = self.tallies[SEARCH].keys() - played.keys()
        grown = (
            tuple(sorted((*parent, edit.id)))
            for parent in self.best(self._of_size(size - 1), PARENTS)
            for edit in self.edits
            if (edit.id,) in played and not any(edit.clashes_with(by_id[id]) for id in parent)
        )
        candidates = (found for found in (*self._of_size(size), *grown) if found not in unplayable)
        chosen = self.best(candidates, count, optimism=OPTIMISM)
        return [Trial(SEARCH, found, looks * self.look) for found in chosen]

    def _confirm(self, size: int) -> list[Trial]:
        """At the last size the nearest are played too, so that the report has fair figures."""
        finalists = self.best(filter(self._seems_to_do, self._of_size(size)), FINALISTS)
        if not finalists and size == self.max_changes:
            finalists = self.best(self.played(), FINALISTS)
        return [
            Trial(CONFIRM, found, self._times(found) * CONFIRMING_LOOKS * self.look)
            for found in self._untried(CONFIRM, finalists, with_baseline=True)
        ]

    def _ask_second_bot(self) -> list[Trial]:
        checked = self.tallies[SECOND_BOT].keys() - {()}
        waiting = [changes for changes in self.tallies[CONFIRM] if changes not in checked]
        confirmed = list(filter(self._is_confirmed, waiting))[: SECOND_BOT_CHECKS - len(checked)]
        untried = self._untried(SECOND_BOT, confirmed, self._compares_with_now())
        return [Trial(SECOND_BOT, found, self.second_bot_deals) for found in untried]

    def _untried(self, phase: str, candidates: list[Changes], with_baseline: bool) -> list[Changes]:
        """No candidate gets a second try in these phases, which would give luck another chance."""
        wanted = dict.fromkeys([(), *candidates] if candidates and with_baseline else candidates)
        return [found for found in wanted if found not in self.tallies[phase]]

    def _compares_with_now(self) -> bool:
        return any(goal.factor for goal in self.goals)

    def _times(self, changes: Changes) -> int:
        return BASELINE_TIMES if not changes and self._compares_with_now() else 1

    def _of_size(self, size: int) -> list[Changes]:
        return [changes for changes in self.played() if len(changes) == size]

    def _seems_to_do(self, changes: Changes) -> bool:
        """It has been through a round, and its figures so far are on the right side."""
        tally, now = self.tallies[SEARCH][changes], self.tallies[SEARCH][()].metrics()
        found = tally.metrics()
        return tally.deals >= ROUNDS[-1][1] * self.look and all(
            None not in (value := found[goal.metric]["value"], was := now[goal.metric]["value"])
            and goal.sign * (value - goal.threshold(was)) > 0
            for goal in self.goals
        )

    def _is_confirmed(self, changes: Changes) -> bool:
        return set(self.verdicts(CONFIRM, changes) or ()) == {"met"}


def _rounds(size: int) -> Sequence[tuple[int, int]]:
    """The screening stands for the first round of single changes."""
    return ROUNDS[1:] if size == 1 else ROUNDS
