"""Reviews of planted positions, whose right answers follow from the rules."""

from tachiai_lab.review.reasons import in_words
from tests.lab.review.weighing import weigh

from .positions import END, after, play, player, position


def test_missing_the_turn_that_lays_the_last_card_is_a_blunder():
    state = position(player([10, 11, 12]), player([30, 31]))
    found = weigh(state, play(10, "own_up"), play(11, "own_up"), END)
    assert (found["chance"], found["loss"], found["verdict"]) == (1, 1, "blunder")
    assert after(state, *found["best"]).result["winners"] == [0]
    assert found["reason"] == {"kind": "last_card", "played": 0, "best": 1}


def test_closing_both_piles_on_the_first_turn_is_a_blunder_in_whatever_order():
    rest = [card for card in range(2, 60) if card not in (2, 3, 4, 57, 58, 59)]
    hands = player([2, 3, 4, 57, 58, 59], deck=rest), player(rest[:6], deck=range(11, 60))
    state, plays = position(*hands), [play(59, "own_up"), play(2, "own_down")]
    found = weigh(state, *plays, END)
    assert found["verdict"] == "blunder"
    assert found["loss"] > 0.8 * found["chance"]
    # Of the 56 cards left only the ten-backs, 49 and 12, still fit.
    assert found["reason"] == {"kind": "stranded", "played": round(54 / 56, 4), "best": 0}
    assert weigh(state, *reversed(plays), END)["loss"] == found["loss"]


def test_a_reason_gives_the_share_of_draws_that_leave_the_seat_blocked():
    """Laying 59 leaves only the two cards drawn, and both must be under 40. Four of the five in
    the deck are, which makes 6 pairs in 10. The opponent has no card to help with.
    """
    opponent = player(range(2, 8), deck=range(8, 40))
    reasons = []
    for deck in ([20, 21, 22, 23, 45], [45, 23, 22, 21, 20]):
        state = position(player([40, 59], up=39, down=60, deck=deck), opponent)
        reasons.append(weigh(state, play(59, "own_up"), play(40, "own_down"), END, effort=1))
    assert reasons[0] == reasons[1]
    assert in_words("face-to-face", reasons[0]["reason"]) == (
        "With this choice, the player is blocked next turn 4 times in 10; "
        "with the better one, 0 in 10."
    )
