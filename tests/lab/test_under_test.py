"""A playtest's report describes the ruleset under test, whichever comes first."""

import json
import re
from copy import deepcopy
from pathlib import Path

import pytest

from tachiai_cli.lab import playtest_text
from tachiai_lab.playtest.answers import playtest_answers, playtest_changes
from tachiai_lab.playtest.findings import Playtest
from tachiai_lab.playtest.plan import PlaytestPlan, playtest_plan
from tachiai_lab.report import LANGUAGES, render_html
from tachiai_lab.report.wording import Wording
from tachiai_shared.games import InvalidInput
from tests.lab.runs import report_of

RELEASED = Path(__file__).parents[1] / "released"


def version(name, gift, feast):
    extras = [
        {"kind": "preparation", "name": "gift", "copies": 3, "effect": gift},
        {"kind": "preparation", "name": "banquet", "copies": 3, "effect": feast},
        {"kind": "stratagem", "name": "pause", "copies": 8, "effect": {"draw": 1}},
    ]
    return {"extends": "standard", "name": name, "extras": extras}


OLD = version("old", {"peek": 1}, {"draw": 2})
NEW = version("new", {"reputation": 5}, {})


@pytest.fixture(scope="module")
def planted():
    return report_of(playtest_plan("sumo", [OLD, NEW], games=60, seed="planted"))


def findings(answer):
    return {found.label.striptags(): found.text.striptags() for found in answer.findings}


def test_a_card_made_too_strong_and_a_blanked_one_are_judged_as_they_are_now(planted):
    test, words = Playtest(planted), Wording("en", "sumo")
    cards, (changed,) = playtest_answers(test, words)[-1], playtest_changes(test, words)
    assert cards.headline.striptags().startswith("Too strong under new: gift")
    for found in map(findings, (cards, changed)):
        assert found["Too strong"].startswith("gift")
        assert found["No different from a blank"] == "banquet"
        assert "banquet" not in found.get("Good to draw", "")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_answer_names_the_ruleset_and_quotes_its_figure(planted, lang):
    test, words = Playtest(planted), Wording(lang, "sumo")
    *answers, cards = playtest_answers(test, words)
    assert "<bdi>new</bdi>" in cards.headline
    for question, answer in zip(test.questions, answers, strict=True):
        old, new = (row["metrics"][question.metric]["value"] for row in planted["results"])
        said = answer.headline + answer.sentences[0]
        assert "<bdi>new</bdi>" in said
        assert words.figure(question.metric, new) in said
        assert "<bdi>old</bdi>" in answer.sentences[1]
        assert words.figure(question.metric, old) in answer.sentences[1]


def test_the_title_the_chart_the_open_table_and_the_terminal_are_of_that_ruleset(planted, capsys):
    html = render_html(planted)
    assert "<title>Sumo! · new</title>" in html
    assert "stand out most under <bdi>new</bdi>" in html
    assert re.findall(r"<details open>\s*<summary><bdi>(\w+)", html) == ["new"]
    playtest_text.show(planted, "en")
    printed = " ".join(capsys.readouterr().out.split())
    assert printed.startswith("Is new better than old?")
    assert "Cards to look at next: gift (too strong)" in printed
    assert "This report is about new." in printed
    assert "Too strong under new: gift" in printed


def test_a_card_that_only_a_weaker_bot_finds_too_strong_is_in_the_headline(planted):
    report = deepcopy(planted) | {"bots": ["steady", "master"]}
    for row in deepcopy(report["results"]):
        cards = [card | {"verdict": None} for card in row["cards"]]
        report["results"].append(row | {"bot": "master", "cards": cards})
    answer = playtest_answers(Playtest(report), Wording("en", "sumo"))[-1]
    assert "gift" in answer.headline
    assert findings(answer)["Too strong when Solid plays"].startswith("gift")


def test_too_few_games_do_not_clear_the_cards():
    report = report_of(playtest_plan("sumo", [NEW], games=4, seed="few"))
    answer = playtest_answers(Playtest(report), Wording("en", "sumo"))[-1]
    assert answer.headline.striptags() == "These games do not tell for new."


@pytest.mark.parametrize(
    ("rulesets", "options", "subject"),
    [
        ([OLD], {}, "old"),
        ([OLD, OLD], {}, "old (2)"),
        (["standard", OLD, NEW], {}, "new"),
        ([NEW, NEW | {"variants": ["overtime"]}], {}, "new+overtime"),
        ([NEW, "tuned"], {}, "new"),
        (["standard", "standard+target=12"], {}, "standard+target=12"),
        (["standard", "standard+target=12", "standard+target=14"], {}, "standard"),
        ([NEW], {"proposals": True}, "new"),
        (["standard", "overtime", "no-judges"], {}, "standard"),
        ([OLD, NEW, NEW | {"variants": ["overtime"]}], {}, "new"),
        ([NEW, OLD], {"under_test": 0}, "new"),
    ],
)
def test_the_ruleset_under_test_is_the_newest_version_or_a_lone_change(rulesets, options, subject):
    assert PlaytestPlan(playtest_plan("sumo", rulesets, **options)).under_test == subject


def test_a_ruleset_under_test_that_is_not_played_is_refused():
    with pytest.raises(InvalidInput, match="under_test"):
        playtest_plan("sumo", [OLD, NEW], under_test=2)


@pytest.mark.parametrize("release", ["feb0d0a", "758000d"])
def test_a_report_of_an_earlier_release_is_told_of_its_last_ruleset(release):
    report = json.loads((RELEASED / release / "reports/playtest.json").read_text())
    test, words = Playtest(report), Wording("en", "sumo")
    assert test.subject == report["rulesets"][-1]
    for answer in playtest_answers(test, words):
        assert words.ruleset(test.subject) in " ".join([answer.headline, *answer.sentences])
