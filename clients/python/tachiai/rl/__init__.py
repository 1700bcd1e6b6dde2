"""The games for reinforcement learning. The encodings need only NumPy; the rest needs `rl`."""

from collections.abc import Callable

from tachiai.rl.encoding import Encoding
from tachiai.rl.face_to_face import FaceToFaceEncoding
from tachiai.rl.sumo import SumoEncoding
from tachiai.rl.sumo_tag import TagSumoEncoding
from tachiai_shared.games import Game

ENCODINGS: dict[str, Callable[[Game, object], Encoding]] = {
    "face-to-face": FaceToFaceEncoding,
    "sumo": SumoEncoding,
    "sumo-tag": TagSumoEncoding,
}
