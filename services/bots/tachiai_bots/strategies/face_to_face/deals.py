"""Guesses at the hidden cards, for the search."""

from tachiai_shared.games.chance import Rng
from tachiai_shared.games.face_to_face.cards import count, listed
from tachiai_shared.games.face_to_face.player import Player
from tachiai_shared.games.face_to_face.state import FaceToFaceState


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
