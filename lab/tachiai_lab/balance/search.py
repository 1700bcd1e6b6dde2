"""Which games a search plays next. It tries no change, then one, then two, until some will do.

A candidate that will do is then tried with each of its changes taken out.
Every step is a function of the tallies so far, so any process can take the next one.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations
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
#: A close call on fresh deals is played on, once, to this many times as many.
CLOSE_CALL_TIMES: Final = 3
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
        """Returns the most games that it can play."""
        screening = sum(SCREENING_LOOKS[edit.is_of_one_card] for edit in self.edits)
        rounds = sum(count * looks for size in self._sizes() for count, looks in _rounds(size))
        searching = self.look * (self._times(()) * BASELINE_LOOKS + screening + rounds)
        confirming = self._fresh_deals() * (self._times(()) + self._confirmations())
        checking = self.second_bot_deals * (1 + SECOND_BOT_CHECKS)
        metrics = [goal.metric for goal in self.goals]
        return games_per_deal(metrics) * (searching + checking) + 2 * confirming

    def next_trials(self) -> list[Trial]:
        """Take steps until one needs games. None are left when the search is over."""
        steps = self._steps()
        while self.taken < len(steps) and not self._is_over():
            step = steps[self.taken]
            trials = step()
            # Settling is repeated until it has nothing left to play.
            self.taken += not (trials and step == self._settle)
            if trials:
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
            self._settle,
            self._screen,
        ]
        for size in self._sizes():
            steps += [partial(self._round, size, count, looks) for count, looks in _rounds(size)]
            steps += [partial(self._confirm, size), self._settle]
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
        count = max(0, min(FINALISTS, self._spare() - _subset_tests(size)))
        finalists = self.best(filter(self._seems_to_do, self._of_size(size)), count)
        if not finalists and size == self.max_changes:
            finalists = self.best(self.played(), count)
        return self._on_fresh_deals(finalists)

    def _settle(self) -> list[Trial]:
        """Looks for fewer changes than the leaders have, and then asks the second bot about them.

        Only a leader that was played without each of its changes gets to the second bot.
        """
        leaders, tested = self._leaders(), []
        if not leaders:
            later = sum(step == self._settle for step in self._steps()[self.taken + 1 :])
            keep = FINALISTS * later + _subset_tests(self.max_changes)
            return self._play_on(self.max_changes, keep)
        fewer = len(leaders[0]) - 1
        for leader in leaders:
            subsets = self._on_fresh_deals(list(combinations(leader, fewer)) if leader else [])
            if subsets and len(subsets) + _subset_tests(fewer) > self._spare():
                continue
            if trials := subsets or self._play_on(fewer, _subset_tests(fewer)):
                return trials
            tested.append(leader)
        room = SECOND_BOT_CHECKS - len(self.tallies[SECOND_BOT].keys() - {()})
        untried = self._untried(SECOND_BOT, tested[:room], self._compares_with_now())
        return [Trial(SECOND_BOT, found, self.second_bot_deals) for found in untried]

    def _leaders(self) -> list[Changes]:
        """Returns the smallest confirmed candidates that the second bot has not rejected."""
        standing = [
            changes
            for changes in filter(self._is_confirmed, self.played(CONFIRM))
            if "missed" not in (self.verdicts(SECOND_BOT, changes) or ())
        ]
        fewest = min(map(len, standing), default=0)
        return self.best((it for it in standing if len(it) == fewest), FINALISTS, CONFIRM)

    def _play_on(self, most_changes: int, keep: int) -> list[Trial]:
        """Gives the smallest close call more deals, if that leaves `keep` confirmations.

        Without this, bad luck would make the search add changes to a fix that is just good enough.
        """
        more = CLOSE_CALL_TIMES - 1
        close = [
            changes
            for changes, tally in self.played(CONFIRM).items()
            if len(changes) <= most_changes
            and tally.deals == self._fresh_deals()
            and self._is_on_the_right_side(CONFIRM, changes)
            and not self._is_confirmed(changes)
        ]
        if not close or self._spare() - more < keep:
            return []
        chosen = min(self.best(close, len(close), CONFIRM), key=len)
        return [Trial(CONFIRM, chosen, more * self._fresh_deals())]

    def _on_fresh_deals(self, candidates: list[Changes]) -> list[Trial]:
        return [
            Trial(CONFIRM, found, self._times(found) * self._fresh_deals())
            for found in self._untried(CONFIRM, candidates, with_baseline=True)
        ]

    def _fresh_deals(self) -> int:
        """Returns the deals of one confirmation."""
        return CONFIRMING_LOOKS * self.look

    def _confirmations(self) -> int:
        """Returns how many the budget holds, beside the given ruleset's first."""
        return FINALISTS * self.max_changes + _subset_tests(self.max_changes)

    def _spare(self) -> int:
        """Returns how many confirmations are left."""
        played = sum(tally.deals for tally in self.tallies[CONFIRM].values()) // self._fresh_deals()
        return self._confirmations() - max(0, played - self._times(()))

    def _untried(self, phase: str, candidates: list[Changes], with_baseline: bool) -> list[Changes]:
        """No candidate starts again in these phases, which would give luck another chance."""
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
        is_known = self.tallies[SEARCH][changes].deals >= ROUNDS[-1][1] * self.look
        return is_known and self._is_on_the_right_side(SEARCH, changes)

    def _is_on_the_right_side(self, phase: str, changes: Changes) -> bool:
        found, now = (self.tallies[phase][it].metrics() for it in (changes, ()))
        return all(
            None not in (value := found[goal.metric]["value"], was := now[goal.metric]["value"])
            and goal.sign * (value - goal.threshold(was)) > 0
            for goal in self.goals
        )

    def _is_confirmed(self, changes: Changes) -> bool:
        return set(self.verdicts(CONFIRM, changes) or ()) == {"met"}


def _subset_tests(size: int) -> int:
    """Returns the most confirmations needed to take changes out of so many, one at a time."""
    return sum(range(2, size + 1))


def _rounds(size: int) -> Sequence[tuple[int, int]]:
    """The screening stands for the first round of single changes."""
    return ROUNDS[1:] if size == 1 else ROUNDS
