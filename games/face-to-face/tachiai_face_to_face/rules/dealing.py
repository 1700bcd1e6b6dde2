# mypyc: compile
"""The set-up: each seat's shuffled deck and first hand, and who begins."""

from tachiai_face_to_face.rules import events, rules
from tachiai_face_to_face.rules.cards import CARD_COUNT, LOWEST, listed
from tachiai_face_to_face.rules.player import Player
from tachiai_face_to_face.rules.state import FaceToFaceState
from tachiai_shared.games.chance import shuffle_order
from tachiai_shared.games.interface import Json


def deal(seed: str) -> tuple[FaceToFaceState, list[Json]]:
    players = [_dealt(seed, 0), _dealt(seed, 1)]
    first = shuffle_order(2, seed, "first")[0]
    state = FaceToFaceState(first, players[first], players[1 - first], 0, False, "")
    hands = [events.drew(seat, listed(player.hand)) for seat, player in enumerate(players)]
    return state, [events.game_started(first), *hands]


def _dealt(seed: str, seat: int) -> Player:
    deck = [LOWEST + place for place in reversed(shuffle_order(CARD_COUNT, seed, f"deck:{seat}"))]
    player = Player(rules.UP_START, rules.DOWN_START, 0, deck)
    player.draw(rules.HAND_SIZE)
    return player
