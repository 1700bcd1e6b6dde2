"""The answers and charts of a duel's page."""

from collections.abc import Iterator

from tachiai_lab.playtest.estimates import side
from tachiai_lab.report.answers import Answer, Chart
from tachiai_lab.report.wording import Wording
from tachiai_shared.games import Json
from tachiai_shared.report import charts
from tachiai_shared.report.charts import Point
from tachiai_shared.strength.reliability import are_too_many


def content(duel: Json, words: Wording) -> Json:
    # A report of an earlier release has no `void`, so the counts decide.
    if are_too_many(duel["forfeits"][1], duel["games"]):
        void = words("duel.void", second=words.name(duel["bots"][1]))
        return {
            "answers": [Answer(words("duel.question"), void), *_faults(duel, words)],
            "charts": [],
        }
    return {
        "answers": [_stronger(duel, words), *_sequential_test(duel, words), *_faults(duel, words)],
        "charts": [
            scores_chart(words.plain("duel.chart"), [duel], words),
            _pairs_chart(duel, words),
        ],
    }


def scores_chart(title: str, duels: list[Json], words: Wording) -> Chart:
    rows = [(pairing(duel, words), [score(duel, words)]) for duel in duels]
    svg = charts.intervals(title, rows, words.ticks("score"), 0.5)
    return Chart(title, words("duel.chart_note"), svg)


def score(duel: Json, words: Wording) -> Point:
    return Point(duel["score"], duel["score_interval"], words.percent(duel["score"], 1))


def pairing(duel: Json, words: Wording) -> str:
    return words.plain("duel.pairing", first=duel["bots"][0], second=duel["bots"][1])


def _pairs_chart(duel: Json, words: Wording) -> Chart:
    title = words.plain("duel.pairs")
    pairs = [
        (words.number(halves / 2, halves % 2), Point(count, None, words.number(count)))
        for halves, count in enumerate(duel["pentanomial"])
    ]
    note = words("duel.pairs_note", first=words.name(duel["bots"][0]))
    return Chart(title, note, charts.bars(title, pairs))


def _stronger(duel: Json, words: Wording) -> Answer:
    first, second = map(words.name, duel["bots"])
    headline = {
        "above": words("duel.stronger", winner=first, loser=second),
        "below": words("duel.stronger", winner=second, loser=first),
        "unclear": words("duel.unclear", first=first, second=second),
    }[side(duel["score_interval"], 0.5)]
    scored = words(
        "duel.score",
        first=first,
        score=words.percent(duel["score"], 1),
        span=words.span("score", duel["score_interval"]),
        games=words.number(duel["games"]),
    )
    return Answer(words("duel.question"), headline, [scored])


def _sequential_test(duel: Json, words: Wording) -> Iterator[Answer]:
    if sprt := duel["sprt"]:
        elo0, elo1 = (words.number(sprt[key], int(sprt[key] % 1 > 0)) for key in ("elo0", "elo1"))
        first = words.name(duel["bots"][0])
        verdict = words(f"duel.{sprt['verdict']}", first=first, elo0=elo0, elo1=elo1)
        yield Answer(words("duel.sprt"), verdict, [words("duel.sprt_note")])


def _faults(duel: Json, words: Wording) -> Iterator[Answer]:
    if fault := duel["first_fault"]:
        (first, second), (one, other) = map(words.name, duel["bots"]), duel["forfeits"]
        forfeits = words("duel.forfeits", first=first, second=second, one=one, other=other)
        found = words("duel.fault", **fault | {"bot": words.name(fault["bot"])})
        yield Answer(words("duel.faults"), forfeits, [found])
