"""The example's rules give the published solution (Kuhn, "A simplified two-person poker", 1950)."""

from fractions import Fraction
from itertools import permutations, product

import pytest

from tests.harness.outside_games import game_module

kuhn = game_module("kuhn_poker")
GAME = kuhn.GAME
THIRD = Fraction(1, 3)
DEALS = list(permutations(kuhn.CARDS, 2))


def equilibrium(alpha):
    """The chance of a bet or a call with the jack, the queen and the king, after each betting."""
    chances = {
        (): (alpha, 0, 3 * alpha),
        ("check",): (THIRD, 0, 1),
        ("bet",): (0, THIRD, 1),
        ("check", "bet"): (0, alpha + THIRD, 1),
    }
    return {
        (betting, card): chance
        for betting, by_card in chances.items()
        for card, chance in zip(kuhn.CARDS, by_card, strict=True)
    }


def value(strategy, hand):
    """What the opener of that hand wins in it, on average, through the game's own methods."""
    opener = (hand - 1) % 2

    def won(state):
        view = state.view(state.to_move)
        if view["hand"] > hand:
            return view["chips"][opener]
        chance, total = strategy[tuple(view["betting"]), view["card"]], 0
        for action in state.legal_actions():
            weight = chance if action["type"] in ("bet", "call") else 1 - chance
            if weight:
                (after := state.copy()).apply(action)
                total += weight * won(after)
        return total

    states = [GAME.load({"seed": "s", "hand": hand, "cards": list(deal)}) for deal in DEALS]
    return Fraction(sum(map(won, states)), len(DEALS))


@pytest.mark.parametrize("hand", [1, 2, kuhn.HANDS])
@pytest.mark.parametrize("alpha", [Fraction(0), Fraction(1, 6), THIRD])
def test_the_opener_loses_an_eighteenth_of_a_chip_in_every_equilibrium(alpha, hand):
    assert value(equilibrium(alpha), hand) == Fraction(-1, 18)


@pytest.mark.parametrize(("seat", "best"), [(0, max), (1, min)])
def test_neither_player_gains_by_leaving_the_equilibrium(seat, best):
    strategy = equilibrium(Fraction(1, 6))
    own = [key for key in strategy if len(key[0]) % 2 == seat]
    replies = [dict(zip(own, pure, strict=True)) for pure in product((0, 1), repeat=len(own))]
    values = [value(strategy | reply, 1) for reply in replies]
    assert best(values) == Fraction(-1, 18)
    assert len(set(values)) > 1


def test_each_deal_is_equally_likely():
    deals = [tuple(GAME.new(seed).to_json()["cards"]) for seed in range(3000)]
    # Four standard deviations are 82.
    assert all(abs(deals.count(deal) - 500) < 82 for deal in DEALS)


def test_whoever_has_won_more_chips_wins_and_level_chips_are_a_draw():
    for chips, winners in [([-1, 1], []), ([0, 0], [0]), ([-2, 2], [1])]:
        last = {"seed": "s", "hand": kuhn.HANDS, "cards": ["king", "jack"], "chips": chips}
        state = GAME.load(last)
        state.apply({"type": "check"})
        state.apply({"type": "check"})
        assert state.result["winners"] == winners
