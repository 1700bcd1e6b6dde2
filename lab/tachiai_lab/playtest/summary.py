"""A playtest's first answers as plain text, for a client that draws them itself."""

from markupsafe import Markup

from tachiai_lab.playtest.findings import Playtest
from tachiai_lab.playtest.real_answers import real_answers
from tachiai_lab.playtest.verdict_answers import verdict_answers
from tachiai_lab.report.answers import Answer
from tachiai_lab.report.wording import Wording
from tachiai_shared.games import Json


def plain_answers(report: Json, lang: str) -> list[Json]:
    """Returns the `verdict`, then each `rival`'s, and then what the `real` matches showed."""
    test, words = Playtest(report), Wording(lang, report["game"])
    verdicts = [
        _plain("rival" if place else "verdict", verdict or {"ruleset": test.subject}, answer)
        for place, (verdict, answer) in enumerate(verdict_answers(test, words))
    ]
    real = [_plain("real", {"ruleset": name}, it) for name, it in real_answers(test, words)]
    return verdicts + real


def _plain(topic: str, about: Json, answer: Answer) -> Json:
    return {
        "topic": topic,
        "ruleset": about["ruleset"],
        "tone": answer.tone,
        "question": _text(answer.question),
        "headline": _text(answer.headline),
        "sentences": list(map(_text, answer.sentences)),
        "listed": list(map(_text, answer.listed)),
        "findings": [
            {"tone": it.tone, "label": _text(it.label), "text": _text(it.text)}
            for it in answer.findings
        ],
        "more_games": about.get("more_games"),
    }


def _text(markup: Markup) -> str:
    return markup.striptags()
