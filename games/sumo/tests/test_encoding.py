"""Sumo and Tag Sumo as numbers."""

import pytest

import tachiai


def test_a_seat_sees_sumo_from_its_own_side():
    encoding, state = tachiai.encoding("sumo"), tachiai.game("sumo").new("sides")
    views = [state.view(seat) | {"ring": 1} for seat in (0, 1)]
    for view in views:
        view["players"][0]["reputation"] = 5

    def part(name):
        seen = [encoding.encode(view, [])["observation"] for view in views]
        return [each[encoding.layout[name]].tolist() for each in seen]

    assert part("ring") == [[0, 0, 0, 1, 0], [0, 1, 0, 0, 0]]
    assert part("reputations") == [[0.25, 0], [0, 0.25]]


def test_in_tag_sumo_the_opponent_is_the_one_in_the_ring():
    encoding, view = tachiai.encoding("sumo-tag"), tachiai.game("sumo-tag").new("four").view(3)
    view |= {"ring": 1, "in_ring": [2, 1], "tagged": [True, False]}
    for count, player in enumerate(view["players"], 1):
        player["hand_count"] = count
    seen = encoding.encode(view, [])["observation"]
    part = {name: seen[where].tolist() for name, where in encoding.layout.items()}
    assert part["hand_counts"] + part["other_hand_counts"] == pytest.approx([0.8, 0.6, 0.4, 0.2])
    assert (part["ring"], part["in_ring"], part["tagged"]) == ([0, 1, 0, 0, 0], [0], [0, 1])


def test_an_exchange_names_places_in_the_sorted_hand():
    encoding, view = tachiai.encoding("sumo"), tachiai.game("sumo").new("places").view(0)
    view["players"][0]["hand"] = ["blue-yori", "red-oshi", "red-oshi", "red-yori"]

    def name(*cards):
        [number] = encoding.numbered(view, [{"type": "exchange", "cards": cards}])
        return encoding.action_names[number]

    assert name() == "exchange"
    assert name("red-oshi", "red-oshi") == "exchange 1 2"
    assert name("red-yori", "blue-yori") == "exchange 0 3"
