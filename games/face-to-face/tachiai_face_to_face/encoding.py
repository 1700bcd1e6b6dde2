"""Face to Face as numbers. A card is played by its place in the hand."""

from collections.abc import Hashable, Iterable, Sequence

from tachiai.rl.encoding import Encoding, Tally, own_first, places
from tachiai_face_to_face.rules.cards import CARD_COUNT, HIGHEST, LOWEST
from tachiai_face_to_face.rules.rules import DOWN_START, HAND_SIZE, PILES
from tachiai_shared.games import Game, Json

_CARDS = Tally(range(LOWEST, HIGHEST + 1))
_TALLIES = {"own_played": _CARDS, "opponent_played": _CARDS}
_MEASURES = {
    "hand": [DOWN_START] * HAND_SIZE,
    "tops": [DOWN_START] * 4,
    "hand_counts": [HAND_SIZE] * 2,
    "deck_counts": [CARD_COUNT] * 2,
    "to_move": [1],
    "turn": [HAND_SIZE, 1],
}
_PILES = places(PILES)
_END_TURN = len(PILES) * HAND_SIZE


class FaceToFaceEncoding(Encoding):
    def __init__(self, game: Game, ruleset: object) -> None:
        plays = [f"play {place} {pile}" for pile in PILES for place in range(HAND_SIZE)]
        super().__init__(game, ruleset, [*plays, "end_turn"], _TALLIES, _MEASURES)

    def _tallied(self, view: Json) -> Sequence[Iterable[Hashable]]:
        own, opponent = own_first(view)
        return own["played"], opponent["played"]

    def _measured(self, view: Json) -> list[int]:
        own, opponent = own_first(view)
        return [
            *own["hand"], *[0] * (HAND_SIZE - own["hand_count"]),
            own["up"], own["down"], opponent["up"], opponent["down"],
            own["hand_count"], opponent["hand_count"],
            own["deck_count"], opponent["deck_count"],
            view["to_move"] == view["seat"],
            view["turn"]["played"], view["turn"]["helped"],
        ]  # fmt: skip

    def _numbered(self, view: Json, legal_actions: list[Json]) -> dict[int, Json]:
        hand, numbered = view["players"][view["seat"]]["hand"], {}
        for action in legal_actions:
            if "card" in action:
                numbered[_PILES[action["pile"]] * HAND_SIZE + hand.index(action["card"])] = action
            else:
                numbered[_END_TURN] = action
        return numbered
