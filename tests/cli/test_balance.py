import json
import secrets

import pytest

import tachiai
from tachiai_cli.ruleset_files import read_ruleset
from tachiai_shared.games.registry import GAMES
from tests.harness.parts import run_tachiai

SUMO = GAMES["sumo"]
SMALL = ["standard+target=4", "--lock", "cards", "--max-changes", 1, "--games", 2500, "--seed", "b"]


@pytest.mark.slow
def test_the_command_and_a_server_find_the_same_rulesets_and_each_has_its_sheet(up, tmp_path):
    body = {
        "kind": "balance",
        "game": "sumo",
        "ruleset": "standard+target=4",
        "goals": ["drawn_bout_rate<15%"],
        "locks": ["cards"],
        "max_changes": 1,
        "games": 2500,
        "seed": "b",
    }
    with tachiai.Client(up.url) as client:
        client.register(f"lab-{secrets.token_hex(6)}")
        run = client.request("POST", "/v1/simulations", body)
        goal, out = ["--goal", *body["goals"]], ["--out", tmp_path / "fix.csv"]
        done = run_tachiai("balance", *SMALL, *goal, *out, "--jobs", 2, "--json")
        while run["status"] in ("queued", "running"):
            run = client.request("GET", f"/v1/simulations/{run['id']}", wait=20)
    assert done.returncode == 0, done.stderr
    assert run["report"] == json.loads(done.stdout)
    assert run["progress"] == {"done": run["report"]["games"], "total": 2500}
    best = run["report"]["candidates"][0]
    assert (len(best["changes"]), best["meets_goals"]) == (1, True)
    assert best["changes"][0].startswith("Overtime")
    written = SUMO.ruleset(read_ruleset(SUMO, str(tmp_path / "fix.csv")))
    assert written | {"name": best["ruleset"]["name"]} == best["ruleset"]


@pytest.mark.slow
def test_the_status_is_1_and_no_sheet_is_written_when_nothing_meets_the_goals(tmp_path):
    options = ["--goal", "bouts_per_game<1", "--lang", "it", "--out", tmp_path / "r.html"]
    done = run_tachiai("balance", *SMALL, *options, "--jobs", 1)
    assert done.returncode == 1
    assert "Nulla di ciò che è stato provato raggiunge gli obiettivi" in done.stdout
    assert [path.name for path in tmp_path.iterdir()] == ["r.html"]


@pytest.mark.slow
def test_with_no_goal_it_says_which_it_takes():
    options = ["--lock", "options", "--lock", "copies", "--lock", "effects", "--max-changes", 1]
    options += ["--second-bot", "greedy", "--games", 3000, "--seed", "b", "--jobs", 1, "--json"]
    done = run_tachiai("balance", "standard+target=4", *options)
    goals = [goal["text"] for goal in json.loads(done.stdout)["goals"]]
    assert goals == ["drawn_bout_rate<now", "stakes_growth>now", "skill_gap>=now"]
    assert all(f"({goal})" in done.stderr for goal in goals)


def test_it_will_not_write_over_the_designers_sheet(tmp_path):
    sheet = tmp_path / "fix-2.csv"
    sheet.write_text("kind,name,colours,copies,impetus\nmove,Shove,A,20,1\n")
    done = run_tachiai("balance", sheet, "--goal", "skill_gap>0.5", "--out", tmp_path / "fix.csv")
    assert done.returncode == 2
    assert "write over" in done.stderr
