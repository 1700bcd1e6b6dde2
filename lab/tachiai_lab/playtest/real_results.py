"""The entries of a playtest's `results` that come from real matches."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Final

import orjson

from tachiai_lab.playtest import card_study
from tachiai_lab.playtest.estimates import Count, Sums, apart, estimate, widened
from tachiai_lab.playtest.findings import MINUTES
from tachiai_lab.playtest.measure import Measure, is_share
from tachiai_lab.playtest.real_play import RealMatch
from tachiai_lab.playtest.records import MOST_FUN
from tachiai_shared.games import Game, IllegalAction, Json

#: The metrics that only real matches have.
OWN_METRICS: Final = (MINUTES, "seconds_per_decision", "gave_up_rate", "fun")
#: With fewer whole matches, the intervals are too rough to claim a difference.
LEAST_MATCHES: Final = 10
#: A card is called never played once people have held it in this many matches.
LEAST_HELD: Final = 3
MAX_COMMENTS: Final = 50


def measure_chunk(game: Game, ruleset: Json, records: Sequence[str]) -> Json:
    matches = []
    for record in records:
        # A server's record may be of a game whose package has changed its rules since.
        with suppress(IllegalAction):
            matches.append(RealMatch(game, ruleset, orjson.loads(record)))
    return {
        "matches": [match.counts() for match in matches],
        "thinking": [match.thinking() for match in matches],
        "feedback": [feedback for match in matches for feedback in match.feedback],
        "cards": card_study.sums_by_card(match.card_counts() for match in matches),
    }


def entry(
    measure: type[Measure], ruleset: Json, chunks: Sequence[Json], first: Json | None
) -> Json:
    """Returns one group's figures. `first` is that group's entry for the first ruleset."""
    matches, thinking, feedback = (
        [item for chunk in chunks for item in chunk[part]]
        for part in ("matches", "thinking", "feedback")
    )
    games = sum("decisions_per_game" in match for match in matches)
    usual = {"skill_gap", *measure.goal_metrics(), *OWN_METRICS}
    metrics = {name: _estimate(name, matches) for name in sorted(usual.union(*matches))}
    for name, found in metrics.items():
        found |= apart(found, first["metrics"].get(name) if first else None)
        is_enough = first is not None and min(games, first["games"]) >= LEAST_MATCHES
        interval = widened(found["change_interval"], len(metrics)) if is_enough else None
        found["direction"] = measure.direction(name, interval)
    moments = [
        {"moment": it} | _estimate("", thinking, it) for it in sorted(set().union(*thinking))
    ]
    return {
        "matches": len(matches),
        "games": games,
        "metrics": metrics,
        "cards": _cards(measure, ruleset, chunks),
        "thinking": sorted(filter(lambda it: it["value"], moments), key=lambda it: -it["value"]),
        "answers": [sum(it["fun"] == fun for it in feedback) for fun in range(1, MOST_FUN + 1)],
        "comments": [it for it in feedback if it["comment"]][:MAX_COMMENTS],
    }


def _estimate(name: str, matches: Sequence[dict[str, Count]], key: str = "") -> Json:
    sums = Sums.of([match.get(key or name, (0, 0)) for match in matches])
    # As a share of the scale, a few equal answers do not look certain.
    found = estimate(sums, is_share(name) or name == "fun")
    if name == "fun" and found["interval"]:
        value, *ends = (1 + (MOST_FUN - 1) * it for it in (found["value"], *found["interval"]))
        return {"value": round(value, 6), "interval": [round(end, 6) for end in ends]}
    if found["interval"] and (key or name in OWN_METRICS):
        found["interval"][0] = max(0.0, found["interval"][0])
    return found


def _cards(measure: type[Measure], ruleset: Json, chunks: Sequence[Json]) -> list[Json]:
    """A card's only verdict is the plain fact that nobody played it."""
    rows = card_study.table(measure, ruleset, chunks)
    for key, row in zip(measure.cards(ruleset), rows, strict=True):
        found = [chunk["cards"][key]["unplayed_rate"] for chunk in chunks if key in chunk["cards"]]
        held = Sums.total(found)
        is_unplayed = held.games >= LEAST_HELD and held.top == held.bottom
        row |= {"held": held.games, "verdict": "never_played" if is_unplayed else None}
        if row["kind"] in measure.SHARED_KINDS:
            row["changes"] = None
    return rows


def unlike_bots(measure: type[Measure], real: Json, bots: Json) -> Json:
    """Returns the questions' metrics in which the real matches clearly lie above or below."""
    asked = [it.metric for it in measure.QUESTIONS if real["metrics"][it.metric]["interval"]]
    ways = {}
    for name in asked if min(real["games"], bots["games"]) >= LEAST_MATCHES else ():
        interval = apart(real["metrics"][name], bots["metrics"][name])["change_interval"]
        # Twice the metrics, since people's matches and those against bots are both compared.
        ways[name] = measure.direction(name, widened(interval, 2 * len(asked), real["games"]))
    found = {way: [name for name in ways if ways[name] == way] for way in ("above", "below")}
    return {"bot": bots["bot"]} | found


def in_minutes(decisions: Json, pace: float) -> Json:
    """Returns the bots' `decisions_per_game` as minutes. The intervals take the pace as exact."""

    def scaled(figure: Any) -> Any:
        if isinstance(figure, list):
            return list(map(scaled, figure))
        return round(figure * pace / 60, 6) if isinstance(figure, int | float) else figure

    return {name: scaled(figure) for name, figure in decisions.items()}


def pace_of(entries: Sequence[Json]) -> float | None:
    """Returns a person's seconds for a decision, from matches between people if there are any."""
    for group in ("people", "against_bots"):
        timed = [
            (found["value"], it["matches"])
            for it in entries
            if it["players"] == group
            and (found := it["metrics"]["seconds_per_decision"])["interval"]
        ]
        if timed:
            total = sum(seconds * count for seconds, count in timed)
            return round(float(total / sum(count for _, count in timed)), 3)
    return None
