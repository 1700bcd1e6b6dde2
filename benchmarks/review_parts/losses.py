"""What reviews say of the house bots, and what a review costs."""

import time
from collections import defaultdict
from itertools import combinations
from pathlib import Path
from statistics import fmean, median, stdev

from benchmarks.review_parts.games import Games
from tachiai_lab.review.plan import review
from tachiai_shared.games import Json
from tachiai_shared.house import HOUSE_BOTS


def ladder(count: int, folder: Path) -> None:
    for game in ("sumo", "face-to-face"):
        print(f"{game}: every two bots in {count} games")
        seconds, by_bot = [], defaultdict[str, list[Json]](list)
        for bots in combinations(HOUSE_BOTS, 2):
            timed = [timed_review(one) for one in Games(game, bots).records(count, folder)]
            seconds += [spent for _, spent in timed]
            losses = []
            for seat, bot in enumerate(bots):
                seats = [report["seats"][seat] for report, _ in timed]
                by_bot[bot] += seats
                losses.append(f"{bot} {_points(seats, 'mean_loss')}")
            print(f"  Mean loss: {', '.join(losses)}", flush=True)
        for bot, seats in by_bot.items():
            figures = (f"{name} {_points(seats, name)}" for name in ("mean_loss", "play", "luck"))
            print(f"  {bot} in all: {'; '.join(figures)}")
        print(f"  A review took {median(seconds):.1f} s at the median, {max(seconds):.1f} at most")


def master(count: int, folder: Path) -> None:
    for game in ("face-to-face", "sumo", "sumo-tag"):
        timed = [timed_review(one) for one in Games(game).records(count, folder)]
        verdicts = [each["verdict"] for report, _ in timed for each in report["decisions"]]
        wrong, free = sum(map(verdicts.count, ("mistake", "blunder"))), len(verdicts)
        free -= verdicts.count("forced")
        print(
            f"{game}: master against itself made {wrong} mistakes or blunders and "
            f"{verdicts.count('inaccuracy')} inaccuracies in {free:,} unforced decisions; "
            f"the longest review took {max(spent for _, spent in timed):.1f} s",
            flush=True,
        )


def timed_review(record: Json) -> tuple[Json, float]:
    started = time.process_time()
    return review(record), time.process_time() - started


def _points(seats: list[Json], name: str) -> str:
    values = [100 * seat[name] for seat in seats]
    return f"{fmean(values):.2f} ± {1.96 * stdev(values) / len(values) ** 0.5:.2f}"
