"""The plain answers of a duel, and of a night's duels."""

from markupsafe import Markup

from tachiai_lab.duel.results import failing_bots
from tachiai_lab.playtest.estimates import side
from tachiai_lab.report.answers import Answer, Finding
from tachiai_lab.report.wording import Wording
from tachiai_shared.games import Json
from tachiai_shared.games.registry import find_game
from tachiai_shared.strength.reliability import are_too_many


def is_void(duel: Json) -> bool:
    """Reads the counts, since a report of an earlier release has no `void`."""
    return are_too_many(duel["forfeits"][1], duel["games"])


def duel_answers(report: Json, words: Wording) -> list[Answer]:
    first, second = map(words.name, report["bots"])
    score = words(
        "duel.score",
        first=first,
        score=words.percent(report["score"], 1),
        span=words.span("score", report["score_interval"]),
        games=words.number(report["games"]),
    )
    answers = [Answer(words("duel.question"), _stronger(report, words), [score])]
    if is_void(report):
        answers = [Answer(words("duel.question"), words("duel.void", second=second))]
    elif sprt := report["sprt"]:
        elo0, elo1 = (words.number(sprt[key], int(sprt[key] % 1 > 0)) for key in ("elo0", "elo1"))
        verdict = words(f"duel.{sprt['verdict']}", first=first, elo0=elo0, elo1=elo1)
        answers.append(Answer(words("duel.sprt"), verdict, [words("duel.sprt_note")]))
    if fault := report["first_fault"]:
        one, other = report["forfeits"]
        forfeits = words("duel.forfeits", first=first, second=second, one=one, other=other)
        found = words(
            "duel.fault", bot=words.name(fault["bot"]), game=fault["game"], detail=fault["detail"]
        )
        answers.append(Answer(words("duel.faults"), forfeits, [found]))
    return answers


def nightly_answers(report: Json, words: Wording) -> list[Answer]:
    findings = [
        Finding(
            "bad",
            Markup("{}, {}").format(words.name(found["bot"]), find_game(found["game"]).name),
            words(
                "nightly.regression",
                opponent=words.name(found["opponent"]),
                score=words.percent(found["score"], 1),
                baseline=words.percent(found["baseline"], 1),
            ),
        )
        for found in report["regressions"]
    ]
    weaker = dict.fromkeys(words.name(found["bot"]) for found in report["regressions"])
    failed = dict.fromkeys(
        words.name(bot) for duel in report["duels"] for bot in failing_bots(duel)
    )
    if weaker:
        headline = words("nightly.weaker", bots=words.listed(weaker))
    elif failed:
        headline = words("nightly.void", bots=words.listed(failed))
    else:
        headline = words("nightly.steady" if report["history"] else "nightly.first")
    return [Answer(words("nightly.question"), headline, [words("nightly.note")], findings)]


def _stronger(report: Json, words: Wording) -> Markup:
    first, second = map(words.name, report["bots"])
    verdict = side(report["score_interval"], 0.5)
    if verdict == "unclear":
        return words("duel.unclear", first=first, second=second)
    winner, loser = (first, second) if verdict == "above" else (second, first)
    return words("duel.stronger", winner=winner, loser=loser)
