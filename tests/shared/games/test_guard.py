"""A game that is only its rules is given clean input, and cannot give the product what it likes."""

import pickle

import pytest

import tachiai
from tachiai_shared.games import GameError, IllegalAction, InvalidInput
from tachiai_shared.games.chance import Rng
from tachiai_shared.games.guard import GuardedGame
from tests.harness.outside_games import game_module

kuhn, trials = game_module("kuhn_poker"), game_module("trial_games")
KUHN = GuardedGame(kuhn.GAME)
CHECK = {"type": "check"}


def with_table(**members):
    return GuardedGame(trials.variant("odd", type("Odd", (kuhn.Table,), members)))


def test_the_game_is_given_a_text_seed_and_a_ruleset_that_it_listed():
    assert KUHN.new(42).to_json()["seed"] == "42"
    assert KUHN.ruleset() == {"game": "kuhn-poker", "name": "standard"}
    assert KUHN.ruleset_reference(KUHN.ruleset()) == "standard"
    for ruleset in ("other", {"hands": 3}, 7):
        with pytest.raises(InvalidInput, match="ruleset"):
            KUHN.new("s", ruleset)


@pytest.mark.parametrize(
    ("action", "rule"),
    [
        ({"type": "call"}, "not_legal"),
        ({}, "not_legal"),
        ("check", "malformed_action"),
        ({"type": "x" * 2000}, "malformed_action"),
        ({"type": {1}}, "malformed_action"),
    ],
)
def test_an_unlisted_action_is_refused_and_changes_nothing(action, rule):
    state = KUHN.new("s")
    with pytest.raises(IllegalAction) as refusal:
        state.apply(action)
    assert refusal.value.rule == rule
    assert state.to_json() == KUHN.new("s").to_json()


def test_the_games_own_refusal_is_passed_on():
    def apply(self, action):
        self.chips[0] += 1
        raise tachiai.IllegalAction("no_bet_yet", "There is nothing to call.")

    state = with_table(apply=apply).new("s")
    with pytest.raises(IllegalAction, match="nothing to call"):
        state.apply({"type": "call"})
    assert state.view(0)["chips"] == [0, 0]


def test_only_an_events_own_seat_sees_its_private_part():
    first, _ = KUHN.start("s")[1]
    assert ["private" in KUHN.event_for(first, seat) for seat in (0, 1, None)] == [1, 0, 0]
    assert "private" not in KUHN.event_for(first | {"seat": None}, None)


def test_a_caller_cannot_change_the_state_through_what_it_is_given():
    state = KUHN.new("s")
    state.view(0)["chips"][0] = 99
    state.legal_actions()[0]["type"] = "fold"
    written = state.to_json()
    KUHN.load(written).apply(CHECK)
    assert written == state.to_json() == KUHN.new("s").to_json()
    assert state.legal_actions()[0] == CHECK


def test_each_action_has_an_event_and_the_last_ends_with_game_over():
    state = with_table(apply=lambda *given: kuhn.Table.apply(*given) and None).new("s")
    events = [state.apply(CHECK) for _ in range(2 * kuhn.HANDS)]
    assert [event["type"] for event in events[-1]] == ["acted", "game_over"]
    assert events[-1][-1]["result"] == state.result
    with pytest.raises(IllegalAction) as refusal:
        state.apply(CHECK)
    assert refusal.value.rule == "game_over"


@pytest.mark.parametrize(
    "junk", [None, [], {}, {"seed": "s", "hand": "one"}, {"seed": "s", "x": 1}]
)
def test_what_the_game_cannot_read_is_invalid_input(junk):
    for read, field in [(KUHN.load, "state"), (KUHN.sample, "view")]:
        with pytest.raises(InvalidInput, match=field):
            read(junk)


def test_what_the_game_raises_is_named_but_kept_from_players():
    state = GuardedGame(trials.BRITTLE).new("s")
    with pytest.raises(GameError) as failure:
        state.playout(Rng("r"))
    for error in (failure.value, pickle.loads(pickle.dumps(failure.value))):
        assert error.public == "The game brittle failed while playing at random."
        assert 'KeyError: "secret' in str(error)


@pytest.mark.parametrize(
    "members",
    [
        {"to_move": 2},
        {"result": {"winners": [5], "reason": "odd"}},
        {"result": {"winners": [0], "reason": "x" * 41}},
        {"result": {"winners": [0], "reason": "timeout"}},
        {"result": {"winners": [0, 0], "reason": "odd"}},
        {"legal_actions": lambda self: []},
        {"legal_actions": lambda self: ["check"]},
        {"apply": lambda self, action: [{"type": "no text"}]},
        {"to_json": lambda self: {"cards": {1}}},
        {"view": lambda self, seat: {"seat": 1}},
        {"view": lambda self, seat: exit(1)},
    ],
    ids=lambda members: next(iter(members)),
)
def test_what_breaks_the_interface_is_the_games_error(members):
    def use(state):
        return state.view(0), state.to_json(), state.apply(state.legal_actions()[0])

    with pytest.raises(GameError, match="The game odd failed"):
        use(with_table(**members).new("s"))


def test_a_result_holds_only_what_a_record_can():
    result = {"winners": [1, 0], "reason": "both", "chips": [3, 3]}
    assert with_table(result=result).new("s").result == {"winners": [], "reason": "both"}
