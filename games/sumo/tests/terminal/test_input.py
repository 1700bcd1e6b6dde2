import json
from pathlib import Path

import pytest

import tachiai
from tachiai_sumo.terminal.board import SumoBoard
from tachiai_terminal.board import Cast, Draft, NotUnderstood

CAST = Cast(("ada", "bob"), 0)


def sumo_action(line):
    game = tachiai.game("sumo")
    moves = [{"name": "Big Push", "colours": ["red", "blue"], "copies": 4, "impetus": 1}]
    ruleset = {"extends": "standard", "moves": moves, "extras": []}
    state = game.new("demo", ruleset)
    view = state.view(state.to_move)
    assert set(view["players"][state.to_move]["hand"]) == {"blue-big-push", "red-big-push"}
    draft = Draft(game, view)
    SumoBoard(game.ruleset(ruleset), CAST).read(line, draft)
    return draft.actions


@pytest.mark.parametrize("line", ["1", "blue big push", "BLUE-BIG-PUSH", "attack with bl pu"])
def test_a_move_is_chosen_by_number_or_by_enough_of_its_name(line):
    assert sumo_action(line) == [{"type": "attack", "card": "blue-big-push"}]


@pytest.mark.parametrize("line", ["push", "5", "p", "", "bleu big push"])
def test_an_unclear_or_illegal_move_is_never_played(line):
    with pytest.raises(NotUnderstood):
        sumo_action(line)


def test_a_cards_name_is_shown_as_text(terminal):
    move = {"name": "[red]a\x1b[2J:smile:", "colours": ["red"], "copies": 20, "impetus": 1}
    Path("odd.json").write_text(json.dumps({"extends": "standard", "moves": [move], "extras": []}))
    _, screen = terminal.run("play", "--game", "sumo", "--ruleset", "odd.json", "--bot", "random")
    assert "red [red]a\ufffd[2J:smile:" in screen
    assert "\x1b" not in screen
