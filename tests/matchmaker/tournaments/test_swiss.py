"""Pairing, tried on seeded tournaments with late entries and withdrawals."""

from collections import Counter
from itertools import combinations, islice
from random import Random

import pytest

from tachiai_matchmaker.model.swiss import Contender, pair_round


def rounds_of(size, rounds, seed, present=1.0):
    """Yields each round's contenders and its pairing, and then plays it at random."""
    rng = Random(seed)
    everyone = {f"p{number}": Contender(f"p{number}") for number in range(size)}
    for number in range(rounds):
        field = [it for it in everyone.values() if rng.random() < present]
        if len(field) < 2:
            continue
        paired = pair_round(field, f"{seed} {number}")
        yield {it.id: it for it in field}, paired
        for pair in paired.pairs:
            won = rng.choice([0, 0, 0, 1, 1, 1, 0.5])
            for seat, (id, points) in enumerate(zip(pair, (won, 1 - won), strict=True)):
                player = everyone[id]
                player.points += points
                player.met[pair[1 - seat]] += 1
                player.seat_balance, player.last_seat = player.seat_balance + 1 - 2 * seat, seat
        if paired.bye:
            everyone[paired.bye].points += 1
            everyone[paired.bye].free_rounds += 1


def matchings(ids):
    if not ids:
        yield []
    for other in ids[1:]:
        for rest in matchings([id for id in ids[1:] if id != other]):
            yield [(ids[0], other), *rest]


def faults(field, pairs):
    """Repeats, then third games in one seat, then squared differences of points."""
    met = [(field[a], field[b]) for a, b in pairs]
    balances = [sorted((a.seat_balance, b.seat_balance)) for a, b in met]
    return (
        sum(a.met[b.id] for a, b in met),
        sum(low > 1 or high < -1 for low, high in balances),
        sum((a.points - b.points) ** 2 for a, b in met),
    )


@pytest.mark.parametrize("size", range(2, 10))
def test_no_other_pairing_of_a_small_field_is_better(size):
    for seed in range(12):
        for field, paired in rounds_of(size, size + 2, seed, present=0.85 if seed % 2 else 1):
            fewest = min(it.free_rounds for it in field.values())
            byes = [id for id, it in field.items() if it.free_rounds == fewest and len(field) % 2]
            best = {
                bye: min(faults(field, it) for it in matchings([id for id in field if id != bye]))
                for bye in byes or [None]
            }
            assert paired.bye in best
            assert faults(field, paired.pairs) == best[paired.bye]
            assert best[paired.bye][0] == min(repeats for repeats, *_ in best.values())


@pytest.mark.parametrize(("size", "rounds"), [(16, 6), (41, 20), (101, 9), (512, 9)])
def test_a_large_field_is_paired_whole_with_no_repeat_and_even_seats(size, rounds):
    for field, paired in rounds_of(size, rounds, size):
        seated = [id for pair in paired.pairs for id in pair]
        assert sorted(seated + [paired.bye] * bool(paired.bye)) == sorted(field)
        assert faults(field, paired.pairs)[0] == 0
        assert paired.bye is None or field[paired.bye].free_rounds == 0
        assert max(abs(it.seat_balance) for it in field.values()) <= 2


def test_in_a_large_field_at_most_one_pair_a_score_is_unequal():
    for field, paired in rounds_of(512, 7, "equal"):
        unequal = sum(field[a].points != field[b].points for a, b in paired.pairs)
        assert unequal <= len({it.points for it in field.values()})


def test_nearly_everybody_changes_seat_in_the_second_round():
    field, paired = next(islice(rounds_of(200, 2, "seats"), 1, None))
    stayed = [
        id for pair in paired.pairs for at, id in enumerate(pair) if field[id].last_seat == at
    ]
    assert len(stayed) < 20


def test_the_bye_goes_to_the_lowest_who_has_had_none():
    field = [Contender("a", 2), Contender("b", 2), Contender("c", 2), Contender("d", 1)]
    assert pair_round([*field, Contender("e", 1, free_rounds=1)], "").bye == "d"


def test_it_looks_further_down_when_all_the_neighbours_have_met():
    field = [Contender(f"p{number}", 100 - number) for number in range(60)]
    for one, other in combinations(field[:20], 2):
        one.met, other.met = one.met + Counter([other.id]), other.met + Counter([one.id])
    assert faults({it.id: it for it in field}, pair_round(field, "").pairs)[0] == 0


def test_the_seed_alone_draws_the_first_round():
    field = [Contender(f"p{number}") for number in range(20)]
    assert pair_round(field, "a") == pair_round(field, "a") != pair_round(field, "b")
