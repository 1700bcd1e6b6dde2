"""The answer and the charts of a nightly run's page."""

from collections import defaultdict
from typing import Final

from tachiai_lab.duel.page import pairing, score, scores_chart
from tachiai_lab.duel.results import failing_bots
from tachiai_lab.league.page import no_verdict, weakened
from tachiai_lab.playtest import page as playtest_page
from tachiai_lab.report.answers import Answer, Chart
from tachiai_lab.report.wording import Wording
from tachiai_shared.games import Json
from tachiai_shared.report import charts, game_name

CHARTED_NIGHTS: Final = 45


def content(report: Json, words: Wording) -> Json:
    by_game = defaultdict(list)
    for duel in report["duels"]:
        by_game[game_name(duel["game"])].append(duel)
    return {
        "answers": [_answer(report, words)],
        "duels": by_game,
        "charts": [scores_chart(name, duels, words) for name, duels in by_game.items()],
        "history": [_history(report, duel, words) for duel in report["duels"] if report["history"]],
        "playtests": [
            playtest_page.content(playtest, Wording(words.lang, playtest["game"]))
            for playtest in report["playtests"]
        ],
    }


def _answer(report: Json, words: Wording) -> Answer:
    if failed := [bot for duel in report["duels"] for bot in failing_bots(duel)]:
        otherwise = no_verdict(failed, words)
    else:
        otherwise = words("nightly.steady" if report["history"] else "nightly.first")
    return weakened(report, otherwise, words("nightly.note"), words)


def _history(report: Json, duel: Json, words: Wording) -> Chart:
    nights = [
        charts.Run(
            words.plain("nightly.day", month=night["date"][5:7], day=night["date"][8:]),
            score(past, words),
        )
        for night in [*report["history"], report][-CHARTED_NIGHTS:]
        for past in night["duels"]
        if (past["game"], past["bots"]) == (duel["game"], duel["bots"])
    ]
    title = pairing(duel, words)
    return Chart(
        title, game_name(duel["game"]), charts.history(title, nights, words.ticks("score"))
    )
