"""What a playtest's page says before its charts."""

from typing import Final

from markupsafe import Markup

from tachiai_lab.playtest.card_answers import by_verdict, card_finding, cards_answer
from tachiai_lab.playtest.findings import Playtest
from tachiai_lab.playtest.metric_answers import MetricAnswer
from tachiai_lab.playtest.real_answers import left_out
from tachiai_lab.report.answers import Answer, Finding
from tachiai_lab.report.wording import Wording
from tachiai_shared.games import Json

#: With fewer games than this, the intervals themselves are rough.
FEW_GAMES: Final = 50
SHOWN_CHANGES: Final = 12


def playtest_introduction(test: Playtest, words: Wording) -> list[Markup]:
    sentences = [words("playtest.about", ruleset=words.ruleset(test.subject))]
    if test.bots:
        key = "playtest.played_several" if test.bots[1:] else "playtest.played"
        bots, lead = words.listed(map(words.bot, test.bots)), words.bot_name(test.lead)
        sentences.append(words(key, games=words.number(test.games), bots=bots, lead=lead))
    if test.changes and test.bots:
        sentences.append(words("playtest.compared", ruleset=words.ruleset(test.baseline)))
    if test.changes and test.goals:
        goals = words.listed(words.goal(goal.to_json()) for goal in test.goals)
        sentences.append(words("playtest.goals", goals=goals))
    if about := " ".join(words.game.ruleset_about(test.subject.removeprefix("standard+"))):
        sentences.append(Markup("{}: {}").format(words.ruleset(test.subject), about))
    sentences += left_out(test, words)
    if test.bots and test.games < FEW_GAMES:
        sentences.append(Markup("<strong>{}</strong>").format(words("playtest.few_games")))
    return sentences


def playtest_changes(test: Playtest, words: Wording) -> list[Answer]:
    """Says how each ruleset differs from the first, and what that did. The one under test leads."""
    changes = sorted(test.report.get("changes", ()), key=lambda it: it["ruleset"] != test.subject)
    return [_changed(test, change, words) for change in changes]


def playtest_answers(test: Playtest, words: Wording) -> list[Answer]:
    if not test.bots:
        return []
    answers = [MetricAnswer(question, test, words).answer() for question in test.questions]
    if any("verdict" in card for card in test.cards(test.subject, test.lead)):
        answers.append(cards_answer(test, words))
    return answers


def _changed(test: Playtest, change: Json, words: Wording) -> Answer:
    ruleset, label = change["ruleset"], test.label(change["ruleset"])
    about = words.game.ruleset_about(label)
    if about and ruleset.startswith(f"{test.baseline}+"):
        # What a variant is says more than the list of the numbers that it changes.
        told, more = about, 0
    else:
        told, more = (about if "+" not in ruleset else []) + change[words.lang], change["more"]
    lines = [words.text(sentence) for sentence in told[:SHOWN_CHANGES]]
    if hidden := len(told) - len(lines) + more:
        lines.append(words("playtest.more_changes", count=hidden))
    findings = [_moved(test, ruleset, test.shown(metric), words) for metric in change["moved"]]
    if test.bots:
        findings += _new_verdicts(test, ruleset, words)
        findings = findings or [Finding("plain", words("unclear"), words("playtest.no_effect"))]
    listed = lines or [words("playtest.same")]
    return Answer(words.ruleset(label), Markup(), findings=findings, listed=listed)


def _moved(test: Playtest, ruleset: str, metric: str, words: Wording) -> Finding:
    before, after = (test.metric(metric, name, test.lead) for name in (test.baseline, ruleset))
    question = next(question for question in test.questions if question.metric == metric)
    wanted = question.wanted
    tone = "plain" if wanted is None else "good" if after["direction"] == wanted else "bad"
    figures = words(
        "playtest.moved",
        before=words.figure(metric, before["value"]),
        after=words.figure(metric, after["value"]),
    )
    return Finding(
        tone,
        words.asked(question, f"change_{after['direction']}"),
        f"{words.metric(metric)}: " + figures,
    )


def _new_verdicts(test: Playtest, ruleset: str, words: Wording) -> list[Finding]:
    """Lists the cards that the first ruleset lacks, and those whose verdict has really changed."""
    known = {card["ids"][0]: card for card in test.cards(test.baseline, test.lead)}
    cards = test.cards(ruleset, test.lead)
    groups = by_verdict([card for card in cards if _is_news(known.get(card["ids"][0]), card)])
    return [card_finding(verdict, cards, words) for verdict, cards in groups.items() if verdict]


def _is_news(before: Json | None, card: Json) -> bool:
    if before is None:
        return True
    if card["verdict"] == before["verdict"]:
        return False
    # Luck alone moves a card across the edge of a verdict, so its worth must have moved too.
    old, new = (each["metrics"]["win_effect"]["interval"] for each in (before, card))
    has_moved = bool(old and new and (old[1] < new[0] or new[1] < old[0]))
    return has_moved or card["blank"] > before["blank"]
