"""One question answered from one metric. Nothing is a difference unless its interval says so."""

from collections import defaultdict
from dataclasses import dataclass

from markupsafe import Markup

from tachiai_lab.playtest.estimates import side
from tachiai_lab.playtest.findings import Playtest
from tachiai_lab.playtest.measure import Question
from tachiai_lab.report.answers import Answer, Finding, with_figures
from tachiai_lab.report.wording import Wording
from tachiai_shared.games import Json


@dataclass
class MetricAnswer:
    question: Question
    test: Playtest
    words: Wording

    def answer(self) -> Answer:
        test, groups = self.test, self._groups()
        answer = Answer(self._say("question"), self.words("answers.unknown", ruleset=self._subject))
        if any(self._metric(test.subject, bot)["value"] is None for bot in test.bots):
            return answer
        answer.sentences = self._figures() + self._turned()
        if self.question.ranks_changes and len(test.changes) > 1:
            answer.question, answer.headline = self._say("which"), self._best_change(groups)
        elif self._bots_agree():
            answer.headline = self._headline(test.lead)
        else:
            answer.headline = self.words("answers.split") + "."
            answer.findings = [
                Finding("split", self.words.bot_name(bot), self._headline(bot)) for bot in test.bots
            ]
        answer.findings += [self._finding(verdict, found) for verdict, found in groups.items()]
        return answer

    def _headline(self, bot: str) -> Markup:
        """That bot's answer for the ruleset under test."""
        subject = self.test.subject
        key, value = self._level(subject, bot), self._metric(subject, bot)["value"]
        if key == "above":
            key = next((grade for least, grade in self.question.grades if value >= least), key)
        return self._say(key, figure=self._figure(subject, bot))

    def _bots_agree(self) -> bool:
        levels = {self._level(self.test.subject, bot) for bot in self.test.bots}
        return len(levels) == 1 or self.question.follows_strength

    def _figures(self) -> list[Markup]:
        test, words = self.test, self.words
        lead, *others = (self._figure(test.subject, bot) for bot in test.bots)
        sentences = [self._say("level", ruleset=self._subject, figure=lead)] + [
            words("answers.other_bot", bot=words.bot_name(bot), figure=figure)
            for bot, figure in zip(test.bots[1:], others, strict=True)
        ]
        if test.subject != test.baseline:
            before = self._figure(test.baseline, test.lead)
            key = "answers.before_for" if others else "answers.before"
            blanks = {"ruleset": self._name(test.baseline), "bot": words.bot_name(test.lead)}
            sentences.append(words(key, figure=before, **blanks))
        return sentences

    def _turned(self) -> list[Markup]:
        """Names the rulesets that give the wanted answer, if the one under test does not."""
        test, question = self.test, self.question
        wanted = [
            ruleset
            for ruleset in test.rulesets
            if all(self._level(ruleset, bot) == question.wanted for bot in test.bots)
        ]
        if not wanted or test.subject in wanted or question.follows_strength:
            return []
        return [self._say("turned", rulesets=self.words.listed(map(self._name, wanted)))]

    def _groups(self) -> dict[str, list[str]]:
        """The changed rulesets by what the bots make of them, the largest changes first."""
        sizes = {
            ruleset: abs(self._metric(ruleset, self.test.lead)["change"] or 0)
            for ruleset in self.test.changes
        }
        groups = defaultdict(list)
        for ruleset in sorted(sizes, key=sizes.__getitem__, reverse=True):
            verdicts = set(self._verdicts(ruleset))
            groups[verdicts.pop() if len(verdicts) == 1 else "split"].append(ruleset)
        order = ("above", "below") if self.question.wanted == "above" else ("below", "above")
        return {key: groups[key] for key in (*order, "split", "unclear") if key in groups}

    def _best_change(self, groups: dict[str, list[str]]) -> Markup:
        test, wanted = self.test, self.question.wanted
        if wanted in groups:
            best = groups[wanted][0]
            before, after = (self._figure(name, test.lead) for name in (test.baseline, best))
            return self._say("best", ruleset=self._name(best), before=before, after=after)
        some = any(wanted in self._verdicts(ruleset) for ruleset in test.changes)
        return self._say("none_agreed" if some else "none")

    def _finding(self, verdict: str, rulesets: list[str]) -> Finding:
        if verdict == "split":
            return Finding("split", self.words("answers.split"), self._splits(rulesets))
        if verdict == "unclear":
            label = self.words("answers.unclear", ruleset=self._name(self.test.baseline))
            return Finding("plain", label, Markup(", ").join(map(self._name, rulesets)))
        wanted = self.question.wanted
        tone = "plain" if wanted is None else "good" if verdict == wanted else "bad"
        named = [(self._name(name), self._figure(name, self.test.lead)) for name in rulesets]
        return Finding(tone, self._direction(verdict), with_figures(named))

    def _splits(self, rulesets: list[str]) -> Markup:
        words, alike = self.words, defaultdict(list)
        for ruleset in rulesets:
            views = Markup(", ").join(
                words(
                    "answers.view",
                    bot=words.bot_name(bot),
                    verdict=self._direction(verdict).lower(),
                )
                for bot, verdict in zip(self.test.bots, self._verdicts(ruleset), strict=True)
            )
            alike[views].append(self._name(ruleset))
        return Markup(" ").join(
            Markup("<span>{}: {}.</span>").format(words.listed(names), views)
            for views, names in alike.items()
        )

    def _direction(self, verdict: str) -> Markup:
        return self.words("unclear") if verdict == "unclear" else self._say(f"change_{verdict}")

    def _level(self, ruleset: str, bot: str) -> str:
        mark = self.question.mark
        return "figure" if mark is None else side(self._metric(ruleset, bot)["interval"], mark)

    def _verdicts(self, ruleset: str) -> list[str]:
        changes = (self._metric(ruleset, bot)["change_interval"] for bot in self.test.bots)
        return [self.test.measure.direction(self.question.metric, interval) for interval in changes]

    def _metric(self, ruleset: str, bot: str) -> Json:
        return self.test.metric(self.question.metric, ruleset, bot)

    def _figure(self, ruleset: str, bot: str) -> str:
        return self.words.figure(self.question.metric, self._metric(ruleset, bot)["value"])

    @property
    def _subject(self) -> Markup:
        return self.words.ruleset(self.test.subject)

    def _name(self, ruleset: str) -> Markup:
        return self.words.ruleset(self.test.label(ruleset))

    def _say(self, key: str, **blanks: object) -> Markup:
        return self.words.asked(self.question, key, **blanks)
