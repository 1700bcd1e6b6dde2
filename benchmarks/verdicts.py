"""How often a playtest's verdict is right, on pairs of rulesets whose answer is known.

Each seed is one designer, who asks for the usual 200 games and plays more whenever it is offered.
The games, the estimates and the verdicts are the lab's own. Only the study of the cards, which no
verdict uses, is cut short.
"""

import argparse
import json
import re
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean

from tachiai_lab.playtest import results
from tachiai_lab.playtest.plan import PLAYTEST_GAMES, PlaytestPlan, playtest_plan
from tachiai_lab.playtest.self_play import SelfPlay
from tachiai_lab.runner.rows import Chunk
from tachiai_lab.seats.players import house_only
from tachiai_shared.games import Json
from tachiai_shared.games.registry import find_game

SEEDS = 200
REAL_MATCHES = 12


def renamed(ruleset: Json) -> Json:
    """Returns the same cards under names that sort otherwise, so that every shuffle differs."""
    names = sorted((card["name"] for card in ruleset["moves"] + ruleset["extras"]), reverse=True)
    text = json.dumps(ruleset | {"name": "renamed"})
    for place, name in enumerate(names, 10):
        # Effects name cards too, but a field that is spelt like a card must stay.
        text = re.sub(f'"{name}"(?!:)', f'"card-{place}"', text)
    return dict(json.loads(text))


#: The right verdict, the old ruleset and the new one.
PAIRS: dict[str, tuple[str, str | Json, str | Json]] = {
    "equivalent": ("unclear", "standard", renamed(find_game("sumo").ruleset())),
    "large gain": ("better", "standard+no-impetus", "standard"),
    "small gain": ("better", "standard+deal=1,4", "standard"),
    "gain and loss": ("mixed", "standard", "standard+overtime"),
    "loss": ("worse", "standard", "standard+no-impetus"),
}


def played(plan: Json, row: int, seeds: range) -> Json:
    play = SelfPlay("sumo", plan["rulesets"][row], "steady", house_only, plan["seed"])
    games = [play.measured(number) for number in seeds]
    return {"metrics": results.counts_by_metric(play, seeds, games)}


def looks(pair: str, seed: int) -> list[Json]:
    """Returns each report that the designer sees. A longer run repeats the shorter one's games."""
    plan = playtest_plan("sumo", list(PAIRS[pair][1:]), seed=f"{pair} {seed}")
    by_row = [[results.play_chunk(plan, Chunk(row, range(2)), house_only)] for row in (0, 1)]
    reports, done, games = [], 2, PLAYTEST_GAMES
    while games:
        for row, chunks in enumerate(by_row):
            chunks.append(played(plan, row, range(done, games)))
        reports.append(results.report_of(plan, PlaytestPlan(plan).heading(), by_row))
        done, games = games, reports[-1]["verdicts"][0]["more_games"]
    return reports


def summary(pair: str, seed: int) -> Json:
    reports = looks(pair, seed)
    first, last = reports[0], reports[-1]
    moved = (it["verdicts"][0]["better"] + it["verdicts"][0]["worse"] for it in reports)
    return {
        "first": first["verdicts"][0]["verdict"],
        "last": last["verdicts"][0]["verdict"],
        "any_claim": any(moved),
        "games": last["results"][0]["games"],
        "changes": {
            goal["metric"]: first["results"][1]["metrics"][goal["metric"]]["change"]
            for goal in first["goals"]
        },
    }


def is_called_unlike(seed: int) -> bool:
    """Returns whether a dozen of the bot's own matches are said to differ from its others."""
    other = SelfPlay("sumo", "standard", "steady", house_only, f"records {seed}")
    records = [other.watched(it, lambda *_: None).record([]) for it in range(REAL_MATCHES)]
    plan = playtest_plan("sumo", ["standard"], seed=f"bots {seed}", records=[records])
    bots = [results.play_chunk(plan, Chunk(0, range(2)), house_only)]
    bots.append(played(plan, 0, range(2, PLAYTEST_GAMES)))
    real = [results.play_chunk(plan, Chunk(1, range(REAL_MATCHES)), house_only)]
    report = results.report_of(plan, PlaytestPlan(plan).heading(), [bots, real])
    unlike = report["results"][1]["unlike_bots"]
    return bool(unlike["above"] or unlike["below"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="one seed of each pair")
    parser.add_argument("--jobs", type=int, help="processes; by default one for each core")
    options = parser.parse_args()
    seeds = range(1 if options.quick else SEEDS)
    with ProcessPoolExecutor(options.jobs) as pool:
        unlike = sum(pool.map(is_called_unlike, seeds))
        print(
            f"{REAL_MATCHES} matches like the bot's were called unlike it: {unlike} of {len(seeds)}"
        )
        for pair, (right, *_) in reversed(PAIRS.items()):
            found = list(pool.map(partial(summary, pair), seeds))
            print(f"{pair}, rightly {right}, over {len(seeds)} seeds")
            for metric in found[0]["changes"]:
                print(
                    f"  {metric}: {100 * fmean(it['changes'][metric] for it in found):+.1f} points"
                )
            for when in ("first", "last"):
                print(f"  {when} verdict: {dict(Counter(it[when] for it in found))}")
            claims, games = sum(it["any_claim"] for it in found), fmean(it["games"] for it in found)
            print(
                f"  some figure was called moved: {claims}; games at the end: {games:,.0f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
