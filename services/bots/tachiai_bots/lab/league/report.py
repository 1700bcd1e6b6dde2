"""A league's report, and the shorter form of it that a history keeps."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Final

from tachiai_bots.lab.duels import Scoreboard
from tachiai_bots.lab.league.plan import League
from tachiai_bots.lab.reports import heading
from tachiai_bots.lab.rulesets import ruleset_name
from tachiai_shared.games import Json
from tachiai_shared.house import HOUSE_BOTS
from tachiai_shared.strength.figures import TREND_RUNS
from tachiai_shared.strength.regressions import regressions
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
    earlier = [run for run in history if (run["game"], run["rules"]) == (league.game, league.rules)]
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
        "standings": [
            row | {"faults": _faults(row["bot"], duels)} for row in standings(duels, league.anchors)
        ],
        "duels": duels,
        # A house bot cannot weaken, and would be blamed when its opponent's data files improve.
        "regressions": regressions(_in_brief(duels), _distinct(earlier), untested=HOUSE_BOTS),
        # Fitted again, so that the whole trend is on this run's scale.
        "history": [
            {
                "time": run["time"],
                "standings": standings(run["duels"], league.anchors),
                "regressions": run["regressions"],
            }
            for run in earlier[1 - TREND_RUNS :]
        ],
    }


def history_entry(report: Json) -> Json:
    return {name: report[name] for name in _KEPT} | {"duels": _in_brief(report["duels"])}


def _in_brief(duels: list[Json]) -> list[Json]:
    return [{name: duel[name] for name in _KEPT_OF_A_DUEL} for duel in duels]


def _distinct(runs: list[Json]) -> list[Json]:
    """A run that was repeated on the same seed is the same evidence, so it counts once."""
    return list({(run["seed"], str(run["duels"])): run for run in runs}.values())


def _faults(bot: str, duels: list[Json]) -> dict[str, int]:
    faults = Counter[str]()
    for duel in duels:
        if bot in duel["bots"]:
            faults.update(duel["faults"][duel["bots"].index(bot)])
    return dict(faults.most_common())
