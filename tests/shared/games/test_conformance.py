"""What holds for every game and every ruleset, under seeded random play."""

import copy
import json
import pickle
from functools import cache
from random import Random

import pytest
from jsonschema_rs import Draft202012Validator

from tachiai_shared.games import IllegalAction, referee
from tachiai_shared.games.chance import Rng
from tests.shared.games.kits import EVERY_RULESET, random_game, viewers

pytestmark = pytest.mark.parametrize("name", EVERY_RULESET)


@cache
def steps(name):
    """Whole games, until they come to 300 states."""
    kit, ruleset = EVERY_RULESET[name]
    found = []
    while len(found) < 300:
        found += random_game(kit.game, ruleset, f"conformance {len(found)}")
    return found


def states(name, most=None):
    every = [state for state, _ in steps(name)]
    return every if most is None else [*Random(name).sample(every, most), every[0], every[-1]]


def through_json(value):
    return json.loads(json.dumps(value))


def test_cards_are_conserved(name):
    kit, ruleset = EVERY_RULESET[name]
    owned = kit.cards_owned(ruleset)
    for state in states(name):
        assert kit.cards_found(state) == owned


def test_a_game_goes_on_until_it_has_a_result_and_then_stops(name):
    for state, events in steps(name):
        over = state.result is not None
        assert (state.to_move is None) == over
        assert (state.legal_actions() == []) == over
        assert [event["result"] for event in events if event["type"] == "game_over"] == (
            [state.result] if over else []
        )


def test_an_unchecked_playout_ends_in_a_sound_state(name):
    kit, ruleset = EVERY_RULESET[name]
    for state in states(name, 10):
        ended = state.copy()
        assert (ended.playout(Rng(name)) == 0) == (state.result is not None)
        assert kit.game.load(ended.to_json()).result == ended.result is not None
        assert kit.cards_found(ended) == kit.cards_owned(ruleset)


def test_each_listed_action_is_accepted_and_any_other_refused_with_nothing_changed(name):
    kit, ruleset = EVERY_RULESET[name]
    actions = kit.every_action(ruleset)
    for state in states(name, 12):
        before, legal, trial = state.to_json(), state.legal_actions(), state.copy()
        assert len({json.dumps(action) for action in legal}) == len(legal)
        for action in legal:
            assert action in actions
            state.copy().apply(action)
        for action in actions:
            if action not in legal:
                with pytest.raises(IllegalAction, match=r"\w"):
                    trial.apply(action)
        assert trial.to_json() == state.to_json() == before


@pytest.mark.parametrize(
    "junk", [None, 3, "pass", [], {}, {"type": []}, {"type": "play"}], ids=repr
)
def test_what_is_no_action_is_refused_as_malformed(name, junk):
    with pytest.raises(IllegalAction) as refusal:
        states(name)[0].copy().apply(junk)
    assert refusal.value.rule == "malformed_action"


def test_a_state_survives_json_and_plays_on_the_same(name):
    game = EVERY_RULESET[name][0].game
    for state in states(name):
        loaded = game.load(through_json(state.to_json()))
        assert loaded.to_json() == state.to_json()
        assert loaded.legal_actions() == state.legal_actions()
        for action in state.legal_actions()[-1:]:
            original = state.copy()
            assert loaded.apply(action) == original.apply(action)
            assert loaded.to_json() == original.to_json()


def test_a_state_survives_pickling_and_deep_copying(name):
    for state in states(name, 3):
        for twin in (pickle.loads(pickle.dumps(state)), copy.deepcopy(state)):
            assert twin.to_json() == state.to_json()
            for action in state.legal_actions()[:1]:
                assert twin.apply(action) == state.copy().apply(action)


def test_a_sample_fits_its_view_and_so_do_its_legal_actions(name):
    kit, ruleset = EVERY_RULESET[name]
    owned = kit.cards_owned(ruleset)
    for state in states(name, 80):
        for seat in viewers(kit.game):
            view = through_json(state.view(seat))
            sample = kit.game.sample(view, "fit")
            assert sample.view(seat) == view
            assert kit.cards_found(sample) == owned
            assert kit.game.load(sample.to_json()).view(seat) == view
            if seat == state.to_move:
                assert sample.legal_actions() == state.legal_actions()


def test_samples_vary_with_the_seed_and_only_with_it(name):
    game = EVERY_RULESET[name][0].game
    view = states(name)[0].view(0)
    hands = {json.dumps(game.sample(view, str(seed)).view(1)) for seed in range(20)}
    assert len(hands) > 2
    assert game.sample(view, "same").to_json() == game.sample(view, "same").to_json()


def test_check_agrees_with_the_real_state(name):
    game = EVERY_RULESET[name][0].game
    for state in states(name, 20):
        for action in state.legal_actions()[:3]:
            verdict = referee.check(game, state.view(state.to_move), [action])
            after = state.copy()
            after.apply(action)
            assert (verdict["legal"], verdict["complete"]) == (True, game.ends_decision(action))
            if verdict["complete"]:
                assert (verdict["view"], verdict["legal_actions"]) == (None, [])
            else:
                assert verdict["view"] == after.view(state.to_move)
                assert verdict["legal_actions"] == after.legal_actions()


def closed(schema):
    """The schema with no room for a field that it does not name."""
    if isinstance(schema, list):
        return list(map(closed, schema))
    if not isinstance(schema, dict):
        return schema
    inner = {key: closed(value) for key, value in schema.items()}
    return inner | {"additionalProperties": False} if schema.get("type") == "object" else inner


def test_all_that_a_game_gives_fits_its_published_schemas(name):
    kit, ruleset = EVERY_RULESET[name]
    game = kit.game
    fits = {kind: Draft202012Validator(closed(it)).validate for kind, it in game.schemas().items()}
    fits["Ruleset"](game.ruleset(ruleset))
    fits["CustomRuleset"](game.ruleset(ruleset))
    if isinstance(ruleset, dict):
        fits["CustomRuleset"](ruleset)
    for state in states(name, 6):
        fits["State"](state.to_json())
        fits["View"](state.view(game.seats - 1))
        for action in state.legal_actions():
            fits["Action"](action)
    kinds = {(e["type"], e["seat"], e.get("phase")): e for _, events in steps(name) for e in events}
    for event in kinds.values():
        fits["Event"](event)
        fits["Event"](game.event_for(event, None))
        assert event["text"].endswith(".")


def test_a_ruleset_that_is_sent_back_in_full_plays_the_same(name):
    kit, ruleset = EVERY_RULESET[name]
    original = kit.game.start("back", ruleset)[1]
    for form in (kit.game.ruleset(ruleset), kit.game.ruleset_reference(ruleset)):
        assert kit.game.start("back", through_json(form))[1] == original
