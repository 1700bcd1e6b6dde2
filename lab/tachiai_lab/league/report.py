"""A league's report, and the shorter form of it that a history keeps."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Final

from tachiai_lab.duel.results import Scoreboard, failing_bots
from tachiai_lab.league.plan import League
from tachiai_lab.runner.reports import heading
from tachiai_lab.runner.rulesets import ruleset_name
from tachiai_shared.games import Json
from tachiai_shared.house import HOUSE_BOTS
from tachiai_shared.strength.figures import TREND_RUNS
from tachiai_shared.strength.regressions import regressions
from tachiai_shared.strength.reliability import are_too_many
from tachiai_shared.strength.samples import sides
from tachiai_shared.strength.scale import standings

FORMAT: Final = 1

_KEPT: Final = ("format", "kind", "time", "game", "rules", "seed", "standings", "regressions")
_KEPT_OF_A_DUEL: Final = ("game", "bots", "bot_versions", "pentanomial")


def league_report(
    league: League, scoreboards: Sequence[Scoreboard], history: Sequence[Json] = ()
) -> Json:
    """Of the `history`, only runs of the same game and rules count."""
    duels = [
        heading(board.plan)
        | {"bot_versions": {bot: league.versions[bot] for bot in board.plan["bots"]}}
        | board.findings()
        for board in scoreboards
        if board.games
    ]
    counted = _counted(duels, failing_bots, league.tested)
    duels = [duel | {"counted": duel in counted} for duel in duels]
    earlier = [run for run in history if (run["game"], run["rules"]) == (league.game, league.rules)]
    unreliable = list(dict.fromkeys(bot for duel in duels for bot in failing_bots(duel)))
    weaker = []
    if all(duel["counted"] for duel in duels):
        # A house bot cannot weaken, and would be blamed when its opponent's data files improve.
        weaker = regressions(_in_brief(duels), _baselines(earlier), untested=HOUSE_BOTS)
    return {
        "format": FORMAT,
        "kind": "league",
        "time": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "game": league.game,
        "ruleset": ruleset_name(league.duels[0]["ruleset"]),
        "rules": league.rules,
        "seed": league.seed,
        "system": league.system,
        "bots": list(league.versions),
        "anchors": league.anchors,
        "games": sum(duel["games"] for duel in duels),
        "standings": _standings(duels, league),
        "duels": duels,
        "unreliable": unreliable,
        # A bot that forfeits so often is either shown to be weaker, or not measured at all.
        "void": bool(unreliable) and not weaker,
        "regressions": weaker,
        "history": [_in_the_trend(run, league) for run in earlier[1 - TREND_RUNS :]],
    }


def history_entry(report: Json) -> Json:
    return {name: report[name] for name in _KEPT} | {"duels": _in_brief(report["duels"])}


def _in_brief(duels: list[Json]) -> list[Json]:
    return [{name: duel[name] for name in _KEPT_OF_A_DUEL} for duel in duels]


def _counted(
    duels: list[Json], failing: Callable[[Json], Collection[str]], tested: Collection[str]
) -> list[Json]:
    """Once the opponent of a bot under test has failed, no duel with a failing bot counts."""
    is_spoiled = any(
        bot in tested and opponent in failing(duel) for duel, bot, opponent, _ in sides(duels)
    )
    return [duel for duel in duels if not (is_spoiled and failing(duel))]


def _in_the_trend(run: Json, league: League) -> Json:
    """Fits the run again, so that the whole trend is on this league's scale."""
    duels = _counted(run["duels"], partial(_failed, run), league.tested)
    fitted = standings(duels, league.anchors)
    return {"time": run["time"], "standings": fitted, "regressions": run["regressions"]}


def _standings(duels: list[Json], league: League) -> list[Json]:
    """A bot with no duel that counts comes last, with its bare score and no rating."""
    rows = standings([duel for duel in duels if duel["counted"]], league.anchors)
    rated = {row["bot"] for row in rows}
    unrated = {"elo": None, "elo_interval": None}
    rows += [row | unrated for row in standings(duels) if row["bot"] not in rated]
    return [row | {"faults": _faults(row["bot"], duels)} for row in rows]


def _failed(run: Json, duel: Json) -> set[str]:
    """Returns the duel's bots that forfeited too often. A history counts that by run."""
    return {
        row["bot"]
        for row in run["standings"]
        if row["bot"] in duel["bots"] and are_too_many(sum(row["faults"].values()), row["games"])
    }


def _baselines(runs: list[Json]) -> list[Json]:
    """Drops the duels of bots that failed, and counts a run repeated on one seed once."""
    return [
        run | {"duels": [duel for duel in run["duels"] if not _failed(run, duel)]}
        for run in {(run["seed"], str(run["duels"])): run for run in runs}.values()
    ]


def _faults(bot: str, duels: list[Json]) -> dict[str, int]:
    faults = Counter[str]()
    for duel in duels:
        if bot in duel["bots"]:
            faults.update(duel["faults"][duel["bots"].index(bot)])
    return dict(faults.most_common())
