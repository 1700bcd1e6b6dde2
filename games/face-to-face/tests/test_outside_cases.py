import json

from tachiai_shared.games import IllegalAction

from .positions import END, play, player, position


def read(path):
    found = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    assert len(found) > 100
    return found


def position_of(case):
    deck = [card for card in range(2, 60) if card not in case["hand"]][: case["deck"]]
    assert len(deck) == case["deck"]
    mover = player(case["hand"], case["own_up"], case["own_down"], deck)
    return position(mover, player([30, 31], case["opponent_up"], case["opponent_down"]))


def cards_drawn(case):
    """None if the turn is refused."""
    state = position_of(case)
    try:
        for card, pile in case["plays"]:
            state.apply(play(card, pile))
        return state.apply(END)[0]["count"]
    except IllegalAction:
        return None


def test_every_turn_is_judged_as_other_implementations_judge_it(cases):
    for case in read(cases / "face-to-face-turns.jsonl"):
        drawn = cards_drawn(case)
        assert (drawn is not None) == case["legal"], case
        assert case["drawn"] in (None, drawn), case


def test_a_mover_is_blocked_when_other_implementations_find_no_two_plays(cases):
    for case in read(cases / "face-to-face-blocked.jsonl"):
        state = position_of(case)
        assert state.result == (None if case["can_play"] else {"winners": [1], "reason": "blocked"})
        assert bool(state.legal_actions()) == case["can_play"], case
