"""What a balance search's page says."""

from markupsafe import Markup

from tachiai_lab.report.answers import Answer, Finding
from tachiai_lab.report.wording import Wording
from tachiai_shared.games import Json

_TONES = {"met": "good", "unclear": "split", "missed": "bad"}


def balance_summary(report: Json, words: Wording) -> Answer:
    first, second = map(words.bot, report["bots"])
    if report["meets_goals"]:
        fewest = len(report["candidates"][0]["changes"])
        headline = words("balance.found" if fewest else "balance.found.none", count=fewest)
    else:
        key = "balance.unfinished" if "stopped" in report else "balance.nothing"
        headline = words(key, most=report["max_changes"])
    tried = words(
        "balance.tried",
        rulesets=words.number(report["rulesets_tried"]),
        games=words.number(report["games"]),
        budget=words.number(report["budget"]),
        first=first,
        second=second,
    )
    goals = words.listed(map(words.goal, report["goals"]))
    findings = [Finding("plain", words("balance.goals"), goals)]
    if report["locks"]:
        locks = words.listed(_lock_in_words(lock, words) for lock in report["locks"])
        findings.append(Finding("plain", words("balance.locks"), locks))
    question = words("balance.question", ruleset=words.ruleset(report["ruleset"]))
    return Answer(question, headline, [tried], findings)


def candidate_answers(report: Json, words: Wording) -> list[Answer]:
    return [
        Answer(
            words("balance.candidate", number=number),
            words(f"balance.{_outcome(candidate)}", bot=words.bot_name(report["bots"][1])),
            findings=[
                _goal_finding(report, candidate, place, words)
                for place in range(len(report["goals"]))
            ],
            listed=[_in_lines(it, words) for it in candidate["changes_by_language"][words.lang]]
            or [words("balance.unchanged")],
        )
        for number, candidate in enumerate(report["candidates"], 1)
    ]


def _in_lines(change: str, words: Wording) -> Markup:
    return Markup("<br> ").join(map(words.text, change.split("\n")))


def _lock_in_words(lock: str, words: Wording) -> Markup:
    if f"balance.groups.{lock}" in words.plain:
        return words(f"balance.groups.{lock}")
    keys = (f"option.{lock.replace('-', '_')}", f"variant.{lock}", f"card.{lock}")
    return words.name(next((words.game(key) for key in keys if key in words.game), lock))


def _outcome(candidate: Json) -> str:
    if candidate["meets_goals"]:
        return "meets"
    if "missed" in (candidate["second_bot_verdicts"] or ()):
        return "second_bot_objects"
    return "misses" if "missed" in (candidate["verdicts"] or ()) else "unconfirmed"


def _goal_finding(report: Json, candidate: Json, place: int, words: Wording) -> Finding:
    goal = report["goals"][place]
    metric, after = goal["metric"], candidate["metrics"][goal["metric"]]
    verdict = candidate["verdicts"][place] if candidate["verdicts"] else "unclear"
    before = report["baseline"]["metrics"].get(metric, {}).get("value")
    text = words(
        "playtest.moved",
        before=words.figure(metric, before, exact=True),
        after=_with_interval(metric, after, words),
    )
    if second := candidate["second_bot_metrics"].get(metric):
        figure = _with_interval(metric, second, words)
        bot = words.bot_name(report["bots"][1])
        text += " " + words("answers.other_bot", bot=bot, figure=figure)
        verdict = "missed" if candidate["second_bot_verdicts"][place] == "missed" else verdict
    label = words(f"balance.verdicts.{verdict}", goal=words.goal(goal))
    return Finding(_TONES[verdict], label, text)


def _with_interval(metric: str, found: Json, words: Wording) -> Markup:
    figure = words.text(words.figure(metric, found["value"], exact=True))
    return figure + (
        Markup(" ({})").format(words.span(metric, found["interval"])) if found["interval"] else ""
    )
