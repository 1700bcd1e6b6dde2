"""How many faults get a reason of the game's own, and what reasons and tries cost."""

import time
from collections import Counter
from itertools import combinations
from pathlib import Path
from statistics import median
from typing import Any
from unittest.mock import patch

from benchmarks.review_parts.games import Games
from benchmarks.review_parts.losses import timed_review
from tachiai_lab.review import verdicts
from tachiai_lab.review.plan import review_plan
from tachiai_lab.review.reasons import reason_for
from tachiai_lab.seats.players import house_only
from tachiai_shared.games import Json


def coverage(count: int, folder: Path) -> None:
    for game in ("face-to-face", "sumo", "sumo-tag"):
        pairs = combinations(("random", "greedy", "steady"), 2)
        _show(game, [one for bots in pairs for one in Games(game, bots).records(count, folder)])


def _show(game: str, records: list[Json]) -> None:
    spent: list[float] = []

    def timed_reason(*arguments: Any) -> Json | None:
        started = time.process_time()
        reason = reason_for(*arguments)
        spent.append(time.process_time() - started)
        return reason

    with patch.object(verdicts, "reason_for", timed_reason):
        timed = [timed_review(record) for record in records]
    faults = [
        [each for each in report["decisions"] if each["verdict"] in verdicts.FAULTS]
        for report, _ in timed
    ]
    print(f"{game}, in {len(records)} games")
    for verdict in verdicts.FAULTS:
        reasons = [each["reason"] for own in faults for each in own if each["verdict"] == verdict]
        kinds = Counter(reason["kind"] for reason in reasons if reason)
        concrete = kinds.total() - kinds["wins"]
        print(f"  {verdict}: {concrete} of {len(reasons)} have a concrete reason; {dict(kinds)}")
    seconds = [each for _, each in timed]
    tries = [_try_seconds(one, own[0]) for one, own in zip(records, faults, strict=True) if own]
    print(
        f"  A review took {median(seconds):.1f} s at the median and {max(seconds):.1f} at most, "
        f"{sum(spent) / sum(seconds):.0%} of it for reasons; a wrong try took "
        f"{median(tries):.2f} s and {max(tries):.2f}",
        flush=True,
    )


def _try_seconds(record: Json, fault: Json) -> float:
    started = time.process_time()
    review_plan(record).trying(fault["index"], fault["played"]).play(0, house_only)
    return time.process_time() - started
