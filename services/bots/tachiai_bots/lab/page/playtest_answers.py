"""What a playtest's page says before its charts."""

from collections import defaultdict
from typing import Final

from markupsafe import Markup

from tachiai_bots.lab.estimates import side
from tachiai_bots.lab.page.answers import Answer, Finding, with_figures
from tachiai_bots.lab.page.metric_answers import MetricAnswer
from tachiai_bots.lab.page.playtest import Playtest
from tachiai_bots.lab.page.wording import Wording

#: With fewer games than this, the intervals themselves are rough.
FEW_GAMES: Final = 50
NAMED_CARDS: Final = 4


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
        sentences.append(words("playtest.compared", ruleset=words.name(test.baseline)))
    if test.games < FEW_GAMES:
        sentences.append(Markup("<strong>{}</strong>").format(words("playtest.few_games")))
    return sentences


def playtest_answers(test: Playtest, words: Wording) -> list[Answer]:
    answers = [MetricAnswer(question, test, words).answer() for question in test.measure.QUESTIONS]
    if test.cards(test.baseline, test.lead):
        answers.append(_cards_answer(test, words))
    return answers


def _cards_answer(test: Playtest, words: Wording) -> Answer:
    groups = defaultdict(list)
    for card in test.cards(test.baseline, test.lead):
        held = card["metrics"]["holder_win_rate"]
        groups[side(held["interval"], 0.5)].append((held["value"], card["name"]))
    findings = []
    for verdict, tone in (("above", "good"), ("below", "bad")):
        ranked = sorted(groups[verdict], reverse=verdict == "above")[:NAMED_CARDS]
        if named := [(words.name(name), words.percent(won)) for won, name in ranked]:
            findings.append(Finding(tone, words(f"cards.{verdict}"), with_figures(named)))
    headline = words("cards.none")
    if groups["above"]:
        won, name = max(groups["above"])
        headline = words("cards.best", card=words.name(name), figure=words.percent(won))
    sentence = words("cards.level", ruleset=words.name(test.baseline))
    return Answer(words("cards.question"), headline, [sentence], findings)
