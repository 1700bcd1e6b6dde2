"""The files that the release's commands wrote open today, and its reports keep their fields."""

import json

import pytest

import tachiai
from tests.harness.parts import run_tachiai
from tests.released.kept import KEPT, REPORTS, differences, fields, read


def output(*arguments):
    done = run_tachiai(*arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("name", ["face-to-face", "sumo", "custom", "resigned"])
def test_a_record_verifies(name):
    assert "verifie" in output("replay", KEPT / "records" / f"{name}.json").lower()


@pytest.mark.parametrize("name", ["custom.json", "cards.csv", "cards.xlsx"])
def test_a_ruleset_reads_as_it_did(name):
    now = json.loads(output("ruleset", KEPT / "rulesets" / name))
    assert differences(read(f"rulesets/{name}.read"), now) == []


@pytest.mark.parametrize("game", ["face-to-face", "sumo"])
def test_a_state_and_a_view_load(game):
    kept, rules = read(f"states/{game}.json"), tachiai.game(game)
    for state in (rules.load(kept["state"]), rules.sample(kept["view"]), rules.new("kept")):
        assert differences(kept["view"], state.view(0)) == []


def test_a_duel_on_the_same_seed_gives_the_same_report():
    now = json.loads(output(*REPORTS["duel"].split()))
    assert differences(read("reports/duel.json"), now) == []


def test_a_playtest_report_keeps_its_fields():
    now = json.loads(output(*REPORTS["playtest"].split()))
    assert fields(read("reports/playtest.json")) - fields(now) == set()
