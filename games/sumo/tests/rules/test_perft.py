import pytest

from games.sumo.tests.positions import SUMO


def perft(state, depth):
    """How many sequences of `depth` actions there are from this state."""
    actions = state.legal_actions()
    if depth == 1:
        return len(actions)
    total = 0
    for action in actions:
        after = state.copy()
        after.apply(action)
        total += perft(after, depth - 1)
    return total


@pytest.mark.parametrize(
    ("seed", "ruleset", "counts"),
    [
        ("demo", "standard", [4, 10, 20, 65, 169, 464, 1076, 2448]),
        ("a", "standard", [4, 9, 30, 65, 206, 427, 1310, 3080]),
        ("b", "overtime", [2, 9, 31, 73, 222, 627, 1506]),
        ("c", "edge-loses+external-judge", [2, 7, 29, 109, 269, 621, 1471, 4086]),
        ("d", "more-stratagems+escalation", [2, 7, 32, 100, 360, 1370, 4461]),
    ],
)
def test_a_fixed_deal_has_its_known_number_of_lines(seed, ruleset, counts):
    state = SUMO.new(seed, ruleset)
    assert [perft(state, depth) for depth in range(1, len(counts) + 1)] == counts
