import copy

import pytest

from tachiai_shared.games import InvalidInput
from tachiai_shared.games.chance import Rng

from .positions import GAME, player, position, written

STATE = written(player([3, 9, 17, 30, 44, 58], deck=[21, 5, 40]), player([2, 8], deck=[7]))
VIEW = GAME.load(STATE).view(0)
JUNK = [None, True, -1, 0, 1, 6, 59, 64, 2**70, 1.0, "", "blocked", [], [[]], [2, 2], {}, {"a": 1}]


def changed(document, path, value):
    result = holder = copy.deepcopy(document)
    *parents, last = (int(key) if key.isdigit() else key for key in path.split("."))
    for key in parents:
        holder = holder[key]
    holder[last] = value
    return result


def paths(value, prefix=""):
    if isinstance(value, dict | list):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value[:2]):
            yield f"{prefix}{key}"
            yield from paths(child, f"{prefix}{key}.")


def refused_field(read, document):
    with pytest.raises(InvalidInput) as caught:
        read(document)
    return caught.value.field


def test_a_written_state_comes_back_the_same_and_its_other_cards_count_as_played():
    assert GAME.load(STATE).to_json() == STATE
    assert VIEW["players"][1]["played"] == [card for card in range(2, 60) if card not in (2, 7, 8)]


@pytest.mark.parametrize(("hand", "played"), [([], 0), ([40], 0), ([5, 6], 0), ([5, 6], 1)])
def test_a_written_mover_that_cannot_finish_its_turn_has_lost(hand, played):
    state = position(player(hand, up=30, down=3), played=played)
    assert (state.to_move, state.result) == (None, {"winners": [1], "reason": "blocked"})
    assert GAME.load(state.to_json()).to_json() == state.to_json()


@pytest.mark.parametrize(
    ("path", "value", "field"),
    [
        ("game", "sumo", "game"),
        ("ruleset", "short", "ruleset"),
        ("to_move", None, "to_move"),
        ("turn.helped", True, "turn.helped"),
        ("turn.played", 1, "turn.played"),
        ("players", [player([2, 3])], "players"),
        ("players.0.up", 60, "players.0.up"),
        ("players.1.down", 1, "players.1.down"),
        ("players.0.hand", [2, 3, 4, 6, 7, 8, 9], "players.0.hand"),
        ("players.0.hand.1", 3, "players.0.hand.1"),
        ("players.0.hand.1", 60, "players.0.hand.1"),
        ("players.0.deck.2", 58, "players.0.deck.2"),
        ("players.0.decks", [], "players.0.decks"),
        ("result", {"winners": [1], "reason": "blocked"}, "to_move"),
        ("result", {"winners": [], "reason": "blocked"}, "result.winners"),
    ],
)
def test_an_impossible_state_is_refused_by_its_field(path, value, field):
    assert refused_field(GAME.load, changed(STATE, path, value)) == f"state.{field}"


@pytest.mark.parametrize("reason", ["blocked", "all_cards_played"])
def test_a_result_that_the_table_contradicts_is_refused(reason):
    ending = {"to_move": None, "result": {"winners": [0], "reason": reason}}
    assert refused_field(GAME.load, STATE | ending) == "state.result"
    assert refused_field(GAME.sample, VIEW | ending) == "view.result"


@pytest.mark.parametrize(
    ("path", "value", "field"),
    [
        ("seat", 2, "seat"),
        ("seat", None, "players.0.hand"),
        ("players.0.hand", None, "players.0.hand"),
        ("players.0.hand.0", 2, "players.0.hand.0"),
        ("players.0.hand_count", 5, "players.0.hand_count"),
        ("players.1.hand_count", 6, "players.1.deck_count"),
        ("players.1.played", [], "players.1.deck_count"),
    ],
)
def test_an_impossible_view_is_refused_by_its_field(path, value, field):
    assert refused_field(GAME.sample, changed(VIEW, path, value)) == f"view.{field}"


def test_junk_in_any_field_is_refused_or_else_makes_a_playable_game():
    finished = position(player([5, 6, 7], up=30, down=3, deck=[40, 41]))
    documents = [
        (GAME.load, STATE),
        (GAME.load, finished.to_json()),
        (GAME.sample, VIEW),
        (GAME.sample, finished.view(None)),
    ]
    for read, document in documents:
        for path in paths(document):
            for junk in JUNK:
                try:
                    state = read(changed(document, path, junk))
                except InvalidInput:
                    continue
                state.playout(Rng("junk"))
                assert GAME.load(state.to_json()).result


def test_the_one_ruleset_is_taken_by_name_or_in_full_and_cannot_be_changed():
    full = GAME.ruleset()
    assert {GAME.ruleset_reference(given) for given in (None, "standard", full)} == {"standard"}
    assert refused_field(GAME.ruleset, full | {"hand_size": 7}) == "ruleset.hand_size"
    assert refused_field(GAME.ruleset, "standard+overtime") == "ruleset"
