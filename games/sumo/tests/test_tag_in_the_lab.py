"""The lab counts Tag Sumo by side, and says how its four seats take part."""

from random import Random

import pytest

from games.sumo.tests.positions import attack, custom, move
from games.sumo.tests.rules.test_tag import TAG, TAG_SUMO, table
from tachiai import Context
from tachiai_lab.balance.plan import balance_plan
from tachiai_lab.duel.plan import duel_plan
from tachiai_lab.playtest.plan import playtest_plan
from tachiai_lab.report import render_html
from tachiai_lab.seats.house import house_bot
from tachiai_lab.seats.players import HousePlayer
from tachiai_shared.games import InvalidInput
from tachiai_shared.house import HOUSE_BOTS
from tachiai_sumo.bots.search import Search
from tests.lab.runs import report_of
from tests.shared.games.kits import KITS, random_game, twin_of

#: The starter's first attack wins unless it is parried, and nothing parries the wild move.
ONE_BLOW = custom(moves=[move("a", ["wild"], copies=1, impetus=2)], extras=[], target=4)


def values(report):
    return {name: metric["value"] for name, metric in report["results"][0]["metrics"].items()}


def test_two_winners_are_a_win_and_no_draw():
    report = report_of(duel_plan("sumo-tag", ["steady", "random"], games=40, seed="win"))
    assert report["draws"] == 0
    assert report["wins"] > 30


def test_either_seat_forfeits_for_its_side():
    class Broken(HousePlayer):
        def choose(self, question):
            return None

    def seating(bot, game, seat):
        return (Broken if seat == 3 else HousePlayer)(bot, game)

    plan = duel_plan("sumo-tag", ["random", "steady"], games=6, seed="forfeit")
    report = report_of(plan, seating=seating)
    assert (report["forfeits"], report["wins"]) == ([0, 6], 6)


def test_a_game_that_one_seat_decides_is_measured_so():
    found = values(report_of(playtest_plan("sumo-tag", [ONE_BLOW], games=8, seed="one")))
    assert found["seats_per_bout"] == found["opener_decision_rate"] == 1
    assert found["first_player_win_rate"] == found["starter_win_rate"] == 1
    assert found["tags_per_bout"] == found["comeback_rate"] == found["drama"] == 0


def test_in_the_standard_game_all_four_take_part_and_the_report_says_so():
    report = report_of(playtest_plan("sumo-tag", ["standard"], games=40, seed="four"))
    found = values(report)
    assert 3 < found["seats_per_bout"] <= 4
    assert 1 < found["tags_per_bout"] <= 2
    assert 0.4 < found["opener_decision_rate"] < 0.6
    assert "of the four seats act in an average bout" in render_html(report, "en")


def test_a_balance_search_takes_goals_for_the_seats_in_tag_sumo_alone():
    assert balance_plan("sumo-tag", ["seats_per_bout>3.5"])["game"] == "sumo-tag"
    with pytest.raises(InvalidInput, match="seats_per_bout"):
        balance_plan("sumo", ["seats_per_bout>3.5"])


@pytest.mark.parametrize("name", HOUSE_BOTS)
def test_a_house_bot_chooses_alike_whatever_the_other_three_hold(name):
    bot, rng = house_bot(name, "sumo-tag"), Random(name)
    states = [state for state, _ in random_game(TAG_SUMO, None, name) if state.result is None]
    for state in rng.sample(states, 8):
        twin = TAG_SUMO.load(twin_of(KITS["sumo-tag"], state, state.to_move, rng))
        first, second = (
            bot(each.view(each.to_move), each.legal_actions(), Context(Random(1), 0.2))
            for each in (state, twin)
        )
        assert first == second
        assert first in state.legal_actions()


def test_a_search_deals_the_partners_hand_anew_each_time():
    state = table("red-nage blue-nage", "red-yori", "green-oshi blue-oshi", "red-oshi")
    search, seen = Search(state.view(0), "vary"), set()
    assert search.known.player(0).corner_hand == search.known.player(1).corner_hand == []
    for _ in range(20):
        search.best_action(search.simulated + 1)
        seen.add(tuple(sorted(card.id for card in search.simulator.table.moves.discard)))
    assert len(seen) > 8


@pytest.mark.parametrize("name", ["steady", "master"])
def test_a_sensible_bot_tags_rather_than_be_thrown_out(name):
    partner = "red-oshi blue-oshi green-oshi wild-utchari"
    state = table("red-nage", "blue-yori", "", partner, ring=1, reputation=(8, 0))
    state.apply(attack("red-nage"))
    choice = house_bot(name, "sumo-tag")(
        state.view(1), state.legal_actions(), Context(Random(0), 1)
    )
    assert choice == TAG
