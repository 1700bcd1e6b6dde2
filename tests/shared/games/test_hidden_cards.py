"""Two games that differ only in cards that a seat has not seen look the same to that seat."""

import json
from collections import Counter, defaultdict
from random import Random

import pytest

from tachiai_shared.games import IllegalAction, InvalidInput
from tests.shared.games.kits import EVERY_RULESET, random_game, twin_of, viewers

pytestmark = pytest.mark.parametrize("name", EVERY_RULESET)


def twins(name, seats, most):
    """Pairs of states that the seat cannot tell apart, most of which really differ."""
    kit, ruleset = EVERY_RULESET[name]
    rng = Random(name)
    games = [random_game(kit.game, ruleset, f"hidden {seed}") for seed in range(4)]
    states = [state for game in games for state, _ in game if state.result is None]
    pairs = []
    for state in rng.sample(states, min(most, len(states))):
        for seat in seats(state):
            try:
                twin = kit.game.load(twin_of(kit, state, seat, rng))
            except InvalidInput:
                continue
            # Whether the mover is blocked is public, so such a twin differs in more than cards.
            if twin.result is None:
                pairs.append((seat, state, twin))
    every = range(kit.game.seats)
    assert sum(any(a.view(s) != b.view(s) for s in every) for _, a, b in pairs) > most / 4
    return pairs


def test_views_are_equal(name):
    kit, _ = EVERY_RULESET[name]
    for seat, state, twin in twins(name, lambda _: viewers(kit.game), 40):
        assert state.view(seat) == twin.view(seat)


def test_legal_actions_and_refusals_are_equal(name):
    kit, ruleset = EVERY_RULESET[name]
    actions = kit.every_action(ruleset)

    def refusal(state, action):
        with pytest.raises(IllegalAction) as caught:
            state.apply(action)
        return caught.value.rule, caught.value.detail

    for _, state, twin in twins(name, lambda state: [state.to_move], 12):
        legal = state.legal_actions()
        assert twin.legal_actions() == legal
        for action in actions[:: 1 + len(actions) // 250]:
            if action not in legal:
                assert refusal(state, action) == refusal(twin, action)


def test_events_are_equal_until_one_shows_the_seat_a_new_card(name):
    kit, _ = EVERY_RULESET[name]
    compared = Counter()
    for seat, state, twin in twins(name, lambda _: viewers(kit.game), 60):
        for action in state.legal_actions():
            if action not in twin.legal_actions():
                continue
            for pair in zip(state.copy().apply(action), twin.copy().apply(action), strict=False):
                if any(kit.shows_a_new_card(event, seat) for event in pair):
                    break
                assert kit.game.event_for(pair[0], seat) == kit.game.event_for(pair[1], seat)
                compared[pair[0] != pair[1]] += 1
    assert compared[True], "No event held a secret, so nothing was proved"


def test_the_deal_looks_the_same_to_a_spectator_whenever_its_view_does(name):
    kit, ruleset = EVERY_RULESET[name]
    alike = defaultdict(list)
    for seed in range(120):
        state, events = kit.game.start(str(seed), ruleset)
        seen = [kit.game.event_for(event, None) for event in events]
        # Who drew which face-up card is public, though a view does not keep it.
        face_up = [(event["seat"], event["card"]) for event in seen if event.get("card")]
        alike[json.dumps([state.view(None), face_up])].append(seen)
    assert len(alike) < 110
    for deals in alike.values():
        assert all(deal == deals[0] for deal in deals)
