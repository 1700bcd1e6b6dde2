"""Games come from entry points, and one that cannot be loaded costs only itself."""

import re
import subprocess
from pathlib import Path

import pytest

from tachiai_shared.games.registry import GAMES, Registry
from tests.harness.outside_games import game_module, installed_beside

ROOT = Path(__file__).parents[3]
trials = game_module("trial_games")


@pytest.fixture
def registry_with(tmp_path, monkeypatch):
    def install(entry_points):
        installed_beside(tmp_path, entry_points)
        monkeypatch.syspath_prepend(tmp_path)
        return Registry()

    return install


def test_the_built_in_games_come_first_and_keep_their_ids(registry_with):
    games = registry_with({"brittle": "trial_games:BRITTLE", "sumo": "kuhn_poker:GAME"})
    assert list(games) == [*GAMES, "brittle"]
    assert games["sumo"] is GAMES["sumo"]
    assert "takes an id in use" in games.failures["sumo"]


@pytest.mark.parametrize(
    ("name", "game", "cause"),
    [
        ("odd", None, "has no attribute 'ODD'"),
        ("odd", trials.HighCard, "must be an instance of tachiai.Game"),
        ("odd", trials.variant("other"), "Its id is 'other'"),
        ("Odd_1", trials.variant("Odd_1"), "An id has 2 to 32 small letters"),
        ("odd", trials.variant("odd", seats=1), "It has 1 seats"),
        ("odd", trials.variant("odd", seats=5), "It has 5 seats"),
        ("odd", trials.variant("odd", rulesets=("short",)), "must be 'standard'"),
        ("odd", trials.variant("odd", parts={"mastr": print}), "unknown part 'mastr'"),
        ("odd", trials.variant("odd", ratings={"mastr": 1500}), "Its ratings must be"),
    ],
)
def test_a_game_that_cannot_be_used_is_left_out_and_named(
    registry_with, monkeypatch, name, game, cause
):
    if game:
        monkeypatch.setattr(trials, "ODD", game, raising=False)
    games = registry_with({name: "trial_games:ODD", "kuhn-poker": "kuhn_poker:GAME"})
    assert list(games) == [*GAMES, "kuhn-poker"]
    assert games.failures[name].startswith(f"The game {name} failed while loading.")
    assert cause in games.failures[name]


def test_no_source_outside_the_games_names_one_but_as_a_commands_default():
    folders = ["shared", "services", "clients", "cli", "lab"]
    search = ["git", "grep", "--untracked", "-niIE", r"sumo|face.?to.?face", "--", *folders]
    found = subprocess.run(search, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    default = re.compile(r'cli/tachiai_cli/commands/\w+\.py:\d+:(?i:(?!.*sumo.*sumo)).* = "sumo",$')
    assert [line for line in found.splitlines() if not default.match(line)] == []
