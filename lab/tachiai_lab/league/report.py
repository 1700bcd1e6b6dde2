"""A league's report: its standings, and how they compare with its history."""

import json
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from datetime import UTC, datetime
from hashlib import sha256
from itertools import filterfalse

from tachiai_lab.duel.plan import DuelPlan
from tachiai_lab.duel.results import Scoreboard, failing_bots
from tachiai_lab.league.history import in_brief
from tachiai_lab.runner.rulesets import Reference, ruleset_name
from tachiai_shared.games import Json
from tachiai_shared.house import HOUSE_BOTS
from tachiai_shared.strength.figures import TREND_RUNS
from tachiai_shared.strength.regressions import regressions
from tachiai_shared.strength.reliability import are_too_many
from tachiai_shared.strength.samples import sides
from tachiai_shared.strength.scale import standings


def league_report(
    league: Json,
    scoreboards: Sequence[Scoreboard],
    history: Sequence[Json] = (),
    errors: Sequence[Json] = (),
) -> Json:
    """Of the `history`, only runs of the same game and rules count."""
    duels: list[Json] = [
        DuelPlan(board.plan).report_of(board)
        | {"bot_versions": {bot: league["versions"][bot] for bot in board.plan["bots"]}}
        for board in scoreboards
        if board.games
    ]
    counted = _counted(duels, failing_bots, _tested(league))
    counted_pairs = {tuple(duel["bots"]) for duel in counted}
    duels = [duel | {"counted": tuple(duel["bots"]) in counted_pairs} for duel in duels]
    game, rules = league["game"], _rules(league["ruleset"])
    earlier = [run for run in history if (run["game"], run["rules"]) == (game, rules)]
    unreliable = list(dict.fromkeys(bot for duel in duels for bot in failing_bots(duel)))
    failed = {*unreliable, *(it["bot"] for it in league["not_loaded"])} - {*league["excused"]}
    weaker = []
    if all(duel["counted"] or failed.isdisjoint(failing_bots(duel)) for duel in duels):
        # A house bot cannot weaken, and would be blamed when its opponent's data files improve.
        weaker = regressions(in_brief(counted), _baselines(earlier), untested=HOUSE_BOTS)
    return {name: league[name] for name in ("format", "kind", "seed", "system", "bots")} | {
        "time": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "game": game,
        "ruleset": ruleset_name(league["ruleset"]),
        "rules": rules,
        "anchors": league["anchors"],
        "games": sum(duel["games"] for duel in duels),
        "standings": _standings(duels, league),
        "duels": duels,
        "not_loaded": league["not_loaded"],
        "errors": list(errors),
        "unreliable": unreliable,
        # A bot that forfeits so often is either shown to be weaker, or not measured at all.
        "void": bool(failed or not counted) and not weaker,
        "regressions": weaker,
        "history": [_in_the_trend(run, league) for run in earlier[1 - TREND_RUNS :]],
    }


def _rules(ruleset: Reference) -> str:
    """Returns a built-in ruleset's name, or a hash of a custom one. It tells comparable runs."""
    if isinstance(ruleset, str):
        return ruleset
    return sha256(json.dumps(ruleset, sort_keys=True).encode()).hexdigest()[:16]


def _tested(league: Json) -> list[str]:
    """Lists the bots under test: the author's own, or a gauntlet's first if it is one."""
    own = [bot for bot in league["bots"] if bot not in HOUSE_BOTS]
    return own[:1] if league["system"] == "gauntlet" and league["bots"][0] in own else own


def _counted(
    duels: list[Json], failing: Callable[[Json], Collection[str]], tested: Collection[str]
) -> list[Json]:
    """Once the opponent of a bot under test has failed, no duel with a failing bot counts."""
    is_spoiled = any(
        bot in tested and opponent in failing(duel) for duel, bot, opponent, _ in sides(duels)
    )
    return [duel for duel in duels if not (is_spoiled and failing(duel))]


def _in_the_trend(run: Json, league: Json) -> Json:
    """Fits the run again, so that the whole trend is on this league's scale."""
    duels = _counted(run["duels"], _failing_in(run), _tested(league))
    fitted = standings(duels, league["anchors"])
    return {"time": run["time"], "standings": fitted, "regressions": run["regressions"]}


def _standings(duels: list[Json], league: Json) -> list[Json]:
    """A bot with no duel that counts comes last, with its bare score and no rating."""
    rows = standings([duel for duel in duels if duel["counted"]], league["anchors"])
    rated = {row["bot"] for row in rows}
    unrated = {"elo": None, "elo_interval": None}
    rows += [row | unrated for row in standings(duels) if row["bot"] not in rated]
    return [row | {"faults": _faults(row["bot"], duels)} for row in rows]


def _failing_in(run: Json) -> Callable[[Json], set[str]]:
    """Returns what finds a duel's bots that forfeited too often. A history counts that by run."""
    rows = run["standings"]
    failed = {row["bot"] for row in rows if are_too_many(sum(row["faults"].values()), row["games"])}
    return lambda duel: failed.intersection(duel["bots"])


def _baselines(runs: list[Json]) -> list[Json]:
    """Drops the duels of bots that failed, and counts a run repeated on one seed once."""
    return [
        run | {"duels": list(filterfalse(_failing_in(run), run["duels"]))}
        for run in {(run["seed"], str(run["duels"])): run for run in runs}.values()
    ]


def _faults(bot: str, duels: list[Json]) -> dict[str, int]:
    faults = Counter[str]()
    for duel in duels:
        if bot in duel["bots"]:
            faults.update(duel["faults"][duel["bots"].index(bot)])
    return dict(faults.most_common())
