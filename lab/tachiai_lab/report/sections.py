"""What each kind of page holds, for its template."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Final

from markupsafe import Markup

from tachiai_lab.balance.answers import balance_summary, candidate_answers
from tachiai_lab.duel.answers import duel_answers, is_void, nightly_answers
from tachiai_lab.playtest.answers import playtest_answers, playtest_changes, playtest_introduction
from tachiai_lab.playtest.card_answers import judge_changes
from tachiai_lab.playtest.findings import Playtest
from tachiai_lab.playtest.measure import direction, is_in_points, is_percentage
from tachiai_lab.report.charts import Charts, Point
from tachiai_lab.report.wording import Wording, printable
from tachiai_shared.games import Json
from tachiai_shared.games.registry import find_game

CHARTED_CARDS: Final = 10
CHARTED_NIGHTS: Final = 45


@dataclass
class Chart:
    title: str
    note: str
    svg: Markup
    legend: list[str] = field(default_factory=list)


def playtest_page(report: Json, words: Wording, charts: Charts | None = None) -> Json:
    test, charts = Playtest(report), charts or Charts()
    drawn = [_metric_chart(test, one.metric, one.mark, words, charts) for one in test.questions]
    if cards := _charted_cards(test):
        drawn.append(_cards_chart(test, cards, words, charts))
    return {
        "report": report,
        "game": find_game(test.game).name,
        "test": test,
        "introduction": playtest_introduction(test, words),
        "answers": playtest_answers(test, words),
        "charts": drawn,
        "changes": playtest_changes(test, words),
        "direction": direction,
        "judge_changes": judge_changes,
    }


def duel_page(report: Json, words: Wording) -> Json:
    charts = Charts()
    title = words.plain("duel.pairs")
    pairs = [
        (words.number(halves / 2, halves % 2), Point(count, None, words.number(count)))
        for halves, count in enumerate(report["pentanomial"])
    ]
    note = words("duel.pairs_note", first=words.name(report["bots"][0]))
    drawn = [
        _scores_chart(words.plain("duel.chart"), [report], words, charts),
        Chart(title, note, charts.bars(title, pairs)),
    ]
    return {
        "report": report,
        "game": find_game(report["game"]).name,
        "answers": duel_answers(report, words),
        "charts": [] if is_void(report) else drawn,
    }


def nightly_page(report: Json, words: Wording) -> Json:
    charts = Charts()
    games = {duel["game"]: find_game(duel["game"]).name for duel in report["duels"]}
    by_game = {
        name: [duel for duel in report["duels"] if duel["game"] == game]
        for game, name in games.items()
    }
    return {
        "report": report,
        "answers": nightly_answers(report, words),
        "duels": by_game,
        "charts": [_scores_chart(name, duels, words, charts) for name, duels in by_game.items()],
        "history": [
            _history_chart(report, duel, words, charts)
            for duel in report["duels"]
            if report["history"]
        ],
        "playtests": [playtest_page(playtest, words, charts) for playtest in report["playtests"]],
    }


def balance_page(report: Json, words: Wording) -> Json:
    return {
        "report": report,
        "game": find_game(report["game"]).name,
        "summary": balance_summary(report, words),
        "candidates": candidate_answers(report, words),
    }


SECTIONS: Final[dict[str, Callable[[Json, Wording], Json]]] = {
    "duel": duel_page,
    "playtest": playtest_page,
    "balance": balance_page,
    "nightly": nightly_page,
}


def _metric_chart(
    test: Playtest, metric: str, mark: float | None, words: Wording, charts: Charts
) -> Chart:
    def point(found: Json) -> Point:
        return Point(found["value"], found["interval"], words.marked(metric, found))

    rows = [
        (
            words.ruleset_title(test.label(ruleset)),
            [point(test.metric(metric, ruleset, bot)) for bot in test.bots],
        )
        for ruleset in test.rulesets
    ]
    title = words.shared(f"metric.{metric}")
    svg = charts.intervals(title, rows, _ticks(metric, words), mark)
    note = words.shared(f"metric.{metric}.about")
    if mark is not None:
        note += " " + words.plain(f"questions.{metric}.mark")
    return Chart(title, note, svg, test.bots)


def _charted_cards(test: Playtest) -> list[tuple[str, Json]]:
    """The cards that differ most surely from a blank, the best first."""
    cards = test.cards(test.subject, test.lead)
    effects = [(card["name"], card["metrics"].get("win_effect")) for card in cards]
    known = [(name, found) for name, found in effects if found and found["interval"]]
    known.sort(key=lambda card: min(-card[1]["interval"][0], card[1]["interval"][1]))
    return sorted(known[:CHARTED_CARDS], key=lambda card: -card[1]["value"])


def _cards_chart(
    test: Playtest, cards: list[tuple[str, Json]], words: Wording, charts: Charts
) -> Chart:
    def point(found: Json) -> Point:
        return Point(found["value"], found["interval"], words.figure("win_effect", found["value"]))

    rows = [(words.shared.card_name(name), [point(found)]) for name, found in cards]
    title = words.plain("cards.chart")
    svg = charts.intervals(title, rows, _ticks("win_effect", words), 0)
    return Chart(title, words("cards.note", ruleset=words.ruleset(test.subject)), svg, [test.lead])


def _scores_chart(title: str, duels: list[Json], words: Wording, charts: Charts) -> Chart:
    rows = [(_pairing(duel, words), [_score(duel, words)]) for duel in duels]
    svg = charts.intervals(title, rows, _ticks("score", words), 0.5)
    return Chart(title, words.plain("duel.chart_note"), svg)


def _history_chart(report: Json, duel: Json, words: Wording, charts: Charts) -> Chart:
    nights = [
        (words.plain("nightly.day").format(*night["date"].split("-")), _score(past, words))
        for night in [*report["history"], report][-CHARTED_NIGHTS:]
        for past in night["duels"]
        if (past["game"], past["bots"]) == (duel["game"], duel["bots"])
    ]
    title = _pairing(duel, words)
    svg = charts.history(title, nights, _ticks("score", words))
    return Chart(title, find_game(duel["game"]).name, svg)


def _score(duel: Json, words: Wording) -> Point:
    return Point(duel["score"], duel["score_interval"], words.percent(duel["score"], 1))


def _pairing(duel: Json, words: Wording) -> str:
    first, second = map(printable, duel["bots"])
    return words.plain("duel.pairing").format(first=first, second=second)


def _ticks(metric: str, words: Wording) -> Callable[[float], str]:
    def tick(value: float) -> str:
        shown = round(100 * value if is_percentage(metric) else value, 3)
        places = next(places for places in range(4) if round(shown, places) == shown)
        if is_percentage(metric) and not is_in_points(metric):
            return f"{words.number(shown, places)}%" if 0 <= shown <= 100 else ""
        return words.number(shown, places)

    return tick
