"""Playtests: each bot plays itself under each ruleset, on the same seeds."""

from typing import Final

from tachiai_lab.playtest import card_study
from tachiai_lab.playtest.card_advice import with_verdicts
from tachiai_lab.playtest.estimates import Count, Sums, change, estimate
from tachiai_lab.playtest.measure import Measure, is_share
from tachiai_lab.playtest.measures import measure_of
from tachiai_lab.playtest.self_play import SelfPlay
from tachiai_lab.runner.rows import Chunk
from tachiai_lab.seats.players import Seating
from tachiai_shared.games import Json
from tachiai_shared.games.registry import find_game
from tachiai_shared.words import LANGUAGES, words_for

#: Sentences on how one ruleset differs from the first.
MAX_DIFFERENCES: Final = 60

Counts = dict[str, list[Count]]


def play_chunk(plan: Json, chunk: Chunk, seating: Seating) -> Json:
    """Each metric's counts game by game, for pairing, and each card's in sum."""
    row = plan["rows"][chunk.row]
    ruleset = plan["rulesets"][row["ruleset"]]
    play = SelfPlay(plan["game"], ruleset, row["bot"], seating, plan["seed"])
    games = [play.measured(number, by_card=True) for number in chunk.seeds]
    metrics = {name: [counts[name] for counts, _ in games] for name in games[0][0]}
    play.forget()
    metrics["skill_gap"] = [play.skill(number) for number in chunk.seeds]
    cards = card_study.study(play, chunk.seeds, games)
    play.forget()
    return {"metrics": metrics} | cards


def findings(plan: Json, by_row: list[list[Json]]) -> Json:
    """From each row's results in order. The metrics count only the seeds that every row has."""
    games = min(sum(len(chunk["metrics"]["skill_gap"]) for chunk in row) for row in by_row)
    game, names = find_game(plan["game"]), plan["ruleset_names"]
    rulesets = [game.ruleset(ruleset) for ruleset in plan["rulesets"]]
    measure = measure_of(game.id)
    baselines: dict[str, Counts] = {}
    rows = []
    for row, chunks in zip(plan["rows"], by_row, strict=True):
        counts = {
            name: [count for chunk in chunks for count in chunk["metrics"][name]][:games]
            for name in sorted(chunks[0]["metrics"])
        }
        ruleset = rulesets[row["ruleset"]]
        rows.append(
            {
                "ruleset": names[row["ruleset"]],
                "bot": row["bot"],
                "games": games,
                "metrics": _metrics(measure, counts, baselines.get(row["bot"])),
                "cards": with_verdicts(card_study.table(measure, ruleset, chunks), games),
            }
        )
        baselines.setdefault(row["bot"], counts)
    changes = [
        {"ruleset": name, "moved": _moved(measure, [row for row in rows if row["ruleset"] == name])}
        | _differences(game.id, rulesets[0], ruleset)
        for name, ruleset in zip(names[1:], rulesets[1:], strict=True)
    ]
    return {"warnings": plan["warnings"], "changes": changes, "rulesets": names, "results": rows}


def _metrics(measure: type[Measure], counts: Counts, baseline: Counts | None) -> Json:
    metrics = {}
    for name, games in counts.items():
        found = change(games, baseline[name] if baseline else [])
        found["direction"] = measure.direction(name, found["change_interval"])
        metrics[name] = estimate(Sums.of(games), is_share(name)) | found
    return metrics


def _moved(measure: type[Measure], rows: list[Json]) -> list[str]:
    """The questions' metrics that every bot saw move, and the same way."""
    asked = [question.metric for question in measure.QUESTIONS]
    return [
        name
        for name in asked
        if {row["metrics"][name]["direction"] for row in rows} in ({"above"}, {"below"})
    ]


def _differences(game: str, first: Json, other: Json) -> Json:
    told = {lang: words_for(game, lang).differences(first, other) for lang in LANGUAGES}
    more = max(0, len(told["en"]) - MAX_DIFFERENCES)
    return {lang: sentences[:MAX_DIFFERENCES] for lang, sentences in told.items()} | {"more": more}
