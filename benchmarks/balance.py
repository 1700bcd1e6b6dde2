"""The balance search against random search, at the same number of games.

Random search plays random sets of one to four changes, and confirms the three that seem to meet
the goals with the fewest. Both confirm on fresh deals in the same way. The second bot, which would
cost both alike, is left out.
"""

import argparse
from dataclasses import replace
from itertools import combinations
from random import Random
from statistics import fmean

from tachiai_lab.balance import search as searching
from tachiai_lab.balance.edits import editor_of
from tachiai_lab.balance.search import BalanceSearch
from tachiai_lab.balance.trials import (
    CONFIRM,
    SEARCH,
    SECOND_BOT,
    Changes,
    Tally,
    Trial,
    play_deals,
)
from tachiai_lab.playtest.goals import read_goals
from tachiai_lab.playtest.measures import measure_of
from tachiai_lab.playtest.self_play import SelfPlay
from tachiai_lab.seats.players import house_only
from tachiai_shared.games import InvalidInput
from tachiai_shared.games.registry import find_game

SUMO = find_game("sumo")
SUMO_EDITOR = editor_of("sumo")
STANDARD = SUMO.ruleset()
PROBLEMS = (
    ["drawn_bout_rate<10%", "one_shot_rate<5%"],
    ["drawn_bout_rate<10%", "one_shot_rate<5%", "stakes_growth>40%"],
)
MAX_CHANGES = 4
LOOK, SEEDS = 14, 4
#: For each of random search's candidates.
RANDOM_LOOKS = 4


def play(search: BalanceSearch, trial: Trial, seed: str) -> int:
    """Adds the trial to the search's tallies, and returns the games that it took."""
    phase, changes, deals = trial
    if phase == SECOND_BOT:
        search.tallies[phase][changes] = search.tallies[CONFIRM][changes]
        return 0
    tally = search.tallies[phase].setdefault(changes, Tally())
    edits = [edit for edit in search.edits if edit.id in changes]
    try:
        ruleset = SUMO.ruleset_reference(SUMO_EDITOR.edited(STANDARD, edits))
    except InvalidInput:
        return 0
    games = SelfPlay("sumo", ruleset, "steady", house_only, f"{seed} {phase}")
    numbers = range(tally.deals, tally.deals + deals)
    tally.add(deals, play_deals(games, numbers, [goal.metric for goal in search.goals]))
    return deals


def guided(search: BalanceSearch, seed: str) -> int:
    games = 0
    while trials := search.next_trials():
        games += sum(play(search, trial, seed) for trial in trials)
    return games


def at_random(search: BalanceSearch, seed: str, games: int) -> None:
    rng, confirming = Random(seed), searching.CONFIRMING_LOOKS * search.look
    games -= searching.FINALISTS * confirming
    while games > 0:
        edits = rng.sample(search.edits, rng.randint(1, MAX_CHANGES))
        if not any(one.clashes_with(other) for one, other in combinations(edits, 2)):
            changes = tuple(sorted(edit.id for edit in edits))
            games -= play(search, Trial(SEARCH, changes, RANDOM_LOOKS * search.look), seed)

    def shortfall(changes: Changes) -> tuple[float, int]:
        found = search.played()[changes].metrics()
        misses = (1 - found[goal.metric]["value"] / goal.offset for goal in search.goals)
        signed = (goal.sign * miss for goal, miss in zip(search.goals, misses, strict=True))
        return sum(max(0.0, miss) for miss in signed), len(changes)

    for changes in sorted(search.played(), key=shortfall)[: searching.FINALISTS]:
        for phase in (CONFIRM, SECOND_BOT):
            play(search, Trial(phase, changes, confirming), seed)


def fewest_changes(search: BalanceSearch) -> int | None:
    return min(map(len, filter(search.meets_goals, search.tallies[CONFIRM])), default=None)


def compare(goals: list[str], look: int, seeds: int) -> None:
    edits, read = SUMO_EDITOR.possible_edits(STANDARD, []), read_goals(goals, measure_of("sumo"))
    found: dict[str, list[int | None]] = {"balance": [], "random search": []}
    games = []
    for seed in map(str, range(seeds)):
        ours = BalanceSearch(read, edits, MAX_CHANGES, look, second_bot_deals=0)
        theirs = replace(ours, tallies={phase: {} for phase in ours.tallies})
        games.append(guided(ours, seed))
        at_random(theirs, seed, games[-1])
        found["balance"].append(fewest_changes(ours))
        found["random search"].append(fewest_changes(theirs))
    print(f"{', '.join(goals)}: {fmean(games):,.0f} games a search")
    for name, sizes in found.items():
        solved = [size for size in sizes if size is not None]
        print(
            f"  {name:<14} met them {len(solved)} of {seeds} times; changes: {solved}", flush=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="one small search of each kind")
    is_quick = parser.parse_args().quick
    for goals in PROBLEMS[: 1 if is_quick else None]:
        compare(goals, *((2, 1) if is_quick else (LOOK, SEEDS)))


if __name__ == "__main__":
    main()
