# mypyc: compile
"""Sets of cards as bit masks: bit n stands for the card n."""

from typing import Final

from mypy_extensions import i64

LOWEST: Final = 2
HIGHEST: Final = 59
CARD_COUNT: Final = 58
ALL_CARDS: Final = 0x0FFF_FFFF_FFFF_FFFC


def only(card: i64) -> i64:
    return 1 << card


def above(card: i64) -> i64:
    return ALL_CARDS & -(2 << card)


def below(card: i64) -> i64:
    return ALL_CARDS & ((1 << card) - 1)


def lowest(cards: i64) -> i64:
    return highest(cards & -cards)


def highest(cards: i64) -> i64:
    plain: int = cards
    return plain.bit_length() - 1


def count(cards: i64) -> i64:
    # Adds the bits in parallel: compiled, `int.bit_count` would be a call into Python.
    cards -= (cards >> 1) & 0x1555_5555_5555_5555
    cards = (cards & 0x3333_3333_3333_3333) + ((cards >> 2) & 0x3333_3333_3333_3333)
    cards = (cards + (cards >> 4)) & 0x0F0F_0F0F_0F0F_0F0F
    return cards % 255


def listed(cards: i64) -> list[int]:
    """The cards in ascending order."""
    found: list[int] = []
    while cards:
        found.append(lowest(cards))
        cards &= cards - 1
    return found


def mask_of(cards: list[int]) -> i64:
    mask: i64 = 0
    for card in cards:
        mask |= only(card)
    return mask
