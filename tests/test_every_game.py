"""Every registered game has all its parts."""

from random import Random

import pytest

from tachiai import Context
from tachiai_lab.playtest.measures import measure_of
from tachiai_lab.review.evaluator import evaluator_of
from tachiai_lab.seats.house import house_bot
from tachiai_shared.games.registry import GAMES
from tachiai_shared.house import HOUSE_BOTS
from tachiai_shared.words import LANGUAGES, words_for
from tachiai_terminal.board import Draft
from tachiai_terminal.story import board_for
from tachiai_web.files import page_files
from tests.shared.games.kits import KITS, random_game

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def test_each_house_bot_plays_it_and_has_a_rating(game):
    for name in HOUSE_BOTS:
        state = game.new("parts")
        view, context = state.view(state.to_move), Context(Random(0), 0.5)
        choice = house_bot(name, game.id)(view, state.legal_actions(), context)
        for action in choice if isinstance(choice, list) else [choice]:
            assert state.apply(action)
        assert game.ratings[name] > 0


def test_it_is_measured_and_its_metrics_and_rulesets_have_words(game):
    measure = measure_of(game.id)(game.ruleset())
    for state, events in random_game(game, None, "parts"):
        measure.watch(events, state)
    metrics = {*measure.counts(state.result), *(each.metric for each in measure.QUESTIONS)}
    assert metrics
    for lang in LANGUAGES:
        words = words_for(game.id, lang)
        assert [each for each in metrics if f"metric.{each}.about" not in words] == []
        assert [name for name in game.rulesets if not words.ruleset_about(name)] == []


def test_the_terminal_has_a_board_for_it(game):
    state, events = game.start("parts")
    board = board_for(game, None, [], state.to_move)
    assert board.help
    assert board.show(Draft(game, state.view(state.to_move)))
    assert any(map(board.tell, events))


def test_the_page_has_a_board_for_it_in_each_language(game):
    served, names = page_files(), ["game.js", *(f"words/{lang}.json" for lang in LANGUAGES)]
    assert [name for name in names if f"games/{game.id}/{name}" not in served] == []


def test_it_has_schemas_an_encoding_and_a_kit_for_the_shared_suites(game):
    assert set(game.schemas()) == {"Action", "Event", "View", "State", "Ruleset", "CustomRuleset"}
    assert game.part("encoding")
    assert KITS[game.id].game is game


def test_it_has_an_evaluator_for_reviews(game):
    state = game.new("parts")
    evaluator = evaluator_of(game.id)(state.view(state.to_move), "parts", 0.05)
    assert 0 < evaluator.chance() < 1
    for action in evaluator.best():
        assert state.apply(action)
