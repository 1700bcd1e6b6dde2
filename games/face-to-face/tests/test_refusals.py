import pytest

from tachiai_shared.games import IllegalAction

from .positions import END, play, player, position

HAND = [15, 20, 27, 38, 45]
OPPONENT = player([30, 31], up=20, down=45)


def refusal(state, action):
    before = state.to_json()
    with pytest.raises(IllegalAction) as caught:
        state.apply(action)
    assert state.to_json() == before
    return caught.value.rule, caught.value.detail


@pytest.mark.parametrize(
    ("action", "rule", "detail"),
    [
        (play(9, "own_up"), "not_in_hand", "9 is not in your hand: play 15, 20, 27, 38 or 45."),
        (
            play(27, "own_up"),
            "wrong_direction",
            "27 cannot go on your ascending pile at 38: play higher than 38, or exactly 28.",
        ),
        (
            play(20, "own_down"),
            "wrong_direction",
            "20 cannot go on your descending pile at 20: play lower than 20, or exactly 30.",
        ),
        (
            play(20, "opponent_up"),
            "does_not_improve",
            "20 cannot go on your opponent's ascending pile at 20: play lower than 20.",
        ),
        (
            play(45, "opponent_down"),
            "does_not_improve",
            "45 cannot go on your opponent's descending pile at 45: play higher than 45.",
        ),
        (
            END,
            "too_few_cards",
            "A turn needs two cards, and you have played none: play two before you end it.",
        ),
    ],
)
def test_a_refusal_says_what_would_have_worked(action, rule, detail):
    assert refusal(position(player(HAND, up=38, down=20), OPPONENT), action) == (rule, detail)


@pytest.mark.parametrize(
    ("up", "down", "action", "advice"),
    [
        (9, 60, play(5, "own_up"), "play higher than 9."),
        (59, 60, play(5, "own_up"), "play exactly 49."),
        (1, 2, play(5, "own_down"), "play exactly 12."),
        (1, 52, play(55, "own_down"), "play lower than 52."),
        (1, 60, play(5, "opponent_up"), "no card is lower, so play on another pile."),
        (1, 60, play(5, "opponent_down"), "no card is higher, so play on another pile."),
    ],
)
def test_advice_names_no_card_that_does_not_exist(up, down, action, advice):
    assert refusal(position(player([5, 55], up, down)), action)[1].endswith(f": {advice}")


def test_a_second_help_is_named_before_a_card_that_does_not_improve():
    state = position(player(HAND), OPPONENT, played=1, helped=True)
    assert refusal(state, play(38, "opponent_up"))[0] == "second_help"
    assert refusal(state, play(9, "opponent_up"))[0] == "not_in_hand"
    assert "one more" in refusal(state, END)[1]


def test_a_dead_end_offers_another_start():
    rule, detail = refusal(position(player([40, 45], up=38, down=3)), play(45, "own_up"))
    assert rule == "dead_end"
    assert detail.endswith("You can start with 40 on your ascending pile.")


def test_only_a_first_play_can_be_a_dead_end():
    state = position(player([40, 45], up=38, down=3), played=1)
    assert play(45, "own_up") in state.legal_actions()


@pytest.mark.parametrize("action", [END, play(9, "own_up")])
def test_nothing_follows_the_end(action):
    assert refusal(position(player([5])), action) == ("game_over", "The game is over: seat 1 won.")


@pytest.mark.parametrize(
    ("action", "field"),
    [
        (None, "action"),
        ({}, "action.type"),
        ({"type": ["play"]}, "action.type"),
        ({"type": "play", "card": 15}, "action.pile"),
        ({"type": "end_turn", "card": 15}, "action.card"),
        ({**play(15, "own_up"), "seat": 0}, "action.seat"),
        (play(15, "up"), "action.pile"),
        (play(15, []), "action.pile"),
        *[(play(card, "own_up"), "action.card") for card in ("15", 15.0, True, 1, 60, 79, 2**70)],
    ],
)
def test_what_is_no_action_is_refused_by_its_field(action, field):
    rule, detail = refusal(position(player(HAND)), action)
    assert (rule, detail.split(":")[0]) == ("malformed_action", field)
