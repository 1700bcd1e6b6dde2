"""What a playtest's page says before its charts."""

from typing import Final

from markupsafe import Markup

from tachiai_bots.lab.page.answers import Answer, Finding
from tachiai_bots.lab.page.card_answers import by_verdict, card_finding, cards_answer
from tachiai_bots.lab.page.metric_answers import MetricAnswer
from tachiai_bots.lab.page.playtest import Playtest
from tachiai_bots.lab.page.wording import Wording
from tachiai_shared.games import Json

#: With fewer games than this, the intervals themselves are rough.
FEW_GAMES: Final = 50
SHOWN_CHANGES: Final = 12


def playtest_introduction(test: Playtest, words: Wording) -> list[Markup]:
    sentences = [
        words(
            "playtest.played_several" if test.bots[1:] else "playtest.played",
            games=words.number(test.games),
            bots=words.listed(map(words.name, test.bots)),
            lead=words.name(test.lead),
        )
    ]
    if test.changes:
        sentences.append(words("playtest.compared", ruleset=words.ruleset(test.baseline)))
    if about := " ".join(words.shared.ruleset_about(test.baseline)):
        sentences.append(Markup("{}: {}").format(words.ruleset(test.baseline), about))
    if test.games < FEW_GAMES:
        sentences.append(Markup("<strong>{}</strong>").format(words("playtest.few_games")))
    return sentences


def playtest_changes(test: Playtest, words: Wording) -> list[Answer]:
    """For each ruleset but the first: how it differs, and what that did."""
    return [_changed(test, change, words) for change in test.report.get("changes", ())]


def playtest_answers(test: Playtest, words: Wording) -> list[Answer]:
    answers = [MetricAnswer(question, test, words).answer() for question in test.questions]
    if any("verdict" in card for card in test.cards(test.baseline, test.lead)):
        answers.append(cards_answer(test, words))
    return answers


def _changed(test: Playtest, change: Json, words: Wording) -> Answer:
    ruleset, label = change["ruleset"], test.label(change["ruleset"])
    about = words.shared.ruleset_about(label)
    if about and ruleset.startswith(f"{test.baseline}+"):
        # What a variant is says more than the list of the numbers that it changes.
        told, more = about, 0
    else:
        told, more = (about if "+" not in ruleset else []) + change[words.lang], change["more"]
    lines = [words.text(sentence) for sentence in told[:SHOWN_CHANGES]]
    if hidden := len(told) - len(lines) + more:
        lines.append(words("playtest.more_changes", count=hidden))
    findings = [_moved(test, ruleset, metric, words) for metric in change["moved"]]
    findings += _new_verdicts(test, ruleset, words)
    if not findings:
        findings = [Finding("plain", words("unclear"), words("playtest.no_effect"))]
    listed = lines or [words("playtest.same")]
    return Answer(words.ruleset(label), Markup(), findings=findings, listed=listed)


def _moved(test: Playtest, ruleset: str, metric: str, words: Wording) -> Finding:
    before, after = (test.metric(metric, name, test.lead) for name in (test.baseline, ruleset))
    wanted = next(question.wanted for question in test.questions if question.metric == metric)
    tone = "plain" if wanted is None else "good" if after["direction"] == wanted else "bad"
    figures = words(
        "playtest.moved",
        before=words.figure(metric, before["value"]),
        after=words.figure(metric, after["value"]),
    )
    return Finding(
        tone,
        words(f"questions.{metric}.change_{after['direction']}"),
        words.metric(metric) + ": " + figures,
    )


def _new_verdicts(test: Playtest, ruleset: str, words: Wording) -> list[Finding]:
    """Of the cards that the first ruleset lacks."""
    known = {card["ids"][0] for card in test.cards(test.baseline, test.lead)}
    groups = by_verdict([c for c in test.cards(ruleset, test.lead) if c["ids"][0] not in known])
    return [card_finding(verdict, cards, words) for verdict, cards in groups.items() if verdict]
