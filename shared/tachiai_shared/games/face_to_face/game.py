# mypyc: compile
"""Face to Face behind the games' interface, and its set-up."""

from tachiai_shared.games.chance import Rng, shuffle_order
from tachiai_shared.games.face_to_face import events, loading, rules, sampling
from tachiai_shared.games.face_to_face.actions import action_json, read_code
from tachiai_shared.games.face_to_face.cards import CARD_COUNT, LOWEST, listed
from tachiai_shared.games.face_to_face.player import Player
from tachiai_shared.games.face_to_face.schemas import schemas
from tachiai_shared.games.face_to_face.state import FaceToFaceState
from tachiai_shared.games.interface import Game, Json, State
from tachiai_shared.games.reading import chosen_seed


class FaceToFace(Game):
    def __init__(self) -> None:
        super().__init__(rules.GAME_ID, "The Game: Face to Face", (rules.RULESET,))

    def start(self, seed: object = None, ruleset: object = None) -> tuple[State, list[Json]]:
        self.ruleset(ruleset)
        text = chosen_seed(seed)
        players = [_dealt(text, 0), _dealt(text, 1)]
        first = shuffle_order(2, text, "first")[0]
        state = FaceToFaceState(first, players[first], players[1 - first], 0, False, "")
        hands = [events.drew(seat, listed(player.hand)) for seat, player in enumerate(players)]
        return state, [events.game_started(first), *hands]

    def load(self, state: object) -> FaceToFaceState:
        return loading.load(state)

    def sample(self, view: object, seed: object = None) -> FaceToFaceState:
        return sampling.sample(view, Rng(chosen_seed(seed)))

    def ruleset(self, ruleset: object = None) -> Json:
        return loading.read_ruleset(ruleset, "ruleset")

    def ruleset_reference(self, ruleset: object = None) -> str | Json:
        self.ruleset(ruleset)
        return rules.RULESET

    def read_action(self, action: object, field: str) -> Json:
        return action_json(read_code(action, field))

    def ends_decision(self, action: Json) -> bool:
        return bool(action["type"] == "end_turn")

    def event_for(self, event: Json, seat: object) -> Json:
        if event["type"] == "drew" and event["seat"] != seat:
            return {**event, "cards": None}
        return event

    def schemas(self) -> dict[str, Json]:
        return schemas()


def _dealt(seed: str, seat: int) -> Player:
    deck = [LOWEST + place for place in reversed(shuffle_order(CARD_COUNT, seed, f"deck:{seat}"))]
    player = Player(rules.UP_START, rules.DOWN_START, 0, deck)
    player.draw(rules.HAND_SIZE)
    return player
