import re
from copy import deepcopy
from html.parser import HTMLParser

import pytest
from axe_playwright_python.sync_playwright import Axe

from tachiai_lab.duel.plan import duel_plan
from tachiai_lab.playtest.answers import playtest_answers
from tachiai_lab.playtest.findings import Playtest
from tachiai_lab.playtest.plan import playtest_plan
from tachiai_lab.report import render_html
from tachiai_lab.report.wording import Wording
from tachiai_shared.games import InvalidInput
from tachiai_shared.words import Words, words_for
from tests.lab.runs import report_of

NAME = r"$\x$ <script>&amp; {0} 相撲 שלום"
CARD = r"<img src=x> $a^$ {x} 突き"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.texts = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.texts.append((self.lasttag, data))

    @property
    def text(self):
        return "".join(text for _, text in self.texts)


@pytest.fixture(scope="module")
def playtest():
    move = {"name": "bell", "colours": ["red", "blue"], "copies": 20, "impetus": 2, "effect": {}}
    moves = [move, move | {"name": CARD, "colours": ["wild"], "copies": 6}]
    own = {"extends": "standard", "name": NAME, "moves": moves, "extras": []}
    rulesets = [own, own | {"variants": ["overtime"]}, "standard"]
    warnings = [[{"en": "<b>Row 3</b> is not played.", "it": "La riga 3 non è giocata."}]]
    options = {"bots": ["random", "greedy"], "games": 4, "seed": "p", "warnings": warnings}
    return report_of(playtest_plan("sumo", rulesets, **options))


@pytest.fixture(scope="module")
def duel():
    return report_of(duel_plan("sumo", ["greedy", "random"], games=30, seed="d", sprt=(0, 5)))


@pytest.fixture(scope="module")
def nightly(duel, playtest):
    fallen = {"game": "sumo", "bot": "greedy", "opponent": "random", "score": 0.6, "baseline": 0.8}
    turns = report_of(playtest_plan("face-to-face", ["standard"], bots=["random"], games=2))
    return {
        "format": 1,
        "kind": "nightly",
        "date": "2026-03-09",
        "duels": [duel],
        "playtests": [playtest, turns],
        "regressions": [fallen],
        "history": [{"date": "2026-03-07", "duels": []}, {"date": "2026-03-08", "duels": [duel]}],
    }


@pytest.fixture(scope="module")
def page(nightly):
    return Page(render_html(nightly, "it"))


def test_a_page_needs_no_network_and_has_no_script(page):
    assert not {"script", "img", "iframe", "object"} & set(page.tags)
    ids = [value for key, value in page.attributes if key == "id"]
    assert len(ids) == len(set(ids))
    links = {value for key, value in page.attributes if key in ("href", "src")}
    assert links <= {"data:,", *(f"#{id}" for id in ids)}
    assert not re.search(r"url\(|@import", page.text)


def test_names_stay_text_in_sentences_tables_and_charts(page):
    for name in (NAME, CARD):
        assert {"bdi", "text"} <= {tag for tag, text in page.texts if text == name}


def test_a_nightly_page_names_the_weaker_bot_and_charts_its_history(page):
    assert "Sì: greedy." in page.text
    assert "contro random: 60,0%, mentre prima era 80,0%" in page.text
    assert {("text", "08/03"), ("text", "09/03")} <= set(page.texts)


def test_a_playtests_page_has_its_answers_then_charts_then_tables(playtest):
    page = Page(render_html(playtest))
    assert page.tags.index("article") < page.tags.index("svg") < page.tags.index("table")
    assert "So few games give only a rough idea" in page.text
    assert ("title", f"Sumo! · {NAME}") in page.texts


def test_a_page_opens_with_the_verdict_then_the_warnings_and_then_what_changed(playtest):
    text = Page(render_html(playtest)).text
    said = [
        "None is clearly better.",
        "Mind the warning below.",
        "<b>Row 3</b> is not",
        "What changed",
        "both draw two moves",
        "oshi (red, blue and green): new move",
        "What the bots found",
    ]
    places = [text.index(words) for words in said]
    assert places == sorted(places)


def test_an_italian_page_has_the_shared_words_for_variants_and_cards(playtest):
    page = Page(render_html(playtest, "it"))
    assert all(word in page.text for word in ("Supplementari", "banchetto", "La riga 3"))
    assert not re.search("overtime|feast", page.text)


@pytest.mark.parametrize(
    ("interval", "answer"),
    [
        ([0.51, 0.9], "greedy is stronger than random."),
        ([0.1, 0.49], "random is stronger than greedy."),
        ([0.49, 0.9], "No clear difference between greedy and random."),
    ],
)
def test_a_duels_page_says_who_is_stronger(duel, interval, answer):
    text = Page(render_html(duel | {"score_interval": interval})).text
    assert answer in text
    assert "Undecided: the games ran out" in text


def answer_with(playtest, metric, found):
    """The answer when `greedy` and `random` find these intervals, ruleset by ruleset."""
    report = deepcopy(playtest)
    by_row = [pair[bot] for pair in found for bot in (1, 0)]
    for row, (value, margin) in zip(report["results"], by_row, strict=True):
        change = value - by_row[row["bot"] == "greedy"][0]
        row["metrics"][metric] = {
            "value": value,
            "interval": [value - margin, value + margin],
            "change": change,
            "change_interval": [change - margin, change + margin],
        }
    test = Playtest(report)
    place = [question.metric for question in test.measure.QUESTIONS].index(metric)
    answer = playtest_answers(test, Wording("en", "sumo"))[place]
    findings = [(found.label.striptags(), found.text.striptags()) for found in answer.findings]
    return answer.headline.striptags(), findings


def test_the_change_that_cuts_draws_is_one_whose_interval_leaves_zero_out(playtest):
    found = [[(0.5, 0.02)] * 2, [(0.4, 0.02)] * 2, [(0.3, 0.25)] * 2]
    assert answer_with(playtest, "drawn_bout_rate", found) == (
        "Overtime cuts them most: from 50% to 40%.",
        [("Fewer draws", "Overtime (40%)"), (f"No clear difference from {NAME}", "Standard")],
    )


def test_a_change_on_which_the_bots_disagree_is_not_recommended(playtest):
    found = [[(0.5, 0.02)] * 2, [(0.4, 0.02), (0.6, 0.02)], [(0.6, 0.02)] * 2]
    assert answer_with(playtest, "drawn_bout_rate", found) == (
        "No change cuts them for every bot.",
        [
            ("More draws", "Standard (60%)"),
            ("The bots disagree", "Overtime: fewer draws with Easy, more draws with Novice."),
        ],
    )


@pytest.mark.parametrize(
    ("metric", "greedy", "random", "headline"),
    [
        ("stakes_growth", (0.6, 0.1), (0.5, 0.1), "Yes"),
        ("stakes_growth", (0.3, 0.1), (0.2, 0.1), "Not clearly"),
        ("stakes_growth", (0.2, 0.02), (0.2, 0.02), "No: later bouts"),
        ("stakes_growth", (0.6, 0.1), (0.1, 0.1), "The bots disagree"),
        ("late_doubt", (0.6, 0.02), (0.6, 0.02), "Yes"),
        ("one_shot_rate", (0.02, 0.01), (0.02, 0.01), "Yes"),
        ("one_shot_rate", (0.04, 0.02), (0.04, 0.02), "Hard to say"),
        ("one_shot_rate", (0.09, 0.01), (0.09, 0.01), "No"),
        ("skill_gap", (0.9, 0.05), (0.5, 0.05), "A great deal"),
        ("skill_gap", (0.6, 0.05), (0.5, 0.05), "A little"),
        ("skill_gap", (0.6, 0.2), (0.5, 0.2), "No clear difference"),
    ],
)
def test_an_answer_follows_from_the_intervals(playtest, metric, greedy, random, headline):
    assert answer_with(playtest, metric, [[greedy, random]] * 3)[0].startswith(headline)


def test_every_metric_is_explained(nightly):
    for_four = report_of(playtest_plan("sumo-tag", ["standard"], bots=["random"], games=2))
    for test in (*nightly["playtests"], for_four):
        measured = {f"metric.{name}.about" for name in test["results"][0]["metrics"]}
        entries = words_for(test["game"]).entries
        explained = {key for key in entries if re.fullmatch(r"metric.*about", key)}
        assert explained - Words("en").entries.keys() <= measured <= explained


@pytest.mark.parametrize(("changed", "lang"), [({"format": 2}, "en"), ({}, "../en")])
def test_a_later_format_or_another_language_is_refused(duel, changed, lang):
    with pytest.raises(InvalidInput):
        render_html(duel | changed, lang)


@pytest.mark.slow
def test_the_pages_fit_a_phone_and_break_no_rule_of_accessibility(browser, playtest, duel, nightly):
    tab = browser.new_page(viewport={"width": 360, "height": 700})
    tab.set_default_timeout(120_000)
    for report in (playtest, duel, nightly):
        tab.set_content(render_html(report, "it"))
        assert tab.evaluate("document.documentElement.scrollWidth") == 360
        assert [found["id"] for found in Axe().run(tab).response["violations"]] == []
