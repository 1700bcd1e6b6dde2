"""`tachiai.env`, as PettingZoo and Gymnasium expect it."""

import copy
import json
import subprocess
import sys
from random import Random

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import tachiai
from tachiai_shared.games.registry import GAMES
from tests.shared.games.kits import EVERY_RULESET
from tests.shared.games.test_hidden_cards import twins

# PettingZoo gives this advice to every environment with a mask, but for its own.
pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not|space for each):UserWarning")

#: Two bouts of a point each, so that some games are drawn.
DRAWN = {"extends": "standard", "variants": ["first-to-four"], "target": 4, "max_bouts": 2}


def make(name):
    kit, ruleset = EVERY_RULESET[name]
    return tachiai.env(kit.game.id, ruleset)


def play(env, rng):
    """Each agent's last reward."""
    rewards = {}
    for agent in env.agent_iter():
        seen, rewards[agent], is_over, _, _ = env.last()
        assert is_over or rewards[agent] == 0
        env.step(None if is_over else rng.choice(seen["action_mask"].nonzero()[0]))
    return rewards


@pytest.mark.parametrize("name", EVERY_RULESET)
def test_it_passes_pettingzoos_own_tests(name):
    api_test(make(name), num_cycles=1000)
    seed_test(lambda: make(name), num_cycles=100)


@pytest.mark.parametrize("name", EVERY_RULESET)
def test_twin_games_give_a_seat_the_same_observation(name):
    env, told_apart = make(name), 0

    def observe(state, agent):
        env._state = state
        env._go_on([])
        return [part.tolist() for part in env.observe(agent).values()]

    for seat, state, twin in twins(name, lambda _: range(len(env.possible_agents)), 40):
        for agent in env.possible_agents:
            is_same = observe(state, agent) == observe(twin, agent)
            assert is_same or agent != f"seat_{seat}"
            told_apart += not is_same
    assert told_apart > 10


def test_the_winner_gets_1_the_loser_minus_1_and_a_draw_nothing():
    env, found = tachiai.env("sumo", DRAWN), set()
    for seed in range(40):
        env.reset(seed=seed)
        rewards = play(env, Random(seed))
        winners = tuple(env.view("seat_0")["result"]["winners"])
        found.add((winners, rewards["seat_0"], rewards["seat_1"]))
    assert found == {((0,), 1, -1), ((1,), -1, 1), ((), 0, 0)}


@pytest.mark.parametrize("game", GAMES)
def test_a_seed_gives_the_games_own_deal_and_fixes_the_next_ones(game):
    def deals(seed):
        env = tachiai.env(game)
        return [env.reset(seed=each) or env.view("seat_0") for each in (seed, None, None)]

    first, second, third = deals(np.int64(42))
    assert first == tachiai.game(game).new("42").view(0)
    assert first != second != third
    assert deals(42) == [first, second, third]


@pytest.mark.parametrize("game", GAMES)
def test_a_bad_action_is_refused_and_changes_nothing(game):
    env = tachiai.env(game)
    with pytest.raises(RuntimeError, match="reset"):
        env.step(0)
    env.reset(seed=1)
    before = env.view(env.agent_selection)
    with pytest.raises(tachiai.IllegalAction, match="is masked: choose from"):
        env.step(env.last()[0]["action_mask"].argmin())
    for bad in (None, -1, 999, 1.0, "0"):
        with pytest.raises(tachiai.InvalidInput, match="action: Must be an integer"):
            env.step(bad)
    assert env.view(env.agent_selection) == before


@pytest.mark.parametrize("game", GAMES)
def test_a_copy_plays_on_by_itself(game):
    env = tachiai.env(game, render_mode="ansi")
    env.reset(seed=3)
    twin, dealt = copy.deepcopy(env), env.render()
    play(twin, Random(0))
    assert env.render() == ""
    assert twin.render().removeprefix(dealt).count("\n") > 3


@pytest.mark.parametrize("game", GAMES)
def test_one_seat_against_a_bot_repeats_by_its_seed_and_takes_every_seat(game):
    steady, events_fit = tachiai.house_bot("steady", game), []

    def bot(view, legal_actions, context):
        events_fit.append(list(context.events) == table.events(f"seat_{view['seat']}"))
        return steady(view, legal_actions, context)

    def episode(seed):
        (observation, info), rng, is_over = env.reset(seed=seed), Random(seed), False
        seat = table.agent_selection
        while not is_over:
            assert observation in env.observation_space
            assert (env.action_masks() == info["action_mask"]).all()
            action = rng.choice(info["action_mask"].nonzero()[0])
            observation, reward, is_over, _, info = env.step(action)
        return seat, reward, observation.tolist()

    table = tachiai.env(game)
    env = table.against(bot)
    episodes = [episode(seed) for seed in range(30)]
    assert episodes[:3] == [episode(seed) for seed in range(3)]
    assert {seat for seat, _, _ in episodes} == set(table.possible_agents)
    assert sum(reward for _, reward, _ in episodes) < -15
    assert events_fit
    assert all(events_fit)


@pytest.mark.filterwarnings("error", "ignore:.*not having a spec")
@pytest.mark.parametrize("render_mode", [None, "ansi", "human"])
@pytest.mark.parametrize("game", GAMES)
def test_one_seat_passes_gymnasiums_own_check(game, render_mode):
    env = tachiai.env(game, render_mode=render_mode).against(tachiai.house_bot("random", game))
    env.action_space.seed(0)
    check_env(env)


def test_one_seat_renders_what_has_happened():
    table = tachiai.env("sumo", render_mode="ansi")
    env = table.against(tachiai.house_bot("random", "sumo"))
    env.step(env.reset(seed=1)[1]["action_mask"].argmax())
    assert env.render().splitlines() == [event["text"] for event in table.events("seat_0")]


@pytest.mark.parametrize("game", GAMES)
def test_a_masked_action_forfeits_one_seats_game(game):
    table = tachiai.env(game)
    env = table.against(tachiai.house_bot("random", game))
    mask = env.reset(seed=1)[1]["action_mask"]
    with pytest.raises(tachiai.InvalidInput):
        env.step(999)
    _, reward, is_over, _, info = env.step(mask.argmin())
    others = tachiai.game(game).opponents(table.possible_agents.index(table.agent_selection))
    assert (reward, is_over, info["result"]) == (-1, True, {"winners": others, "reason": "forfeit"})
    with pytest.raises(tachiai.IllegalAction, match="call reset"):
        env.step(mask.argmax())
    assert env.step(env.reset(seed=1)[1]["action_mask"].argmax())[1] == 0


@pytest.mark.parametrize("game", GAMES)
def test_info_has_one_shape_and_no_none_at_every_step(game):
    """Tianshou stacks each value with NumPy, and takes a missing one or None for a NaN."""

    def shape(value):
        assert value is not None
        if isinstance(value, dict):
            return tuple((key, shape(each)) for key, each in value.items())
        return np.asanyarray(value).shape

    table, at_the_table = tachiai.env(game), []
    env = table.against(tachiai.house_bot("random", game))
    infos, rng, is_over = [env.reset(seed=1)[1]], Random(1), False
    while not is_over:
        at_the_table += table.infos.values()
        _, _, is_over, _, info = env.step(rng.choice(infos[-1]["action_mask"].nonzero()[0]))
        infos.append(info)
    at_the_table += table.infos.values()
    assert len(set(map(shape, infos))) == len(set(map(shape, at_the_table))) == 1
    assert {info["result"]["reason"] for info in infos[:-1]} == {"unfinished"}
    result = table.view("seat_0")["result"]
    assert json.loads(json.dumps(infos[-1]["result"])) == table.infos["seat_1"]["result"] == result


def test_an_option_that_would_not_be_applied_is_refused():
    table = tachiai.env("sumo")
    for env in (table, table.against(tachiai.house_bot("random", "sumo"))):
        env.reset(options={})
        with pytest.raises(tachiai.InvalidInput, match='no option "ruleset"'):
            env.reset(options={"ruleset": "overtime"})


def test_without_the_extra_only_the_environment_is_missing_and_says_why():
    code = (
        "import sys, tachiai; sys.modules.update(gymnasium=None, pettingzoo=None);"
        "print(tachiai.encoding('sumo').version); tachiai.env('sumo')"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert done.stdout == "1\n"
    assert "[rl]" in done.stderr.splitlines()[-1]
