import json
from pathlib import Path

import pytest

FACE_TO_FACE = ("play", "--game", "face-to-face", "--seed", "demo", "--record", "r.json")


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


def test_the_end_of_input_leaves_the_game_and_no_hidden_card_was_shown(terminal):
    status, screen = terminal.run("play", "--seed", "demo", typed=["face"])
    assert status == 0
    assert "You left" in screen
    assert "You draw 3, 11, 30, 34, 40, 44.\nsteady draws 6 cards." in screen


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
