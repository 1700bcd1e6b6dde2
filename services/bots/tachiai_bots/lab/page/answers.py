"""A playtest's plain answers. Nothing is called a difference unless its interval says so."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Final

from markupsafe import Markup

from tachiai_bots.lab.estimates import side
from tachiai_bots.lab.measures.measure import Question
from tachiai_bots.lab.page.playtest import Playtest
from tachiai_bots.lab.page.wording import Wording
from tachiai_shared.games import Json

#: With fewer games than this, the intervals themselves are rough.
FEW_GAMES: Final = 50
NAMED_CARDS: Final = 4


@dataclass
class Finding:
    """A labelled line under an answer. Its `tone` is `good`, `bad`, `split` or `plain`."""

    tone: str
    label: Markup
    text: Markup


@dataclass
class Answer:
    question: Markup
    headline: Markup
    sentences: list[Markup] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)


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
    answers = [_Answering(question, test, words).answer() for question in test.measure.QUESTIONS]
    return (
        [*answers, _cards_answer(test, words)] if test.cards(test.baseline, test.lead) else answers
    )


@dataclass
class _Answering:
    question: Question
    test: Playtest
    words: Wording

    def answer(self) -> Answer:
        test, groups = self.test, self._groups()
        level = self._level(test.baseline, test.lead)
        figure = self._figure(test.baseline, test.lead)
        sentence = self._say("level", ruleset=self._name(test.baseline), figure=figure)
        if self._metric(test.baseline, test.lead)["value"] is None:
            answer = Answer(self._say("question"), self.words("answers.unknown"))
        elif self.question.ranks_changes and test.changes:
            answer = Answer(self._say("question"), self._best_change(groups), [sentence])
        else:
            headline = self._say(level, figure=figure)
            answer = Answer(self._say("question_alone"), headline, [sentence])
        answer.sentences += self._other_bots() + self._turned()
        answer.findings = [self._finding(verdict, found) for verdict, found in groups.items()]
        return answer

    def _groups(self) -> dict[str, list[str]]:
        """The changed rulesets by what the bots make of them, the largest changes first."""
        groups = defaultdict(list)
        lead = self.test.lead
        for ruleset in sorted(self.test.changes, key=lambda name: -abs(self._change(name, lead))):
            verdicts = {self._verdict(ruleset, bot) for bot in self.test.bots}
            groups[verdicts.pop() if len(verdicts) == 1 else "split"].append(ruleset)
        order = ("above", "below") if self.question.wanted == "above" else ("below", "above")
        return {key: groups[key] for key in (*order, "split", "unclear") if key in groups}

    def _best_change(self, groups: dict[str, list[str]]) -> Markup:
        test, wanted = self.test, self.question.wanted
        if wanted in groups:
            best = groups[wanted][0]
            before, after = (self._figure(name, test.lead) for name in (test.baseline, best))
            return self._say("best", ruleset=self._name(best), before=before, after=after)
        some = any(self._verdict(name, bot) == wanted for name in test.changes for bot in test.bots)
        return self._say("none_agreed" if some else "none")

    def _other_bots(self) -> list[Markup]:
        test = self.test
        level = self._level(test.baseline, test.lead)
        sentences = []
        for bot in test.bots[1:]:
            theirs, figure = self._level(test.baseline, bot), self._figure(test.baseline, bot)
            # That a weaker bot shows less skill is no disagreement.
            agrees = theirs == level or bool(self.question.grades)
            sentences.append(
                self.words(
                    "answers.other_bot" if agrees else "answers.other_bot_disagrees",
                    bot=self.words.name(bot),
                    figure=figure,
                    headline=self._say(theirs, figure=figure),
                )
            )
        return sentences

    def _turned(self) -> list[Markup]:
        """The changes under which every bot gives the wanted answer, unlike the baseline."""
        test, wanted = self.test, self.question.wanted
        if self.question.grades or self._level(test.baseline, test.lead) == wanted:
            return []
        turned = [
            self._name(ruleset)
            for ruleset in test.changes
            if all(self._level(ruleset, bot) == wanted for bot in test.bots)
        ]
        return [self._say("turned", rulesets=self.words.listed(turned))] if turned else []

    def _finding(self, verdict: str, rulesets: list[str]) -> Finding:
        if verdict == "split":
            splits = Markup(" ").join(self._split(ruleset) for ruleset in rulesets)
            return Finding("split", self.words("answers.split"), splits)
        if verdict == "unclear":
            names = Markup(", ").join(map(self._name, rulesets))
            return Finding("plain", self._direction(verdict), names)
        wanted = self.question.wanted
        tone = "plain" if wanted is None else "good" if verdict == wanted else "bad"
        figures = [
            _with_figure(self._name(name), self._figure(name, self.test.lead)) for name in rulesets
        ]
        return Finding(tone, self._direction(verdict), Markup(", ").join(figures))

    def _split(self, ruleset: str) -> Markup:
        views = Markup(", ").join(
            self.words(
                "answers.view",
                bot=self.words.name(bot),
                verdict=self._direction(self._verdict(ruleset, bot)).lower(),
            )
            for bot in self.test.bots
        )
        return Markup("<span>{}: {}.</span>").format(self._name(ruleset), views)

    def _direction(self, verdict: str) -> Markup:
        return self.words("unclear") if verdict == "unclear" else self._say(f"change_{verdict}")

    def _level(self, ruleset: str, bot: str) -> str:
        metric = self._metric(ruleset, bot)
        if self.question.mark is None:
            return "figure"
        level = side(metric["interval"], self.question.mark)
        grades = (grade for least, grade in self.question.grades if metric["value"] >= least)
        return next(grades, level) if level == "above" else level

    def _verdict(self, ruleset: str, bot: str) -> str:
        return side(self._metric(ruleset, bot)["change_interval"])

    def _change(self, ruleset: str, bot: str) -> float:
        return self._metric(ruleset, bot)["change"] or 0.0

    def _metric(self, ruleset: str, bot: str) -> Json:
        return self.test.metric(self.question.metric, ruleset, bot)

    def _figure(self, ruleset: str, bot: str) -> str:
        return self.words.figure(self.question.metric, self._metric(ruleset, bot)["value"])

    def _name(self, ruleset: str) -> Markup:
        return self.words.name(self.test.label(ruleset))

    def _say(self, key: str, **blanks: object) -> Markup:
        if key == "question_alone" and not self.question.ranks_changes:
            key = "question"
        return self.words(f"questions.{self.question.metric}.{key}", **blanks)


def _cards_answer(test: Playtest, words: Wording) -> Answer:
    groups = defaultdict(list)
    for card in test.cards(test.baseline, test.lead):
        held = card["metrics"]["holder_win_rate"]
        groups[side(held["interval"], 0.5)].append((held["value"], card["name"]))
    findings = []
    for verdict, tone in (("above", "good"), ("below", "bad")):
        ranked = sorted(groups[verdict], reverse=verdict == "above")[:NAMED_CARDS]
        if named := [_with_figure(words.name(name), words.percent(won)) for won, name in ranked]:
            findings.append(Finding(tone, words(f"cards.{verdict}"), Markup(", ").join(named)))
    headline = words("cards.none")
    if groups["above"]:
        won, name = max(groups["above"])
        headline = words("cards.best", card=words.name(name), figure=words.percent(won))
    sentence = words("cards.level", ruleset=words.name(test.baseline))
    return Answer(words("cards.question"), headline, [sentence], findings)


def _with_figure(name: Markup, figure: str) -> Markup:
    return Markup("{}\u00a0({})").format(name, figure)
