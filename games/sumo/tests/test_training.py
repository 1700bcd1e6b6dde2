import numpy as np
import pytest

from tachiai_shared.games.chance import Rng
from tachiai_sumo.bots.network import forecast_for
from tachiai_sumo.bots.pace import bouts_of_one_game, new_simulator
from tachiai_sumo.bots.standing import Standings
from tachiai_sumo.rules.rulesets import read_rules
from tachiai_sumo.training import __main__ as script
from tachiai_sumo.training.learner import Learner
from tachiai_sumo.training.self_play import play


def test_the_forecast_that_is_shipped_computes_what_the_learner_learned():
    rules, learner = read_rules("standard"), Learner(np.random.default_rng(0))
    lessons = play(rules, 2, 60, None, Rng("games"))
    for _ in range(300):
        learner.study(lessons, 0.01)
    learner.adam.parameters = learner.adam.averages
    learned, is_last = learner.chances(lessons), ~np.isnan(lessons.scores)
    assert np.abs(learned - lessons.scores)[is_last].mean() < 0.2
    forecast = learner.network(searching=False).forecast(Standings(rules, 2))
    game = bouts_of_one_game(new_simulator(rules, 2, Rng("games")))
    *first_game, _result = (forecast.of(table) for table in game)
    assert first_game == pytest.approx(learned[: len(first_game)], abs=0.01)


def test_the_same_lead_is_worth_more_the_nearer_the_end():
    def after_one_bout(ruleset):
        forecast = forecast_for(read_rules(ruleset), 2)
        table = next(bouts_of_one_game(new_simulator(read_rules(ruleset), 2, Rng("a bout"))))
        for side in (0, 1):
            table.player(side).reputation, table.player(side).hand = 4 - 4 * side, []
        return forecast.of(table)

    rulesets = ("standard+target=60", "standard", "standard+max_bouts=2")
    far, usual, near = map(after_one_bout, rulesets)
    assert 0.5 < far < usual < near < 1


@pytest.mark.slow
def test_one_seed_trains_one_network(tmp_path):
    weights = []
    for seed in (1, 1, 2):
        script.train(seed, 4, tmp_path / "weights.npz")
        weights.append((tmp_path / "weights.npz").read_bytes())
    assert weights[0] == weights[1] != weights[2]
