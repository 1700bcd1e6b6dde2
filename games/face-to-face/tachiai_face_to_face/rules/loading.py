# mypyc: compile
"""Reading untrusted states, and the parts that views share with them."""

from typing import Final, final

from mypy_extensions import i64

from tachiai_face_to_face.rules import rules
from tachiai_face_to_face.rules.cards import CARD_COUNT, HIGHEST, LOWEST, count, mask_of, only
from tachiai_face_to_face.rules.player import Player
from tachiai_face_to_face.rules.state import FaceToFaceState
from tachiai_shared.games.errors import InvalidInput
from tachiai_shared.games.interface import Json
from tachiai_shared.games.reading import (
    as_integer,
    read_bool,
    read_choice,
    read_int,
    read_list,
    read_object,
    read_seat,
)

STATE_FIELDS: Final[tuple[str, ...]] = ("game", "ruleset", "to_move", "turn", "players", "result")

_FULL_RULESET: Final[Json] = {
    "game": rules.GAME_ID,
    "name": rules.RULESET,
    "lowest_card": LOWEST,
    "highest_card": HIGHEST,
    "hand_size": rules.HAND_SIZE,
}


def read_ruleset(value: object, field: str) -> Json:
    """The one ruleset: by its name, by default, or in full as it was given out."""
    if isinstance(value, dict):
        for key, given in read_object(value, field, ("name",), tuple(_FULL_RULESET)).items():
            fixed = _FULL_RULESET[key]
            if (given if isinstance(given, str) else as_integer(given)) != fixed:
                message = f"Must be {fixed}: Face to Face has no custom rulesets."
                raise InvalidInput(f"{field}.{key}", message)
    elif value is not None:
        read_choice(value, field, (rules.RULESET,))
    return _FULL_RULESET.copy()


@final
class Progress:
    """Whose turn it is and how far it has got, or how the game ended."""

    def __init__(self, fields: Json, field: str) -> None:
        self.field = field
        read_choice(fields["game"], f"{field}.game", (rules.GAME_ID,))
        read_ruleset(fields["ruleset"], f"{field}.ruleset")
        turn = read_object(fields["turn"], f"{field}.turn", ("played", "helped"))
        self.played = read_int(turn["played"], f"{field}.turn.played", 0, rules.HAND_SIZE)
        self.helped = read_bool(turn["helped"], f"{field}.turn.helped")
        if self.helped and not self.played:
            raise InvalidInput(f"{field}.turn.helped", "Cannot be true before a card is played.")
        self.seat, self.reason = _read_mover(fields, field)
        if self.reason and self.played:
            raise InvalidInput(f"{field}.turn.played", "Must be 0 once there is a result.")

    def state_of(self, players: list[Player]) -> FaceToFaceState:
        mover, opponent = players[self.seat], players[1 - self.seat]
        held = count(mover.hand)
        if held + self.played > rules.HAND_SIZE:
            message = (
                f"Seat {self.seat} still holds {held} cards, and a turn starts with at most 6."
            )
            raise InvalidInput(f"{self.field}.turn.played", message)
        state = FaceToFaceState(self.seat, mover, opponent, self.played, self.helped, "")
        state.end_if_blocked()
        if self.reason == rules.BLOCKED and not state.reason:
            message = f"Seat {self.seat} is not blocked: it can play two cards."
            raise InvalidInput(f"{self.field}.result", message)
        if self.reason == rules.ALL_CARDS_PLAYED:
            if opponent.has_cards():
                raise InvalidInput(f"{self.field}.result", f"Seat {1 - self.seat} still has cards.")
            state.reason = self.reason
        return state


def _read_mover(fields: Json, field: str) -> tuple[int, str]:
    """The seat to move and no reason, or the loser and the reason."""
    to_move = read_seat(fields["to_move"], f"{field}.to_move")
    if fields["result"] is None:
        if to_move is None:
            raise InvalidInput(f"{field}.to_move", "Must be 0 or 1 while there is no result.")
        return to_move, ""
    result = read_object(fields["result"], f"{field}.result", ("winners", "reason"))
    winners = read_list(result["winners"], f"{field}.result.winners", 1, 1)
    winner = read_int(winners[0], f"{field}.result.winners.0", 0, 1)
    reasons = (rules.ALL_CARDS_PLAYED, rules.BLOCKED)
    reason = read_choice(result["reason"], f"{field}.result.reason", reasons)
    if to_move is not None:
        raise InvalidInput(f"{field}.to_move", "Must be null once there is a result.")
    return 1 - winner, reason


def read_cards(value: object, field: str, most: int, taken: i64) -> list[int]:
    """Cards of one seat, none of them twice or among those `taken`."""
    cards: list[int] = []
    for index, item in enumerate(read_list(value, field, most)):
        # The path is only spelled out for an item that will be refused.
        sound = type(item) is int and LOWEST <= item <= HIGHEST
        card: int = item if sound else read_int(item, f"{field}.{index}", LOWEST, HIGHEST)
        if taken & only(card):
            message = f"{card} is there twice, and a seat owns each card once."
            raise InvalidInput(f"{field}.{index}", message)
        taken |= only(card)
        cards.append(card)
    return cards


def read_tops(fields: Json, field: str) -> tuple[int, int]:
    return (
        read_int(fields["up"], f"{field}.up", rules.UP_START, HIGHEST),
        read_int(fields["down"], f"{field}.down", LOWEST, rules.DOWN_START),
    )


def load(state: object) -> FaceToFaceState:
    fields = read_object(state, "state", STATE_FIELDS)
    progress = Progress(fields, "state")
    players = read_list(fields["players"], "state.players", 2, 2)
    return progress.state_of(
        [_read_player(player, f"state.players.{seat}") for seat, player in enumerate(players)]
    )


def _read_player(value: object, field: str) -> Player:
    fields = read_object(value, field, ("up", "down", "hand", "deck"))
    up, down = read_tops(fields, field)
    hand = mask_of(read_cards(fields["hand"], f"{field}.hand", rules.HAND_SIZE, 0))
    deck = read_cards(fields["deck"], f"{field}.deck", CARD_COUNT, hand)
    deck.reverse()
    return Player(up, down, hand, deck)
