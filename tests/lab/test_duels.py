import pytest

from tachiai_lab.duel.plan import duel_plan
from tachiai_lab.seats.players import HousePlayer
from tachiai_shared.games.records import replay
from tachiai_shared.games.registry import GAMES
from tests.lab.runs import cut, play_chunk, report_of, untimed


class Scripted(HousePlayer):
    def __init__(self, game, answer):
        super().__init__("random", game)
        self.answer = answer

    def choose(self, question):
        return self.answer(question.view, question.legal_actions)


def seating_with(answer):
    """The second bot answers like that."""
    return lambda bot, game, side: Scripted(game, answer) if side else HousePlayer(bot, game)


@pytest.mark.parametrize("game", GAMES)
def test_a_pair_is_one_deal_with_the_seats_swapped_and_its_records_verify(game):
    plan = cut(duel_plan(game, ["greedy", "random"], games=4, seed="pairs"), 2)
    pairs = play_chunk(plan, 0, records=True)["pairs"]
    seats = GAMES[game].seats
    for pair in pairs:
        one, other = (played["record"] for played in pair)
        assert one["seed"] == other["seed"]
        assert [player["name"] for player in one["players"]] == ["greedy", "random"] * (seats // 2)
        assert other["players"] == one["players"][::-1]
        for seat, played in enumerate(pair):
            assert replay(GAMES[game], played["record"]).verified
            assert played["half_points"] == 2 * (seat in played["record"]["result"]["winners"])
    assert pairs[0][0]["record"]["seed"] != pairs[1][0]["record"]["seed"]


def test_the_report_is_from_the_first_bots_side():
    report = report_of(duel_plan("sumo", ["random", "greedy"], games=40, seed="side"))
    assert report["wins"] + report["draws"] + report["losses"] == report["games"] == 40
    assert report["score"] == sum(k * n for k, n in enumerate(report["pentanomial"])) / 80
    assert report["score"] < 0.5
    assert report["elo"] < report["elo_interval"][1] < 0
    assert (report["forfeits"], report["sprt"], report["first_fault"]) == ([0, 0], None, None)


def test_an_sprt_stops_at_the_same_pair_however_the_run_is_cut():
    plan = duel_plan("sumo", ["greedy", "random"], games=60, seed="stop", sprt=(0, 200))
    fine, coarse = (untimed(report_of(cut(plan, size))) for size in (1, 7))
    assert fine == coarse
    assert fine["sprt"]["verdict"] == "H1"
    assert fine["games"] < 60


def test_a_bot_that_always_plays_alike_draws_every_pair_with_itself():
    def seating(bot, game, side):
        return Scripted(game, lambda view, legal_actions: legal_actions[0])

    report = report_of(duel_plan("sumo", ["random"] * 2, games=10, seed="twin"), seating=seating)
    assert report["pentanomial"] == [0, 0, 5, 0, 0]


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        (None, "It returned None"),
        ([], "It returned []"),
        (3, "Must be an object"),
        ({"type": "end_turn"}, "too_few_cards"),
        ([{"type": "end_turn"}] * 2, "one decision at a time"),
    ],
)
def test_a_wrong_answer_forfeits_the_game_and_says_why(answer, complaint):
    plan = duel_plan("face-to-face", ["random", "greedy"], games=4, seed="wrong")
    report = report_of(plan, seating=seating_with(lambda *_: answer))
    assert (report["forfeits"], report["wins"], report["elo"]) == ([0, 4], 4, None)
    assert report["faults"] == [{}, {"illegal_action": 4}]
    fault = report["first_fault"]
    assert (fault["game"], fault["bot"], fault["kind"]) == (1, "greedy", "illegal_action")
    assert complaint in fault["detail"]


def test_a_forfeited_games_record_verifies():
    plan = duel_plan("sumo", ["random", "random"], games=2, seed="forfeit")
    (pair,) = play_chunk(plan, 0, seating_with(lambda *_: None), records=True)["pairs"]
    for winner, played in enumerate(pair):
        assert played["record"]["result"] == {"winners": [winner], "reason": "forfeit"}
        assert replay(GAMES["sumo"], played["record"]).verified
