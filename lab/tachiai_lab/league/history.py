"""A league's history: its earlier runs in brief, one line of JSON each."""

import json
from typing import Final

from tachiai_lab.runner.plan import FORMAT
from tachiai_lab.runner.rows import MAX_GAMES
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.games.reading import read_int, read_list, shown

_KEPT: Final = ("format", "kind", "time", "game", "rules", "seed", "standings", "regressions")
_KEPT_OF_A_DUEL: Final = ("game", "bots", "bot_versions", "pentanomial")
_START: Final = f'{{"format": {FORMAT}, "kind": "league", '


def history_entry(report: Json) -> Json:
    return {name: report[name] for name in _KEPT} | {"duels": in_brief(report["duels"])}


def in_brief(duels: list[Json]) -> list[Json]:
    return [{name: duel[name] for name in _KEPT_OF_A_DUEL} for duel in duels]


def read_entry(line: str, place: str) -> Json | None:
    """Returns None for a run that was only partly written. Any other fault is `InvalidInput`."""
    try:
        run = json.loads(line)
    except (ValueError, RecursionError):
        if len(line) > 1 and _START.startswith(line[: len(_START)]):
            return None
        run = None
    if isinstance(run, dict) and run.get("kind") == "league" and run.get("format") != FORMAT:
        found = shown(run.get("format"))
        raise InvalidInput(place, f"This release reads format {FORMAT}, not {found}.")
    if not isinstance(run, dict) or not _is_run(run):
        raise InvalidInput(place, "This is no run of a league. Give --history its own file.")
    return run


def _is_run(run: Json) -> bool:
    try:
        texts = [run[name] for name in ("time", "game", "rules", "seed")]
        texts += [one[name] for one in run["regressions"] for name in ("game", "bot", "opponent")]
        for row in run["standings"]:
            texts.append(row["bot"])
            for count in (row["games"], *row["faults"].values()):
                read_int(count, "standings", 0, MAX_GAMES)
        for duel in run["duels"]:
            first, second = duel["bots"]
            texts += [duel["game"], first, second]
            texts += [version or "" for version in duel["bot_versions"].values()]
            for count in read_list(duel["pentanomial"], "pentanomial", 5, 5):
                read_int(count, "pentanomial", 0, MAX_GAMES)
    except (AttributeError, InvalidInput, KeyError, TypeError, ValueError):
        return False
    return all(isinstance(text, str) for text in texts)
