"""What the lab gives a game that is only its rules."""

from dataclasses import dataclass
from random import Random
from time import monotonic, sleep

import pytest

import tachiai
from tachiai import Context
from tachiai_lab.balance.plan import balance_plan
from tachiai_lab.duel.plan import duel_plan
from tachiai_lab.playtest.measures import measure_of
from tachiai_lab.playtest.plan import playtest_plan
from tachiai_lab.review.plan import review
from tachiai_lab.seats.game_loop import play_game
from tachiai_lab.seats.house import house_bot
from tachiai_lab.seats.isolation import PythonPlayer
from tachiai_lab.seats.match_bots import MatchBots
from tachiai_lab.seats.players import HousePlayer, Lineup, house_only
from tachiai_shared.games import InvalidInput, records
from tachiai_shared.games.errors import GameError
from tachiai_shared.games.interface import MAX_ACTIONS
from tests.harness.outside_games import register
from tests.harness.waiting import PATIENCE
from tests.lab.review.weighing import weigh
from tests.lab.runs import report_of

TAKE, STOP = {"take": True}, {"take": False}


@dataclass
class Heap(tachiai.State):
    """A turn takes one to three sticks, one at a time. The team that takes the last one wins."""

    sticks: int
    to_move: int = 0
    taken: int = 0
    seats: int = 2
    pause: float = 0.0

    @property
    def result(self):
        if self.sticks:
            return None
        return {"winners": team_of(self.to_move, self.seats), "reason": "last_stick"}

    def legal_actions(self):
        return [TAKE] * (self.taken < 3) + [STOP] * (self.taken > 0)

    def apply(self, action):
        if self.pause:
            sleep(self.pause)
        if action == TAKE:
            self.sticks, self.taken = self.sticks - 1, self.taken + 1
        else:
            self.to_move, self.taken = (self.to_move + 1) % self.seats, 0
        return []

    def view(self, seat):
        return {"game": "sticks", "seat": seat, "heap": vars(self)}

    def to_json(self):
        return vars(self)


def team_of(seat, seats):
    """Of four seats, neighbours are partners."""
    return [seat] if seats == 2 else [seat & 2, seat | 1]


class Sticks(tachiai.Game):
    def __init__(self, sticks=7, seats=2, pause=0.0, **options):
        super().__init__("sticks", "Sticks", seats=seats, **options)
        self.heap = {"sticks": sticks, "seats": seats, "pause": pause}

    def start(self, seed, ruleset):
        return Heap(**self.heap), []

    def load(self, state):
        return Heap(**state)

    def sample(self, view, seed):
        return Heap(**view["heap"])

    def ends_decision(self, action):
        return action == STOP

    def opponents(self, seat):
        return sorted(set(range(self.seats)) - set(team_of(seat, self.seats)))


@pytest.fixture
def kuhn(monkeypatch):
    return register(monkeypatch, "kuhn-poker")


def last_hand(kuhn, card, betting, chips=(0, 0)):
    """Seat 0 holds the card and is to move. Seat 1 opened the hand."""
    other = "queen" if card != "queen" else "jack"
    return kuhn.load(
        {"seed": "s", "hand": 6, "cards": [card, other], "betting": betting, "chips": list(chips)}
    )


def choice(bot, state, seed=0, seconds=None):
    return bot(state.view(state.to_move), state.legal_actions(), Context(Random(seed), seconds))


def played(game, bots, number=0):
    return play_game(game, None, [HousePlayer(bot, game.id) for bot in bots], "any", number, 0)


def duel(game, bots, games, **options):
    return report_of(duel_plan(game.id, bots, games=games, seed="any"), **options)


@pytest.mark.parametrize("name", ["greedy", "steady", "master"])
def test_the_search_calls_when_folding_would_lose_the_match(kuhn, name):
    state = last_hand(kuhn, "queen", ["bet"])
    assert choice(house_bot(name, kuhn.id), state) == {"type": "call"}


def test_it_folds_the_same_card_when_only_calling_could_lose(kuhn):
    state = last_hand(kuhn, "queen", ["bet"], chips=(2, -2))
    assert choice(house_bot("steady", kuhn.id), state) == {"type": "fold"}


def test_a_seed_repeats_its_games(kuhn):
    first, again, other = (played(kuhn, ["steady", "greedy"], n).actions for n in (0, 0, 1))
    assert first == again != other


@pytest.mark.parametrize(
    ("name", "games"), [("greedy", 80), pytest.param("master", 100, marks=pytest.mark.slow)]
)
def test_it_clearly_beats_random_at_kuhn_poker(kuhn, name, games):
    assert duel(kuhn, [name, "random"], games)["score_interval"][0] > 0.6


def test_it_finds_a_turn_of_several_actions_that_wins_against_any_reply(monkeypatch):
    game = register(monkeypatch, Sticks(7))
    assert played(game, ["master", "random"]).actions[:4] == [TAKE, TAKE, TAKE, STOP]


def test_it_plays_for_its_partner(monkeypatch):
    """With five sticks, taking one leaves its partner unable to finish."""
    game = register(monkeypatch, Sticks(5, seats=4))
    bot, state = house_bot("steady", game.id), game.new()
    state.apply(TAKE)
    assert choice(bot, state) == TAKE


def test_a_duel_gives_each_bot_a_whole_team_wherever_it_sits(monkeypatch):
    game = register(monkeypatch, Sticks(5, seats=4))
    assert Lineup(game, ["steady", "random"], house_only, 1).bots == ["random"] * 2 + ["steady"] * 2
    # The first team can always take the last stick.
    assert duel(game, ["steady", "steady"], 4)["pentanomial"] == [0, 0, 2, 0, 0]


@pytest.mark.parametrize(("most_seconds", "clock"), [(0.05, None), (60, 1.0)])
def test_it_answers_in_time_though_one_playout_would_take_a_minute(
    monkeypatch, most_seconds, clock
):
    game = register(monkeypatch, Sticks(3000, pause=0.02))
    state, began = game.new(), monotonic()
    state.apply(TAKE)
    assert choice(house_bot("master", game.id, most_seconds), state, seconds=clock) in (TAKE, STOP)
    assert monotonic() - began < 1


def test_it_answers_with_no_time_left(kuhn):
    state = kuhn.new("late")
    assert choice(house_bot("master", kuhn.id), state, seconds=-1) in state.legal_actions()


def test_a_game_that_does_not_end_is_drawn_where_a_server_would_draw_it(monkeypatch):
    game = register(monkeypatch, Sticks(10**6))
    record = played(game, ["random", "random"]).record([])
    assert len(record["actions"]) == MAX_ACTIONS
    assert record["result"] == {"winners": [], "reason": "action_limit"}
    assert records.replay(game, record).fault is None


def test_of_three_sides_the_better_bot_wins_a_duel_and_equal_bots_do_not(monkeypatch):
    game = register(monkeypatch, "high-card")
    assert duel(game, ["greedy", "random"], 200)["score_interval"][0] > 0.5
    low, high = duel(game, ["random", "random"], 200)["score_interval"]
    assert low < 0.5 < high


def test_of_three_sides_a_forfeit_is_a_loss(monkeypatch):
    def seating(bot, id, number):
        player = HousePlayer("random", id)
        if bot == "steady":
            player.bot = lambda *_: None
        return player

    report = duel(register(monkeypatch, "high-card"), ["random", "steady"], 4, seating=seating)
    assert (report["wins"], report["forfeits"]) == (4, [0, 4])


@pytest.mark.parametrize("name", ["random", "greedy"])
def test_a_game_that_raises_is_no_forfeit(monkeypatch, name):
    with pytest.raises(GameError, match="brittle"):
        played(register(monkeypatch, "brittle"), [name, name])


def test_nor_is_a_game_that_raises_in_the_process_of_an_authors_bot(kuhn, tmp_path):
    (bot := tmp_path / "bot.py").write_text(
        "from tachiai_shared.games.errors import GameError\n"
        "def choose(view, legal_actions):\n"
        "    raise GameError(view['game'], 'applying an action', KeyError('card'))\n"
    )
    player = PythonPlayer(str(bot), PATIENCE)
    try:
        with pytest.raises(GameError, match="kuhn-poker failed while applying an action"):
            play_game(kuhn, None, [player, HousePlayer("random", kuhn.id)], "any", 0, 0)
    finally:
        player.close()


def test_a_games_own_house_bot_is_preferred_and_its_failure_is_the_games(monkeypatch):
    parts = {"greedy": lambda view, actions: actions[-1], "steady": lambda view, actions: 1 / 0}
    game = register(monkeypatch, Sticks(3, parts=parts))
    assert played(game, ["greedy", "greedy"]).actions == [TAKE, STOP, TAKE, STOP, TAKE]
    with pytest.raises(GameError, match="choosing for steady"):
        played(game, ["steady", "steady"])


def test_a_connected_bot_plays_a_game_that_only_the_server_has(tmp_path):
    (bot := tmp_path / "bot.py").write_text("def choose(view, actions): return actions[-1]")
    bots = MatchBots(str(bot))
    try:
        assert bots({"game": "elsewhere"}, [TAKE, STOP], Context(Random(0), match="m")) == STOP
    finally:
        bots.close()


def test_folding_a_king_that_would_win_the_match_is_a_blunder(kuhn):
    state, call = last_hand(kuhn, "king", ["bet"]), {"type": "call"}
    found = weigh(state, {"type": "fold"})
    assert (found["chance"], found["loss"], found["best"]) == (1, 1, [call])
    assert (found["verdict"], weigh(state, call)["verdict"]) == ("blunder", "best")


def test_a_review_states_the_odds_of_a_gamble_and_blames_no_lost_cause(kuhn):
    found = weigh(last_hand(kuhn, "queen", ["bet"]), {"type": "call"})
    assert found["chance"] == pytest.approx(0.5, abs=0.12)
    assert weigh(last_hand(kuhn, "jack", ["bet"]), {"type": "call"})["loss"] == 0


def test_a_review_weighs_a_turn_of_several_actions_whole(monkeypatch):
    found = weigh(register(monkeypatch, Sticks(3)).new(), TAKE, STOP)
    assert (found["verdict"], found["best"]) == ("blunder", [TAKE, TAKE, TAKE])


def test_of_three_sides_play_and_luck_add_up_from_a_third(monkeypatch):
    report = review(played(register(monkeypatch, "high-card"), ["random"] * 3).record([]))
    assert any(each["loss"] for each in report["decisions"])
    assert sum(seat["play"] for seat in report["seats"]) == pytest.approx(0, abs=0.001)
    for seat in report["seats"]:
        assert 1 / 3 + seat["play"] + seat["luck"] == pytest.approx(seat["score"], abs=0.001)


def test_a_playtest_has_the_metrics_that_every_game_has(monkeypatch):
    game = register(monkeypatch, "high-card")
    report = report_of(playtest_plan(game.id, ["standard"], bots=["greedy"], games=60, seed="any"))
    found = {name: metric["value"] for name, metric in report["results"][0]["metrics"].items()}
    assert found == {
        "choices_per_action": 2,
        "decisions_per_game": 3,
        "drawn_game_rate": 0,
        "first_player_win_rate": pytest.approx(1 / 3, abs=0.15),
        "forced_action_rate": 0,
        "skill_gap": pytest.approx(0.65, abs=0.15),
    }
    assert measure_of(game.id).QUESTIONS[0].mark == pytest.approx(1 / 3)


def test_a_balance_search_is_refused_in_one_line(kuhn):
    with pytest.raises(InvalidInput, match="Kuhn poker has no rules that a balance search can"):
        balance_plan(kuhn.id, ["skill_gap>60%"])
