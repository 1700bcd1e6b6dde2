from collections import Counter
from hashlib import sha256

import pytest

from tachiai_shared.games.chance import Rng, commitment, shuffle


def test_the_shuffle_gives_the_published_order_whatever_order_it_is_given():
    cards = list(range(2, 60))
    assert shuffle(cards, "demo", "deck:0")[:6] == [34, 11, 3, 44, 30, 40]
    assert shuffle(cards[::-1], "demo", "deck:0") == shuffle(cards, "demo", "deck:0")


@pytest.mark.parametrize("seed", ["a", "s" * 128, "相撲" * 64])
@pytest.mark.parametrize("count", [0, 11, 501])
def test_the_shuffle_follows_its_definition_for_any_seed_and_size(seed, count):
    items = list(range(count))
    expected = sorted(items, key=lambda place: sha256(f"{seed}:x:{place}".encode()).digest())
    assert shuffle(items, seed, "x") == expected


def test_a_commitment_is_the_sha_256_of_the_seed():
    assert commitment("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_the_cheap_source_deals_every_order_about_equally():
    rng, orders = Rng("fair"), Counter()
    for _ in range(24_000):
        items = [0, 1, 2, 3]
        rng.shuffle(items)
        orders[tuple(items)] += 1
    chi_square = sum((seen - 1000) ** 2 / 1000 for seen in orders.values())
    assert len(orders) == 24
    assert chi_square < 49.7  # The 99.9th percentile, with 23 degrees of freedom.
