"""Reviews of planted positions, whose right answers follow from the rules."""

from tests.lab.review.weighing import weigh

from .positions import END, after, play, player, position


def test_missing_the_turn_that_lays_the_last_card_is_a_blunder():
    state = position(player([10, 11, 12]), player([30, 31]))
    found = weigh(state, play(10, "own_up"), play(11, "own_up"), END)
    assert (found["chance"], found["loss"], found["verdict"]) == (1, 1, "blunder")
    assert after(state, *found["best"]).result["winners"] == [0]


def test_closing_both_piles_on_the_first_turn_is_a_blunder_in_whatever_order():
    rest = [card for card in range(2, 60) if card not in (2, 3, 4, 57, 58, 59)]
    hands = player([2, 3, 4, 57, 58, 59], deck=rest), player(rest[:6], deck=range(11, 60))
    state, plays = position(*hands), [play(59, "own_up"), play(2, "own_down")]
    found = weigh(state, *plays, END)
    assert found["verdict"] == "blunder"
    assert found["loss"] > 0.8 * found["chance"]
    assert weigh(state, *reversed(plays), END)["loss"] == found["loss"]
