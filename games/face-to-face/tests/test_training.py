import numpy as np
import pytest

from tachiai_face_to_face.bots.network import network_from, shipped_network
from tachiai_face_to_face.training import __main__ as script
from tachiai_face_to_face.training.learner import Learner, rounded
from tachiai_face_to_face.training.lessons import LAMBDA, Lessons
from tachiai_face_to_face.training.self_play import play


@pytest.fixture(scope="module")
def lessons():
    network = shipped_network()
    return Lessons("self", play(network, "self", network, 8, np.random.default_rng(0)))


def chances(network, lessons):
    return 1 / (1 + np.exp(-network.log_odds(lessons.data)))


def test_a_last_turn_is_worth_the_result_and_the_one_before_a_blend(lessons):
    targets, last = lessons.targets(shipped_network()), lessons.last_turns[0]
    assert (targets[lessons.last_turns] == lessons.wins).all()
    blend = (1 - LAMBDA) * chances(shipped_network(), lessons)[last] + LAMBDA * lessons.wins[0]
    assert targets[last - 1] == pytest.approx(blend)


def test_the_learner_learns_who_won_and_rounding_keeps_what_it_learned(lessons):
    learner = Learner(lessons.rows, np.random.default_rng(0))
    for _ in range(100):
        learner.study([lessons], 0.01)
    learned = chances(learner.network("self"), lessons)
    assert learned[lessons.last_turns] == pytest.approx(lessons.wins.astype(float), abs=0.1)
    shipped = network_from(rounded(learner.network("self")))
    assert chances(shipped, lessons) == pytest.approx(learned, abs=0.005)


@pytest.mark.slow
def test_one_seed_trains_one_network(tmp_path, monkeypatch):
    monkeypatch.setattr(script, "GAMES_A_ROUND", 2)
    weights = []
    for seed in (1, 1, 2):
        script.train(seed, 1, tmp_path / "weights.npz")
        with np.load(tmp_path / "weights.npz") as arrays:
            weights.append(arrays["weights0"].tolist())
    assert weights[0] == weights[1] != weights[2]
