import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tachiai_bots.runs.kinds import open_plan
from tachiai_lab.duel.plan import duel_plan
from tachiai_lab.playtest.plan import playtest_plan
from tachiai_shared.games import InvalidInput
from tachiai_shared.games.registry import find_game
from tests.lab.runs import play_chunk

MINE = {"extends": "standard", "name": "mine", "target": 5}


@given(st.integers(2, 400), st.sampled_from(["random", "master"]))
def test_the_chunks_hold_every_seed_of_every_row_once(games, bot):
    plan = playtest_plan("sumo", ["standard", "overtime"], bots=[bot], games=games)
    numbers = range(open_plan(plan).chunk_count)
    chunks = [open_plan(plan).chunk_at(number) for number in numbers]
    played = [(chunk.row, seed) for chunk in chunks for seed in chunk.seeds]
    assert played == [(row, seed) for row in (0, 1) for seed in range(games)]
    assert (
        sum(open_plan(plan).games_in_chunk(number) for number in numbers)
        == open_plan(plan).total_games
    )


def test_a_duel_is_rounded_up_to_whole_pairs_and_survives_json():
    plan = duel_plan("sumo", ["steady", "random"], games=7, ruleset=MINE)
    assert open_plan(plan).total_games == 8
    assert json.loads(json.dumps(plan)) == plan
    assert plan["ruleset"]["target"] == 5


def test_a_bot_that_searches_costs_more_and_gets_smaller_chunks():
    quick, slow = (duel_plan("face-to-face", [bot, "random"]) for bot in ("steady", "master"))
    assert open_plan(slow).cost > 20 * open_plan(quick).cost
    assert open_plan(slow).games_in_chunk(0) == 2 < open_plan(quick).games_in_chunk(0)


def test_rules_that_make_games_longer_cost_more():
    usual, long = (
        duel_plan("sumo", ["master", "random"], ruleset=MINE | {"target": target})
        for target in (10, 60)
    )
    assert open_plan(long).cost == pytest.approx(6 * open_plan(usual).cost)


def test_proposals_add_each_variant_of_the_first_ruleset_once():
    given = [MINE, MINE | {"variants": ["overtime"]}]
    plan = playtest_plan("sumo", given, proposals=True)
    rulesets = dict(zip(plan["ruleset_names"], plan["rulesets"], strict=True))
    assert set(rulesets) == {"mine", *(f"mine+{name}" for name in find_game("sumo").variants)}
    assert (rulesets["mine+edge-loses"]["edge_loses"], rulesets["mine"]["edge_loses"]) == (1, 0)
    assert rulesets["mine+edge-loses"]["target"] == 5


def test_rulesets_of_one_name_are_told_apart():
    plan = playtest_plan("sumo", [MINE, MINE, MINE])
    assert plan["ruleset_names"] == ["mine", "mine (2)", "mine (3)"]


@pytest.mark.parametrize(
    ("arguments", "field"),
    [
        ({"game": "chess"}, "game"),
        ({"rulesets": []}, "rulesets"),
        ({"rulesets": ["standard", MINE | {"target": "x"}]}, "rulesets.1.target"),
        ({"bots": ["steady", "os:system"]}, "bots.1"),
        ({"games": 1}, "games"),
        ({"seed": ""}, "seed"),
    ],
)
def test_a_bad_request_is_refused_by_its_field(arguments, field):
    with pytest.raises(InvalidInput) as refusal:
        playtest_plan(**{"game": "sumo", "rulesets": ["standard"]} | arguments)
    assert refusal.value.field == field


def test_a_servers_chunk_runs_no_bot_but_the_houses_whatever_the_plan_says():
    plan = duel_plan("sumo", ["os:system", "random"], own_bots=True)
    with pytest.raises(InvalidInput, match="os:system"):
        play_chunk(plan, 0)


def test_a_plan_of_a_later_format_is_refused():
    with pytest.raises(InvalidInput, match="format 1, not 2"):
        play_chunk(duel_plan("sumo", ["random", "random"]) | {"format": 2}, 0)
