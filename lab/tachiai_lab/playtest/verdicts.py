"""Whether a ruleset is better than the first, by the designer's goals."""

from collections.abc import Sequence
from typing import Final

from tachiai_lab.playtest.card_advice import LEAST_GAMES
from tachiai_lab.playtest.estimates import side, widened
from tachiai_lab.playtest.findings import Playtest
from tachiai_lab.playtest.goals import Goal
from tachiai_shared.games import Json

#: Each offer multiplies the games, between these bounds, so a pair is judged `LOOKS` times at most.
MORE_TIMES: Final = 4
LEAST_MORE: Final = 500
MOST_MORE: Final = 10_000
LOOKS: Final = 4
#: A goal to keep is in doubt while the games allow it to be missed by so many of its allowances.
DOUBTFUL_MISS: Final = 1.5


def verdicts_of(test: Playtest) -> list[Json]:
    return [_verdict(test, ruleset) for ruleset in test.changes]


def _verdict(test: Playtest, ruleset: str) -> Json:
    """The strongest bot must see a gain, and any bot may see a loss."""
    found: dict[str, dict[str, None]] = {"better": {}, "worse": {}, "open": {}}
    pairs = test.pairs(ruleset)
    # One chance in twenty is shared among the goals, the bots and the looks.
    compared = len(test.goals) * len(pairs) * LOOKS
    for goal in test.goals:
        for place, (before, after) in enumerate(pairs):
            outcome = _outcome(test, goal, before, after, compared)
            if outcome == "worse" or (outcome and place == 0):
                found[outcome][goal.metric] = None
    better, worse, doubts = (list(found[name]) for name in ("better", "worse", "open"))
    if worse:
        verdict = "mixed" if better else "worse"
    else:
        verdict = "better" if better and not doubts else "unclear"
    return {
        "ruleset": ruleset,
        "verdict": verdict,
        "better": better,
        "worse": worse,
        "open": [name for name in doubts if name not in worse],
        "more_games": _more_games(test, ruleset) if verdict == "unclear" else None,
    }


def _outcome(test: Playtest, goal: Goal, before: Json, after: Json, compared: int) -> str | None:
    """Returns `better`, `worse`, `open` for a loss that is not ruled out, or None."""
    old, new = (row["metrics"][goal.metric] for row in (before, after))
    games = min(before["games"], after["games"])
    if new["change_interval"] is None or games < LEAST_GAMES:
        return None
    wanted, unwanted = ("above", "below")[:: goal.sign]
    wide = widened(new["change_interval"], compared, games)
    way = test.measure.direction(goal.metric, wide)
    limit = goal.threshold(old["value"])
    if goal.sign * (old["value"] - limit) <= 0 and not goal.keeps:
        seems_lost = side(new["change_interval"]) == unwanted and _is_large(test, goal, new)
        return {wanted: "better", unwanted: "worse"}.get(way, "open" if seems_lost else None)
    # The first ruleset meets this goal, so there is nothing to gain.
    if goal.sign * (new["value"] - limit) < 0:
        return "worse" if way == unwanted else "open"
    doubtful = limit - old["value"] - goal.sign * DOUBTFUL_MISS * goal.allowance(old["value"])
    is_kept = side(new["change_interval"], doubtful) == wanted or not any(new["change_interval"])
    return None if is_kept else "open"


def _is_large(test: Playtest, goal: Goal, found: Json) -> bool:
    return bool(abs(found["change"]) > test.measure.NEGLIGIBLE.get(goal.metric, 0))


def _more_games(test: Playtest, ruleset: str) -> int | None:
    """More games tell nothing of rules that played every deal alike, or if a server cut these."""
    if not test.bots or "stopped" in test.report:
        return None
    more = max(MORE_TIMES * test.games, LEAST_MORE)
    changes: Sequence[Json] = list(test.metrics(ruleset, test.lead).values())
    differs = any(any(found["change_interval"] or ()) for found in changes)
    return more if differs and more <= MOST_MORE else None
