"""`context.playouts`, on planted positions and wherever a Python bot runs."""

from contextlib import closing
from random import Random

import pytest

import tachiai
from tachiai_lab.seats.isolation import isolated_player
from tachiai_lab.seats.players import Prompt
from tachiai_terminal.matches import OfflineMatch
from tests.client.scripted_server import ScriptedServer
from tests.client.test_playing import match
from tests.harness.outside_games import register
from tests.harness.waiting import PATIENCE

FOLD, CALL = {"type": "fold"}, {"type": "call"}
SUMO = tachiai.game("sumo")
STATE = SUMO.new("playouts")
VIEW, LEGAL = STATE.view(STATE.to_move), STATE.legal_actions()


def context_for(view, seed=0):
    return tachiai.Context(Random(seed), play_out=tachiai.playouts_from(view))


@pytest.fixture
def last_bet(monkeypatch):
    """Gives the context of a seat that is level, and faces a bet in Kuhn poker's last hand."""
    register(monkeypatch, "kuhn-poker")
    view = {"game": "kuhn-poker", "seat": 0, "hand": 6, "betting": ["bet"], "chips": [0, 0]}
    return lambda card, seed=0: context_for(view | {"card": card}, seed)


def test_a_sure_win_scores_one_and_a_sure_loss_nothing(last_bet):
    assert last_bet("king").playouts([FOLD, CALL], 10) == [0, 1]
    assert last_bet("jack").playouts((FOLD, [CALL]), 10) == [0, 0]


def test_every_choice_meets_the_same_deals(last_bet):
    first, second = last_bet("queen").playouts([CALL, CALL], 400)
    assert first == second == pytest.approx(0.5, abs=0.08)


def test_the_seed_repeats_the_scores_and_each_call_has_new_deals(last_bet):
    def scores(context):
        return [context.playouts([CALL], 50) for _ in range(4)]

    once = scores(last_bet("queen"))
    assert once == scores(last_bet("queen")) != scores(last_bet("queen", 1))
    assert once != once[:1] * 4


@pytest.mark.parametrize(
    ("choices", "deals", "field"),
    [([CALL, {"type": "bet"}], 1, "choices.1"), ([], 1, "choices"), ([CALL], 0, "deals")],
)
def test_a_bad_request_names_its_field(last_bet, choices, deals, field):
    with pytest.raises(tachiai.InvalidInput, match=field):
        last_bet("king").playouts(choices, deals)


def test_a_context_without_a_view_says_how_to_make_one():
    with pytest.raises(tachiai.InvalidInput, match="playouts_from"):
        tachiai.Context(Random(0)).playouts(LEGAL, 1)


def test_a_bot_in_its_own_process_gets_the_same_scores_even_if_it_changes_its_view(tmp_path):
    (bot := tmp_path / "bot.py").write_text(
        "def choose(view, legal, context):\n    view.clear()\n    return context.playouts(legal, 9)"
    )
    with closing(isolated_player(str(bot), PATIENCE)) as player:
        player.begin("seed")
        scores = player.choose(Prompt(VIEW, LEGAL, list, "g1"))
    assert scores == context_for(VIEW, "seed").playouts(LEGAL, 9)


class Searcher:
    def __init__(self):
        self.scores = []

    def __call__(self, view, legal_actions, context):
        self.scores.append(context.playouts(legal_actions, 2))
        return legal_actions[0]


def test_a_bot_on_a_server_plays_out_from_its_matchs_view():
    asked, bot = match(1) | {"view": VIEW, "legal_actions": LEGAL}, Searcher()
    with ScriptedServer(asked, match(2, None, "finished")) as server:
        tachiai.Client(server.url).play_match("m_1", bot, seed=7)
    assert bot.scores == [context_for(VIEW, 7).playouts(LEGAL, 2)]


def test_a_persons_opponent_has_playouts():
    played = OfflineMatch(SUMO, "standard", "playouts", [bot := Searcher()], "bot")
    while played.match["to_move"] == 0:
        played.act(played.match["legal_actions"][:1])
    played.wait()
    assert len(bot.scores) == 1


def test_a_learners_opponent_has_playouts():
    env = tachiai.env("sumo").against(bot := Searcher())
    env.reset(seed=0)
    while not env.step(env.action_masks().argmax())[2]:
        pass
    assert bot.scores
