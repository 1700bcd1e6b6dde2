"""The charts of a playtest's page, and all else that its template shows."""

from typing import Final

from tachiai_lab.playtest.answers import playtest_answers, playtest_changes, playtest_introduction
from tachiai_lab.playtest.card_answers import shared_card_changes
from tachiai_lab.playtest.findings import Playtest
from tachiai_lab.playtest.measure import Question
from tachiai_lab.playtest.real_answers import real_answers
from tachiai_lab.playtest.verdict_answers import verdict_answers
from tachiai_lab.report.answers import Chart
from tachiai_lab.report.wording import Wording
from tachiai_shared.games import Json
from tachiai_shared.report.charts import Point, intervals

CHARTED_CARDS: Final = 10
#: A chart has shapes for so many. The tables have all.
MOST_SERIES: Final = 4
_COLUMN: Final = "cards.columns."


def content(report: Json, words: Wording) -> Json:
    test = Playtest(report)
    charts = [_metric_chart(test, question, words) for question in test.questions if test.bots]
    if test.bots and (cards := _charted_cards(test)):
        charts.append(_cards_chart(test, cards, words))
    verdict, *rivals = (answer for _, answer in verdict_answers(test, words))
    columns = [key.removeprefix(_COLUMN) for key in words.plain.entries if key.startswith(_COLUMN)]
    return {
        "test": test,
        "words": words,
        "introduction": playtest_introduction(test, words),
        "verdict": verdict,
        "rivals": rivals,
        "real": [answer for _, answer in real_answers(test, words)],
        "answers": playtest_answers(test, words),
        "charts": charts,
        "changes": playtest_changes(test, words),
        "columns": columns,
        "shared_card_changes": shared_card_changes,
    }


def _metric_chart(test: Playtest, question: Question, words: Wording) -> Chart:
    metric, mark = question.metric, question.mark

    series = {_series_of(row): row for name in test.rulesets for row in test.entries(name)}
    shown = list(series)[:MOST_SERIES]

    def points(ruleset: str) -> list[Point]:
        found = {_series_of(row): row["metrics"][metric] for row in test.entries(ruleset)}
        return [
            Point(it["value"], it["interval"], words.marked(metric, it))
            if (it := found.get(each))
            else Point(None, None, "")
            for each in shown
        ]

    rows = [(words.ruleset_title(test.label(name)), points(name)) for name in test.rulesets]
    title, note = words.metric(metric), words.text(words.meaning(metric))
    if mark is not None:
        note += " " + words.asked(question, "mark")
    legend = [words.players(series[each]).striptags() for each in shown]
    return Chart(title, note, intervals(title, rows, words.ticks(metric), mark), legend)


def _series_of(entry: Json) -> tuple[str | None, str | None]:
    return entry["bot"], entry.get("players")


def _charted_cards(test: Playtest) -> list[tuple[str, Json]]:
    """Returns the cards that differ most surely from a blank, the best first."""
    cards = test.cards(test.subject, test.lead)
    effects = [(card["name"], card["metrics"].get("win_effect")) for card in cards]
    known = [(name, found) for name, found in effects if found and found["interval"]]
    known.sort(key=lambda card: min(-card[1]["interval"][0], card[1]["interval"][1]))
    return sorted(known[:CHARTED_CARDS], key=lambda card: -card[1]["value"])


def _cards_chart(test: Playtest, cards: list[tuple[str, Json]], words: Wording) -> Chart:
    def point(found: Json) -> Point:
        return Point(found["value"], found["interval"], words.figure("win_effect", found["value"]))

    rows = [(words.game.card_name(name), [point(found)]) for name, found in cards]
    title = words.plain("cards.chart")
    svg = intervals(title, rows, words.ticks("win_effect"), 0)
    note = words("cards.note", ruleset=words.ruleset(test.subject))
    return Chart(title, note, svg, [words.bot_name(test.lead).striptags()])
