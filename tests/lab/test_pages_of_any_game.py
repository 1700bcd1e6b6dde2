"""Reports on games from other packages, which may bring no words, or may have been removed."""

import json
import re
from html import unescape

import pytest

from tachiai_cli.lab import playtest_text
from tachiai_lab.duel.plan import duel_plan
from tachiai_lab.duel.results import Scoreboard
from tachiai_lab.league.history import history_entry
from tachiai_lab.league.plan import league_plan
from tachiai_lab.league.report import league_report
from tachiai_lab.playtest.measure import Question
from tachiai_lab.playtest.plain_measure import PlainMeasure
from tachiai_lab.playtest.plan import playtest_plan
from tachiai_lab.report import LANGUAGES, render_html
from tachiai_shared.games import InvalidInput
from tachiai_shared.games.errors import GameError
from tachiai_shared.words import words_for
from tests.harness.outside_games import game_module, register
from tests.lab.runs import play_chunk, report_of

BOTS = ["greedy", "random"]
#: Sumo's words, the table of cards, an open blank, a key, or a metric's name in the code.
STRAY = r"(?i)\bbouts?\b|sumo|incontr|judge|giudic|\bcard|\bcart[ae]|[{}_]|[a-z]\.[a-z]|None\b"


def text_of(report, lang="en"):
    html = re.sub(r"<style>.*?</style>|</?bdi>", "", render_html(report, lang), flags=re.DOTALL)
    return " ".join(unescape(re.sub(r"<.*?>", " ", html)).split())


def playtest_of(game):
    return report_of(playtest_plan(game, ["standard"], bots=["random"], games=8, seed="p"))


def league_of(game):
    plan = league_plan(game, BOTS, games=4, seed="l")
    board = Scoreboard(plan["parts"][0])
    board.add(play_chunk(board.plan, 0))
    return league_report(plan, [board], [history_entry(league_report(plan, [board]))])


@pytest.fixture(scope="module")
def reports():
    """Kuhn poker is no longer installed once they have been made."""
    with pytest.MonkeyPatch.context() as patch:
        game = register(patch, "kuhn-poker").id
        duel = report_of(duel_plan(game, BOTS, games=4, seed="d"))
        playtest, league = playtest_of(game), league_of(game)
    night = {"format": 1, "kind": "nightly", "date": "2026-03-09", "regressions": []}
    night |= {"duels": [duel], "playtests": [], "history": [night | {"duels": [duel]}]}
    return {"duel": duel, "playtest": playtest, "league": league, "nightly": night}


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("kind", ["duel", "playtest", "league", "nightly"])
def test_a_page_names_the_game_and_nothing_of_another(reports, monkeypatch, kind, lang):
    register(monkeypatch, "kuhn-poker")
    text = text_of(reports[kind], lang)
    assert "Kuhn poker" in text
    assert re.findall(STRAY, text) == []


@pytest.mark.parametrize(("lang", "asked"), [("en", "help to go first?"), ("it", "per primi?")])
def test_the_terminal_tells_its_playtest(reports, monkeypatch, capsys, lang, asked):
    register(monkeypatch, "kuhn-poker")
    playtest_text.show(reports["playtest"], lang)
    printed = capsys.readouterr().out
    assert asked in printed
    assert re.findall(STRAY, printed) == []


def test_house_bots_without_ratings_are_not_called_fixed(reports):
    text = text_of(reports["league"])
    assert ("The mean rating is 0." in text, "fixed" in text) == (True, False)


@pytest.mark.parametrize("kind", ["duel", "league", "nightly"])
def test_a_game_that_is_no_longer_installed_goes_by_its_id(reports, kind):
    assert "kuhn-poker" in text_of(reports[kind])


def test_the_playtest_of_such_a_game_is_refused_by_name(reports):
    with pytest.raises(InvalidInput, match="kuhn-poker"):
        render_html(reports["playtest"])


def test_a_nightly_page_tells_of_a_game_that_failed(reports):
    failure = {"game": "brittle", "error": "The game brittle failed while dealing."}
    text = text_of(reports["nightly"] | {"duels": [], "failures": [failure]})
    assert "brittle is left out tonight. The game brittle failed while dealing." in text


def test_with_three_sides_the_first_player_is_held_to_a_third(monkeypatch):
    text = text_of(playtest_of(register(monkeypatch, "high-card").id))
    assert "The dashed line is a fair share, 33%." in text
    assert not re.search("even chance|second", text)


def test_two_rulesets_are_not_called_the_same_for_want_of_words(monkeypatch):
    rulesets = ("standard", "long")
    game = register(monkeypatch, game_module("trial_games").variant("twofold", rulesets=rulesets))
    text = text_of(report_of(playtest_plan(game.id, [*rulesets], bots=["random"], games=2)))
    assert "long The game does not say how these rules differ." in text
    assert re.findall(STRAY, text) == []


class BluffMeasure(PlainMeasure):
    QUESTIONS = (Question("bluff_rate", 0.1, "above", ((0.2, "high"),)), Question("pot_size"))

    def counts(self, result):
        return super().counts(result) | {"bluff_rate": (1, 1), "pot_size": (3, 1)}


@pytest.fixture
def game_with(monkeypatch, tmp_path):
    """Registers Kuhn poker with metrics of its own, and a package that holds only `en.json`."""

    def game_with(id, english=None):
        parts = {"measure": BluffMeasure}
        if english is not None:
            (package := tmp_path / f"{id}_words").mkdir()
            (package / "__init__.py").touch()
            (package / "en.json").write_text(english)
            monkeypatch.syspath_prepend(tmp_path)
            parts["words"] = package.name
        return register(monkeypatch, game_module("trial_games").variant(id, parts=parts)).id

    return game_with


@pytest.mark.parametrize(("lang", "said"), [("en", "Above 10%."), ("it", "Più di 10%.")])
def test_metrics_and_questions_without_words_get_plain_ones(game_with, lang, said):
    text = text_of(playtest_of(game_with("wordless")), lang)
    assert f"Bluff rate {said}" in text
    assert re.findall(STRAY, text) == []


def test_english_stands_in_for_italian_and_a_faulty_sentence_gives_way(game_with):
    english = {
        "metric.bluff_rate": "<Bluffs>",
        "questions.bluff_rate.question": "Does anybody bluff?",
        "questions.bluff_rate.high": "In {figuer} of hands.",
        "method": "This key is the report's own.",
    }
    text = text_of(playtest_of(game_with("english", json.dumps(english))), "it")
    assert "Does anybody bluff? Più di 10%." in text
    assert ("<Bluffs>" in text, "report's own" in text) == (True, False)


@pytest.mark.parametrize(("id", "english"), [("cut", '{"a'), ("nested", '{"metric": {"a": "A"}}')])
def test_broken_words_are_the_games_fault_and_cost_no_report(game_with, id, english):
    report = playtest_of(game_with(id, english))
    with pytest.raises(GameError, match=f"{id} failed while reading its words"):
        words_for(id)
    assert "Bluff rate" in text_of(report)
