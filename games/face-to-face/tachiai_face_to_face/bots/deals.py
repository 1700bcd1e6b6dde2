"""Guesses at the hidden cards, for the search."""

from tachiai_face_to_face.rules.cards import count, listed
from tachiai_face_to_face.rules.player import Player
from tachiai_face_to_face.rules.state import FaceToFaceState
from tachiai_shared.games.chance import Rng


def deal(state: FaceToFaceState, rng: Rng) -> FaceToFaceState:
    """The same table, with both decks and the opponent's hand dealt afresh."""
    dealt = state.copy()
    rng.shuffle(dealt.mover.deck)
    opponent = state.opponent
    unplayed = listed(opponent.hand | opponent.undrawn)
    rng.shuffle(unplayed)
    dealt.opponent = Player(opponent.up, opponent.down, 0, unplayed)
    dealt.opponent.draw(count(opponent.hand))
    return dealt
