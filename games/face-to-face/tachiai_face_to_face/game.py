"""Face to Face behind the games' interface."""

from tachiai_face_to_face.rules import loading, rules, sampling
from tachiai_face_to_face.rules.actions import action_json, read_code
from tachiai_face_to_face.rules.dealing import deal
from tachiai_face_to_face.rules.schemas import schemas
from tachiai_face_to_face.rules.state import FaceToFaceState
from tachiai_shared.games.chance import Rng
from tachiai_shared.games.interface import Game, Json, State
from tachiai_shared.games.reading import chosen_seed


class FaceToFace(Game):
    checks_input = True

    def start(self, seed: object = None, ruleset: object = None) -> tuple[State, list[Json]]:
        self.ruleset(ruleset)
        return deal(chosen_seed(seed))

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


GAME = FaceToFace(
    rules.GAME_ID,
    "The Game: Face to Face",
    # They come from the duels in docs/house-bots.md.
    ratings={"random": 470, "greedy": 1325, "steady": 1500, "master": 1840},
    parts={
        "greedy": "tachiai_face_to_face.bots.greedy:choose",
        "steady": "tachiai_face_to_face.bots.steady:choose",
        "master": "tachiai_face_to_face.bots.master:choose",
        "evaluator": "tachiai_face_to_face.bots.evaluator:FaceToFaceEvaluator",
        "measure": "tachiai_face_to_face.measure:FaceToFaceMeasure",
        "words": "tachiai_face_to_face.words",
        "terminal": "tachiai_face_to_face.terminal:FaceToFaceBoard",
        "page": "tachiai_face_to_face.page",
        "encoding": "tachiai_face_to_face.encoding:FaceToFaceEncoding",
    },
)
