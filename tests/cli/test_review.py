import json

from games.sumo.tests.positions import PASS, SUMO, attack, custom, move
from tachiai_lab.review.plan import review
from tachiai_shared.games.records import make_record
from tests.bots.reviewing import random_record
from tests.harness.parts import run_tachiai


def saved(folder, record):
    (folder / "record.json").write_text(json.dumps(record))
    return folder / "record.json"


def test_it_names_a_planted_blunder_and_the_better_choice(tmp_path):
    """Each holds one move that wins unless it is parried, and the defender does not parry."""
    rules = custom(moves=[move("shove", copies=2, impetus=2)], extras=[], deal=[1], max_bouts=1)
    attacker = SUMO.new("planted", rules).to_move
    players = [{"name": "ada" if seat == attacker else "[bold]bea"} for seat in (0, 1)]
    result = {"winners": [attacker], "reason": "bout_limit"}
    record = make_record("sumo", rules, "planted", players, [attack("red-shove"), PASS], result)
    text = " ".join(run_tachiai("review", saved(tmp_path, record)).stdout.split())
    assert "[bold]bea: 1 decision, 1 blunder" in text
    assert "pass: the chance fell from 50% to 0%. Better: parry with red-shove." in text
    assert "the bout is lost on the spot 10 times in 10; with the better one, 0 in 10." in text
    assert "play -50, luck +0" in text
    printed = run_tachiai("review", saved(tmp_path, record), "--json").stdout
    assert json.loads(printed) == review(record)


def test_a_forged_record_and_a_file_that_is_none_are_told_apart(tmp_path):
    for record, status, cause in (
        (random_record(until=1) | {"commitment": "0"}, 1, "does not verify"),
        ({"game": "sumo"}, 2, "not a record"),
    ):
        ran = run_tachiai("review", saved(tmp_path, record))
        assert (ran.returncode, ran.stdout) == (status, "")
        assert cause in ran.stderr
