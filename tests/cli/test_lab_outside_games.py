"""The lab's commands, with games from other packages."""

import json

import pytest

from tachiai_lab.league.plan import league_plan
from tachiai_shared.games import InvalidInput
from tachiai_shared.games.records import make_record
from tests.harness.outside_games import register
from tests.harness.parts import run_tachiai


@pytest.fixture
def run(outside_games, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", outside_games["PYTHONPATH"])
    monkeypatch.chdir(tmp_path)
    return lambda command: run_tachiai(*command.split())


@pytest.mark.parametrize(
    ("game", "anchors"),
    [("kuhn-poker", {"random": 1000}), ("rated-kuhn", {"random": 1000, "steady": 1150})],
)
def test_the_house_scale_holds_the_stated_ratings_or_else_randoms(monkeypatch, game, anchors):
    register(monkeypatch, game)
    assert league_plan(game, ["random", "steady", "master"], house_scale=True)["anchors"] == anchors
    with pytest.raises(InvalidInput, match="that has a rating among the bots: random"):
        league_plan(game, ["master", "a:b"], house_scale=True)


@pytest.mark.slow
def test_a_game_that_is_only_rules_is_evaluated_reviewed_rated_and_playtested(run, tmp_path):
    terms = "--game kuhn-poker --seed s --jobs 1 --out page.html"
    assert (
        "greedy against random" in run(f"eval greedy random --games 2 --records r {terms}").stdout
    )
    assert "Kuhn poker" in run(f"review {min((tmp_path / 'r').iterdir())}").stdout
    league = run(f"league random greedy --games 100 --house-scale --json {terms}")
    ratings = {row["bot"]: row["elo"] for row in json.loads(league.stdout)["standings"]}
    assert ratings["greedy"] > ratings["random"] == 1000
    assert run(f"playtest --bot greedy --games 4 {terms}").returncode == 0
    assert "Kuhn poker" in (tmp_path / "page.html").read_text()


@pytest.mark.slow
def test_a_game_of_three_is_evaluated_playtested_and_reviewed(run, tmp_path):
    terms = "--game high-card --games 4 --jobs 1 --out page.html"
    assert run(f"eval greedy random --records r {terms}").returncode == 0
    assert run(f"playtest {terms}").returncode == 0
    assert "High card" in run(f"review {min((tmp_path / 'r').iterdir())}").stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "status", "said"),
    [
        ("eval random random --game brittle", 3, "The game brittle failed while"),
        ("league random greedy --game brittle", 3, "The game brittle failed while"),
        ("playtest --game brittle", 3, "The game brittle failed while"),
        ("balance --goal skill_gap>=now --game kuhn-poker", 2, "Kuhn poker has no rules that a"),
    ],
)
def test_a_failure_or_a_refusal_is_one_line(run, command, status, said):
    ended = run(command)
    (line,) = ended.stderr.splitlines()
    assert (ended.returncode, ended.stdout, said in line) == (status, "", True)


@pytest.mark.slow
def test_a_game_that_raises_in_a_review_is_named_in_one_line(run, tmp_path):
    players, resigned = [{"name": "ada"}, {"name": "bea"}], {"winners": [0], "reason": "resigned"}
    record = make_record("brittle", "standard", "s", players, [{"type": "bet"}], resigned)
    (tmp_path / "record.json").write_text(json.dumps(record))
    ended = run("review record.json")
    (line,) = ended.stderr.splitlines()
    assert (ended.returncode, "The game brittle failed while" in line) == (3, True)
