"""What a playtest says first: the verdict, the figures behind it, and the cards to look at."""

from typing import Final

from markupsafe import Markup

from tachiai_lab.playtest.card_answers import cards_to_look_at
from tachiai_lab.playtest.findings import MINUTES, Playtest
from tachiai_lab.playtest.verdicts import verdicts_of
from tachiai_lab.report.answers import Answer, Finding
from tachiai_lab.report.wording import Wording
from tachiai_shared.games import Json

TONES: Final = {"better": "good", "mixed": "split", "worse": "bad", "unclear": "plain"}
#: Figures that did not move are shown only up to this many in all.
SHOWN_FIGURES: Final = 3


def verdict_answers(test: Playtest, words: Wording) -> list[tuple[Json | None, Answer]]:
    """Returns the answer about the ruleset under test and then the others', each with its verdict.

    The first has no verdict if it is about the first ruleset, alone or against several.
    """
    # A report of an earlier release has the figures for verdicts, but none.
    verdicts = test.report.get("verdicts") or verdicts_of(test)
    found: list[tuple[Json | None, Answer]] = [
        (verdict, _compared(test, verdict, words))
        for verdict in sorted(verdicts, key=lambda it: it["ruleset"] != test.subject)
    ]
    if not verdicts:
        found.insert(0, (None, _alone(test, words)))
    elif test.subject == test.baseline and len(verdicts) > 1:
        found.insert(0, (None, _among_many(test, verdicts, words)))
    verdict, first = found[0]
    ruleset = verdict["ruleset"] if verdict else test.subject
    first.findings += cards_to_look_at(test, ruleset, words)
    if count := len(test.report.get("warnings", ())):
        first.sentences.append(words("verdict.warnings", count=count))
    return found


def _compared(test: Playtest, verdict: Json, words: Wording) -> Answer:
    name, word = verdict["ruleset"], verdict["verdict"]
    names = {"ruleset": words.ruleset(test.label(name)), "baseline": words.ruleset(test.baseline)}
    answer = Answer(words("verdict.question", **names), words(f"verdict.{word}"), tone=TONES[word])
    if not (pairs := test.pairs(name)):
        answer.sentences.append(words("verdict.no_matches"))
        return answer
    moved = dict.fromkeys([*verdict["better"], *verdict["worse"], *verdict["open"]])
    others = [it.metric for it in test.goals if it.metric not in moved]
    shown = list(moved | dict.fromkeys(others))[: max(SHOWN_FIGURES, len(moved))]
    answer.findings = [_figure(test, verdict, metric, words) for metric in shown]
    if verdict["more_games"]:
        answer.sentences.append(words("verdict.too_few", games=words.number(test.games)))
    before, after = (row["metrics"].get(MINUTES, {}).get("value") for row in pairs[0])
    if before and after:
        figures = {"before": words.figure(MINUTES, before), "after": words.figure(MINUTES, after)}
        answer.sentences.append(words("verdict.minutes", **figures))
    return answer


def _figure(test: Playtest, verdict: Json, metric: str, words: Wording) -> Finding:
    """A loss is shown for the bot that saw the most of it."""
    pairs, is_worse = test.pairs(verdict["ruleset"]), metric in verdict["worse"]
    sign = next(goal.sign for goal in test.goals if goal.metric == metric)
    pair = pairs[0]
    if is_worse:
        pair = min(pairs, key=lambda it: sign * (it[1]["metrics"][metric]["change"] or 0))
    old, new = (row["metrics"][metric] for row in pair)
    label = words.text(words.metric(metric))
    if new["value"] is None:
        return Finding("plain", label, words("verdict.unmeasured"))
    figures = {name: words.figure(metric, it["value"]) for name, it in (("old", old), ("new", new))}
    if is_worse or metric in verdict["better"]:
        key = f"questions.{metric}.change_{'above' if new['change'] > 0 else 'below'}"
        label = words(key) if key in words.plain else label
        tone, key = "bad" if is_worse else "good", "moved" if pair is pairs[0] else "moved_for"
    elif metric in verdict["open"]:
        tone, key = "split", "open"
    else:
        tone, key = "plain", "moved" if words.arrow(metric, new) else "still"
    return Finding(tone, label, words(f"verdict.{key}", bot=words.players(pair[1]), **figures))


def _alone(test: Playtest, words: Wording) -> Answer:
    entry, findings = test.entries(test.subject)[0], []
    metrics = list(dict.fromkeys(goal.metric for goal in test.goals))
    for metric in (*metrics[:SHOWN_FIGURES], MINUTES):
        if (found := entry["metrics"].get(metric)) and found["value"] is not None:
            figure = words.ranged(metric, found)
            findings.append(Finding("plain", words.text(words.metric(metric)), figure))
    question = words("verdict.alone", ruleset=words.ruleset(test.subject), by=words.players(entry))
    return Answer(question, Markup(), findings=findings)


def _among_many(test: Playtest, verdicts: list[Json], words: Wording) -> Answer:
    findings = []
    for word, tone in TONES.items():
        if named := [
            words.ruleset(test.label(it["ruleset"])) for it in verdicts if it["verdict"] == word
        ]:
            label = words(f"verdict.group.{word}")
            findings.append(Finding(tone, label, words.some(named, SHOWN_FIGURES)))
    count = sum(it["verdict"] == "better" for it in verdicts)
    question = words("verdict.many", count=len(verdicts), baseline=words.ruleset(test.baseline))
    headline = words("verdict.some_better" if count else "verdict.none_better", count=count)
    return Answer(question, headline, findings=findings, tone="good" if count else "plain")
