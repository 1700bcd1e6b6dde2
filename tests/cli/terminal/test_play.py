import json
from pathlib import Path

import pytest

import tachiai
from tachiai_face_to_face.terminal import FaceToFaceBoard
from tachiai_sumo.terminal.board import SumoBoard
from tachiai_terminal.board import Cast, Draft, NotUnderstood

FACE_TO_FACE = ("play", "--game", "face-to-face", "--seed", "demo", "--record", "r.json")
CAST = Cast(("ada", "bob"), 0)


def recorded():
    return json.loads(Path("r.json").read_text())


@pytest.mark.parametrize(
    ("game", "ruleset"),
    [("face-to-face", "standard"), ("sumo", "standard"), ("sumo", "external-judge+overtime")],
)
def test_the_board_alone_leads_a_newcomer_through_a_game_that_verifies(terminal, game, ruleset):
    options = ("--game", game, "--ruleset", ruleset, "--bot", "random", "--seed", "1")
    status, played = terminal.run("play", *options, "--record", "r.json", typed=terminal.newcomer)
    assert status == 0
    assert ("You win:" if recorded()["result"]["winners"] == [0] else "random wins:") in played
    status, told = terminal.run("replay", "r.json")
    assert (status, "Verified" in told) == (0, True)


def test_an_undone_card_and_a_refused_line_are_never_played(terminal):
    typed = ["44 40 d", "undo", "30 u 3 u", "help", "3 u e", "resign", "n", "resign", "y"]
    _, screen = terminal.run(*FACE_TO_FACE, typed=typed)
    assert "3 cannot go on your rising pile at 30" in screen
    assert [action.get("card") for action in recorded()["actions"][:3]] == [44, 3, None]
    assert recorded()["result"] == {"winners": [1], "reason": "resigned"}


def test_the_end_of_input_leaves_the_game_and_no_hidden_card_was_shown(terminal):
    status, screen = terminal.run("play", "--seed", "demo", typed=["face"])
    assert status == 0
    assert "You left" in screen
    assert "You draw 3, 11, 30, 34, 40, 44.\nsteady draws 6 cards." in screen


def test_a_cards_name_is_shown_as_text(terminal):
    move = {"name": "[red]a\x1b[2J:smile:", "colours": ["red"], "copies": 20, "impetus": 1}
    Path("odd.json").write_text(json.dumps({"extends": "standard", "moves": [move], "extras": []}))
    _, screen = terminal.run("play", "--game", "sumo", "--ruleset", "odd.json", "--bot", "random")
    assert "red [red]a\ufffd[2J:smile:" in screen
    assert "\x1b" not in screen


def test_a_record_that_was_tampered_with_does_not_verify(terminal):
    terminal.run(*FACE_TO_FACE, typed=["3 11 u e", "resign", "y"])
    forged = recorded() | {"players": [{"name": "\x1b[2J"}], "commitment": "0" * 64}
    Path("r.json").write_text(json.dumps(forged), "utf-16")
    status, told = terminal.run("replay", "r.json")
    assert status == 1
    assert "NOT verified. The commitment" in told
    assert "\x1b" not in told


@pytest.mark.parametrize("text", ["", "[]", "{", '{"game": "sumo"}', '{"actions": []}'])
def test_a_file_that_is_no_record_is_bad_input(terminal, text):
    Path("r.json").write_text(text)
    status, said = terminal.run("replay", "r.json")
    assert (status, said.count("\n"), "r.json" in said) == (2, 1, True)


def face_to_face_plays(line):
    game = tachiai.game("face-to-face")
    players = [
        {"up": 20, "down": 40, "hand": [5, 10, 25, 30], "deck": [2]},
        {"up": 8, "down": 60, "hand": [7, 9], "deck": []},
    ]
    state = game.new().to_json() | {"to_move": 0, "players": players}
    draft = Draft(game, game.load(state).view(0))
    FaceToFaceBoard({}, CAST).read(line, draft)
    return [(action["card"], action["pile"]) for action in draft.actions]


@pytest.mark.parametrize(
    "line", ["25 u 5 ou", "25u5ou", "U25, OU5", "play 25 on my rising pile, then 5 on their up"]
)
def test_a_play_may_be_typed_in_many_ways(line):
    assert face_to_face_plays(line) == [(25, "own_up"), (5, "opponent_up")]


@pytest.mark.parametrize("line", ["25", "u", "25 u d", "5 their", "banana", "", "9" * 30])
def test_an_unclear_play_is_never_guessed(line):
    with pytest.raises(NotUnderstood):
        face_to_face_plays(line)


def test_a_number_that_is_no_card_is_refused_in_a_players_words():
    with pytest.raises(NotUnderstood, match="no card 99: they run from 2 to 59"):
        face_to_face_plays("99 u")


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


@pytest.mark.parametrize("game", ["sumo", "sumo-tag", "face-to-face"])
@pytest.mark.parametrize("failure", ["raise KeyError(os.getenv('TACHIAI_TOKEN'))", "sys.exit(0)"])
def test_a_python_bot_that_fails_gets_one_line_and_never_sees_the_token(
    terminal, tmp_path, monkeypatch, game, failure
):
    monkeypatch.setenv("TACHIAI_TOKEN", "hush")
    (tmp_path / "bot.py").write_text(f"import os, sys\ndef choose(view, legal):\n    {failure}\n")
    play = ("play", "--game", game, "--seed", "1", "--bot", "bot.py")
    status, screen = terminal.run(*play, typed=terminal.newcomer)
    assert (status, "Traceback" in screen, "hush" in screen) == (1, False, False)
    last = screen.splitlines()[-1]
    assert "bot.py cannot go on. It raised " in last
    assert last.endswith("(bot.py, line 3)")


def test_a_person_plays_a_command_and_one_that_fails_gets_one_line(terminal):
    answer = "{id, actions: (if .events == [] and .id == 1 then [] else .legal_actions[-1:] end)}"
    play = ("play", "--game", "sumo", "--seed", "1", "--bot")
    status, screen = terminal.run(
        *play, f"cmd:jq -c --unbuffered '{answer}'", typed=terminal.newcomer
    )
    assert (status, "Bout 2" in screen) == (0, True)
    status, screen = terminal.run(*play, "cmd:head -n 1", typed=terminal.newcomer)
    assert (status, 'has no "actions"' in screen) == (1, True)
