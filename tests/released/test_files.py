"""The files that each release's commands wrote open today, and its reports keep their fields."""

import json
import shutil

import pytest

import tachiai
from tests.harness.parts import run_tachiai
from tests.released.kept import (
    BOT,
    LATER_REPORTS,
    LEAGUE,
    RELEASES,
    REPORTS,
    SECOND,
    differences,
    fields,
)


def output(*arguments):
    done = run_tachiai(*arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def each_file(pattern, but=None):
    paths = [path for each in RELEASES for path in sorted(each.folder.glob(pattern))]
    assert paths, pattern
    return pytest.mark.parametrize(
        "path",
        [path for path in paths if path.name != but],
        ids=lambda path: f"{path.parents[1].name}-{path.name}",
    )


@each_file("records/*.json", but="aborted.json")
def test_a_record_verifies(path):
    assert "verifie" in output("replay", path).lower()


@each_file("rulesets/*.read")
def test_a_ruleset_reads_as_it_did(path):
    now = json.loads(output("ruleset", path.with_suffix("")))
    assert differences(json.loads(path.read_bytes()), now) == []


@each_file("states/*.json")
def test_a_state_and_a_view_load(path):
    kept, rules = json.loads(path.read_bytes()), tachiai.game(path.stem)
    for state in (rules.load(kept["state"]), rules.sample(kept["view"]), rules.new("kept")):
        assert differences(kept["view"], state.view(0)) == []


@pytest.mark.parametrize("game", ["face-to-face", "sumo", "sumo-tag"])
def test_a_stored_policy_sees_the_same_numbers_under_the_same_version(game):
    then, encoding = SECOND.read("encodings.json")[game], tachiai.encoding(game)
    assert encoding.version == then["version"]
    assert list(encoding.action_names) == then["action_names"]
    assert {name: [at.start, at.stop] for name, at in encoding.layout.items()} == then["layout"]
    encoded = encoding.encode(then["view"], then["legal_actions"])
    assert {name: row.tolist() for name, row in encoded.items()} == then["encoded"]


def test_a_duel_on_the_same_seed_gives_the_same_report():
    now = json.loads(output(*REPORTS["duel"].split()))
    for release in RELEASES:
        assert differences(release.read("reports/duel.json"), now) == []


def test_a_playtest_report_keeps_its_fields():
    now = json.loads(output(*REPORTS["playtest"].split()))
    for release in RELEASES:
        assert fields(release.read("reports/playtest.json")) - fields(now) == set()


@pytest.mark.slow
def test_a_balance_report_keeps_its_fields():
    now = json.loads(output(*LATER_REPORTS["balance"].split()))
    assert fields(SECOND.read("reports/balance.json")) - fields(now) == set()


def test_a_leagues_history_is_continued(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "firstbot.py").write_text(BOT)
    history = tmp_path / "history.jsonl"
    shutil.copy(SECOND.folder / history.name, history)
    earlier = history.read_text().splitlines()

    now = json.loads(output(*LEAGUE.split(), "--seed", "tuesday", "--out", "league.html"))

    then = SECOND.read("reports/league.json")
    assert differences(then, now, ignoring=["time", "history"]) == []
    assert differences(then["history"], now["history"][:-1]) == []
    assert now["history"][-1]["time"] == then["time"]
    assert [row["elo"] for row in now["history"][-1]["standings"]] == [
        row["elo"] for row in then["standings"]
    ]
    assert history.read_text().splitlines()[:-1] == earlier
    assert "firstbot" in (tmp_path / "league.html").read_text()
