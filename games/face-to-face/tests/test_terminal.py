import json
from pathlib import Path

import pytest

import tachiai
from tachiai_face_to_face.terminal import FaceToFaceBoard
from tachiai_terminal.board import Cast, Draft, NotUnderstood

CAST = Cast(("ada", "bob"), 0)


def test_an_undone_card_and_a_refused_line_are_never_played(terminal):
    typed = ["44 40 d", "undo", "30 u 3 u", "help", "3 u e", "resign", "n", "resign", "y"]
    options = ("--game", "face-to-face", "--seed", "demo", "--record", "r.json")
    _, screen = terminal.run("play", *options, typed=typed)
    assert "3 cannot go on your rising pile at 30" in screen
    record = json.loads(Path("r.json").read_text())
    assert [action.get("card") for action in record["actions"][:3]] == [44, 3, None]
    assert record["result"] == {"winners": [1], "reason": "resigned"}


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
