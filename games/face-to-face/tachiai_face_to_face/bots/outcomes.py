"""What follows a turn, for a review's reasons."""

from typing import Final

from tachiai_face_to_face.bots import steady
from tachiai_face_to_face.bots.search import SLACK, TurnSearch
from tachiai_face_to_face.bots.turns import Turn
from tachiai_face_to_face.rules import rules
from tachiai_face_to_face.rules.cards import count, listed, only
from tachiai_face_to_face.rules.player import Player
from tachiai_face_to_face.rules.state import FaceToFaceState

#: What happens soon tells most. A kind that is certain always has the widest gap, so it weighs
#: little.
KINDS: Final = {
    "last_card": 2.0,
    "blocked_next": -1.6,
    "blocks_now": 1.6,
    "finishes_next": 1.4,
    "beaten_now": -1.4,
    "blocked_soon": -1.0,
    "blocks_soon": 1.0,
    "stranded": -1.5,
    "room": 1.2,
    "opponent_stranded": 1.3,
    "opponent_room": -1.0,
    "short_hand": -0.17,
    "skips": -0.15,
    "gift": -0.15,
    "awkward": -0.15,
    "draws_two": -0.15,
    "fewer_cards": -0.15,
}
#: "Soon" is within so many more turns of each seat. The words say the same number.
SOON: Final = 3
#: As for `steady`, laying a card is worth skipping this many.
_PER_PLAY: Final = 3
#: A difference of fewer skipped cards than this explains nothing.
_SLIGHT: Final = 2
#: A card is awkward from a jump of the first size, and no worse from the second.
_EASY_JUMP: Final = 6
_HARD_JUMP: Final = 20

Outcome = dict[str, float]


def outcomes(
    search: TurnSearch, played: Turn, best: Turn, deals: list[FaceToFaceState]
) -> list[tuple[Outcome, Outcome]]:
    """For each deal, what follows each turn: the search's own reply, and then rule of thumb."""
    before = search.state
    flaws = _main_flaw(before, played, best)

    def following(turn: Turn) -> list[Outcome]:
        certain = _left_by(before, turn) | dict.fromkeys(flaws, turn is played)
        return [certain | _played_on(it, before.seat) for it in search.after_reply(turn, deals)]

    return list(zip(following(played), following(best), strict=True))


def _main_flaw(before: FaceToFaceState, played: Turn, best: Turn) -> list[str]:
    """The way in which the played turn falls furthest short of the best, if there is one."""
    (own, other), (best_own, best_other) = _after(before, played), _after(before, best)
    is_refilled = len(best_own.deck) < len(own.deck) and not played.help.helped
    slower = "draws_two" if is_refilled else "fewer_cards"
    shortfalls = {
        "skips": _skipped(before.mover, own) - _skipped(before.mover, best_own),
        "gift": _skipped(before.opponent, best_other) - _skipped(before.opponent, other),
        slower: _PER_PLAY * (best.length - played.length),
    }
    kind = max(shortfalls, key=shortfalls.__getitem__)
    if shortfalls[kind] >= _SLIGHT:
        return [kind]
    harder = _awkwardness(before.mover, own) - _awkwardness(before.mover, best_own)
    return ["awkward"] if harder >= _EASY_JUMP else []


def _after(before: FaceToFaceState, turn: Turn) -> tuple[Player, Player]:
    """The player who took the turn, and the opponent."""
    state = before.copy()
    turn.take(state)
    return state.opponent, state.mover


def _skipped(before: Player, after: Player) -> int:
    """How many of its unplayed cards have stopped fitting each pile, less those that began to."""
    cards = after.hand | after.undrawn
    fitted, fit = (
        count(cards & rules.fits_up(it.up)) + count(cards & rules.fits_down(it.down))
        for it in (before, after)
    )
    return fitted - fit


def _awkwardness(before: Player, after: Player) -> int:
    """How long the jumps are that the cards kept in hand will need. Drawn cards are unknown."""
    up, down = rules.fits_up(after.up), rules.fits_down(after.down)
    total = 0
    for card in listed(after.hand & before.hand):
        rise = card - after.up if up & only(card) else _HARD_JUMP
        fall = after.down - card if down & only(card) else _HARD_JUMP
        total += max(min(rise, fall, _HARD_JUMP) - _EASY_JUMP, 0)
    return total


def _left_by(before: FaceToFaceState, turn: Turn) -> Outcome:
    """What the turn leaves on the table, whatever is drawn."""
    own, other = _after(before, turn)
    found: Outcome = {"last_card": not own.has_cards()}
    if own.has_cards():
        found["room"], found["stranded"] = _fitting(own)
        found["opponent_room"], found["opponent_stranded"] = _fitting(other)
    if own.deck:
        found["short_hand"] = count(own.hand) < rules.HAND_SIZE
    return found


def _fitting(player: Player) -> tuple[float, float]:
    """The shares of its unplayed cards that fit both of its piles, and neither."""
    cards = player.hand | player.undrawn
    up, down = rules.fits_up(player.up), rules.fits_down(player.down)
    both, neither, left = (int(count(cards & it)) for it in (up & down, ~up & ~down, cards))
    return both / left, neither / left


def _played_on(state: FaceToFaceState, seat: int) -> Outcome:
    """The state is the one after the opponent's reply. Once it is over, its mover has lost."""

    def is_over(reason: str, is_lost: bool) -> bool:
        return state.reason == reason and (state.seat == seat) == is_lost

    found: Outcome = {
        "blocked_next": is_over(rules.BLOCKED, True),
        "blocks_now": is_over(rules.BLOCKED, False),
        "beaten_now": is_over(rules.ALL_CARDS_PLAYED, True),
    }
    for number in range(2 * (SOON - 1)):
        if not state.reason:
            steady.best_turn(state, slack=SLACK).take(state)
        if number == 0:
            found["finishes_next"] = is_over(rules.ALL_CARDS_PLAYED, False)
    soon = is_over(rules.BLOCKED, True), is_over(rules.BLOCKED, False)
    return found | {"blocked_soon": soon[0], "blocks_soon": soon[1]}
