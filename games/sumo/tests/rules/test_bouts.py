import pytest

from games.sumo.tests.positions import (
    ACCEPT,
    OFFER,
    PASS,
    SEED,
    SUMO,
    attack,
    custom,
    decks,
    extra,
    of_type,
    play,
    player,
    position,
    reputations,
    seen,
)
from tachiai_shared.games.chance import shuffle


def drawn(**fields):
    """The state and the events after a bout that is drawn by agreement."""
    state = position("red-oshi", "blue-nage", **fields)
    return state, play(state, OFFER, ACCEPT)


@pytest.mark.parametrize("seed", ["demo", "a", "b", "sumō"])
def test_the_first_bout_follows_from_the_public_shuffle(seed):
    _, events = SUMO.start(seed)
    starter = shuffle([0, 1], seed, "first:1")[0]
    moves = shuffle(decks()["moves"], seed, "moves:0")
    assert of_type(events, "bout_started", "seat", "bout") == [(starter, 1)]
    assert of_type(events, "drew", "seat", "cards")[:2] == [
        (starter, sorted(moves[:4])),
        (1 - starter, sorted(moves[4:8])),
    ]
    first_extra = shuffle(decks()["extras"], seed, "extras:0")[0]
    assert of_type(events, "extra_drawn", "seat", "card")[0] == (starter, first_extra)


@pytest.mark.parametrize(("reputation", "starter"), [((3, 4), 0), ((4, 3), 1)])
def test_the_seat_with_less_reputation_starts_from_the_centre(reputation, starter):
    state, _ = drawn(reputation=reputation, ring=1, attacks=5)
    assert seen(state, "initiative", "ring", "attacks") == (starter, 0, 0)


@pytest.mark.parametrize("bout", range(1, 7))
def test_a_tie_is_broken_by_the_bouts_own_shuffle(bout):
    state, _ = drawn(bout=bout)
    assert seen(state, "initiative") == (shuffle([0, 1], SEED, f"first:{bout + 1}")[0],)


def test_a_preparation_acts_at_once_and_a_judge_stays_on_the_table():
    state, _ = drawn(reputation=(0, 2), top="offering strict-judge")
    assert reputations(state) == [1, 2]
    assert state.view(None)["extras"]["discard"] == ["offering"]
    assert seen(state, "judges") == (["strict-judge"],)


def test_judges_and_unused_stratagems_are_discarded_face_up():
    state, events = drawn(stratagems=("feint", ""), judges=["strict-judge"], top="steal steal")
    assert state.view(None)["extras"]["discard"] == ["feint", "strict-judge"]
    assert of_type(events, "discarded", "seat", "cards") == [(0, ["feint"])]


def test_kept_stratagems_stay_face_down():
    ruleset = custom(keep_stratagems=True)
    state, _ = drawn(ruleset=ruleset, stratagems=("feint", ""), top="steal steal")
    assert player(state, 0)["stratagems"] == ["feint", "steal"]


@pytest.mark.parametrize(
    ("reputation", "bout", "result"),
    [
        ((10, 9), 3, {"winners": [0], "reason": "reputation"}),
        ((10, 11), 3, {"winners": [1], "reason": "reputation"}),
        ((10, 10), 3, None),
        ((9, 0), 49, None),
        ((1, 2), 50, {"winners": [1], "reason": "bout_limit"}),
        ((10, 10), 50, {"winners": [], "reason": "bout_limit"}),
        ((10, 2), 50, {"winners": [0], "reason": "reputation"}),
    ],
)
def test_the_game_ends_with_a_lead_at_the_target_or_at_the_bout_limit(reputation, bout, result):
    state, events = drawn(reputation=reputation, bout=bout)
    assert state.result == result
    if result:
        assert seen(state, "phase", "to_move") == ("over", None)
        assert (events[-1]["type"], events[-1]["result"]) == ("game_over", result)


def test_reaching_the_target_within_a_bout_ends_nothing_yet():
    state = position("red-nage", "blue-oshi", reputation=(9, 0))
    play(state, attack("red-nage"), PASS)
    assert (reputations(state), state.result) == ([10, 0], None)


@pytest.mark.parametrize(("bout", "dealt"), [(1, 5), (2, 6), (3, 7), (9, 7)])
def test_the_last_entry_of_the_deal_repeats(bout, dealt):
    _, events = drawn(ruleset="escalation", bout=bout, top="steal steal")
    assert of_type(events, "drew", "count") == [(dealt,), (dealt,)]


def test_an_external_judge_is_turned_up_before_the_deal_and_can_raise_it():
    judges = [extra("lavish", "judge", deal=2), extra("plain", "judge")]
    ruleset = custom(external_judge=True, extras=judges)
    state, events = drawn(ruleset=ruleset, judges=["plain"])
    assert of_type(events, "extra_drawn", "seat", "card") == [(None, "lavish")]
    assert of_type(events, "drew", "count") == [(6,), (6,)]
    assert seen(state, "judge_deck") == ({"deck_count": 0, "discard": ["plain"]},)


def test_external_judges_have_their_own_shuffle():
    state = SUMO.new(SEED, "external-judge").to_json()
    expected = shuffle(decks("external-judge")["judge_deck"], SEED, "judges:0")
    assert state["judges"] + state["judge_deck"]["deck"] == expected


@pytest.mark.parametrize(
    ("ring", "ending"), [(0, (0, "edge")), (-1, (None, "drawn"))], ids=["edge", "centre"]
)
def test_with_edge_loses_the_edge_decides_when_the_hands_run_out(ring, ending):
    state = position("red-tsuppari", ruleset="edge-loses", ring=ring)
    events = state.apply(attack("red-tsuppari"))
    assert of_type(events, "bout_ended", "winner", "outcome") == [ending]
    assert of_type(events, "reputation_changed", "by")[:1] == [(4,)] * (ring == 0)


def test_the_edge_comes_before_overtime():
    events = position("red-nage", ruleset="edge-loses+overtime").apply(attack("red-nage"))
    assert of_type(events, "bout_ended", "outcome") == [("edge",)]


def test_overtime_deals_to_the_seat_with_the_initiative_first():
    state = position("red-nage", ruleset="overtime")
    events = state.apply(attack("red-nage"))
    assert of_type(events, "overtime", "seat") == [(None,)]
    assert of_type(events, "drew", "seat", "count") == [(1, 2), (0, 2)]
    assert seen(state, "overtimes", "passes", "ring", "to_move") == (1, 0, 1, 1)


def test_there_is_no_fourth_overtime():
    events = position("red-nage", ruleset="overtime", overtimes=3).apply(attack("red-nage"))
    assert of_type(events, "bout_ended", "outcome") == [("drawn",)]


def test_a_game_in_which_nobody_is_ever_asked_still_ends():
    thief = extra("thief", "preparation", 2, discard=10)
    state = SUMO.new(SEED, custom(extras=[thief], max_bouts=100))
    assert state.result == {"winners": [], "reason": "bout_limit"}
