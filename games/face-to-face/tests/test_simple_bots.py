from random import Random

import pytest

from tachiai import Context, InvalidInput
from tachiai_face_to_face.bots.turns import turns
from tachiai_lab.seats.house import house_bot

from .positions import END, GAME, after, play, player, position

DECK = [50, 51, 52, 53, 54, 55]


def choice(name, state):
    context = Context(Random(0), seconds_left=0.5)
    return house_bot(name, GAME.id)(state.view(state.to_move), state.legal_actions(), context)


def written_states(count):
    """Some are in mid-turn, some have helped already, and some are near their end."""
    rng = Random(3)
    while count:
        cards, played = rng.sample(range(2, 60), rng.choice([4, 5, 20])), rng.choice([0, 0, 1, 2])
        mover = player(cards[:4], rng.randint(20, 45), rng.randint(15, 40), cards[4:])
        opponent = player([30, 31, 32], rng.randint(1, 30), rng.randint(30, 60))
        state = position(mover, opponent, played, helped=bool(played) and rng.random() < 0.5)
        if state.result is None:
            count -= 1
            yield state


def endings(state, played=0):
    """Every table that the referee lets this turn end on, with the cards played to get there."""
    for action in state.legal_actions():
        following = after(state.copy(), action)
        yield from [(following, played)] if action == END else endings(following, played + 1)


def steady_score(state, played):
    mine, theirs = state.view(0)["players"]
    room, their_room = mine["down"] - mine["up"], theirs["down"] - theirs["up"]
    left = mine["hand_count"] + mine["deck_count"]
    return left == 0, left != 1, room + 3 * played + 4 * mine["hand_count"] - 1.5 * their_room


def test_the_listed_turns_end_on_every_table_that_the_referee_allows_and_no_other():
    for state in written_states(25):
        listed = {str(after(state.copy(), *turn.actions()).to_json()) for turn in turns(state)}
        assert listed == {str(ending.to_json()) for ending, _ in endings(state)}


def test_steady_takes_the_highest_score_of_its_formula():
    for state in written_states(25):
        actions = choice("steady", state)
        best = max(steady_score(*ending) for ending in endings(state))
        score = steady_score(after(state, *actions), len(actions) - 1)
        assert score == best or score[0]


def test_greedy_plays_the_two_cards_that_waste_the_least_room():
    state = position(player([12, 23, 24, 30, 38], up=22, down=40, deck=DECK))
    assert choice("greedy", state) == [play(12, "own_up"), play(38, "own_down"), END]


@pytest.mark.parametrize("name", ["greedy", "steady", "master"])
def test_a_bot_finishes_a_turn_from_wherever_it_stands(name):
    for state in written_states(12):
        actions = choice(name, state)
        assert actions.index(END) == len(actions) - 1
        assert after(state, *actions).to_move != 0


@pytest.mark.parametrize("name", ["steady", "master"])
def test_a_bot_takes_a_win_however_wasteful(name):
    state = position(player([2, 30, 31, 59], up=29, down=58), player([30, 31], up=1, down=60))
    assert after(state, *choice(name, state)).result["reason"] == "all_cards_played"


@pytest.mark.parametrize("name", ["steady", "master"])
def test_a_bot_does_not_leave_itself_one_card(name):
    state = position(player([31, 32, 33, 9], up=30, down=3), player(range(30, 36), deck=DECK))
    assert after(state, *choice(name, state)).view(0)["players"][0]["hand_count"] == 2


@pytest.mark.parametrize("name", ["greedy", "steady", "master"])
def test_a_bot_refuses_a_view_in_which_it_is_not_to_move(name):
    live, over = position(player([5, 6])), position(player([5]))
    for view in (live.view(1), live.view(None), over.view(0)):
        with pytest.raises(InvalidInput, match="seat to move"):
            house_bot(name, GAME.id)(view, [], Context(Random(0)))
