"""The network's opinion of the turns open in many states at once."""

from itertools import accumulate, pairwise

from tachiai_face_to_face.bots.features import Rows, describe
from tachiai_face_to_face.bots.network import Floats, Network
from tachiai_face_to_face.bots.shortlist import shortlist
from tachiai_face_to_face.bots.turns import Turn
from tachiai_face_to_face.rules.state import FaceToFaceState


class Appraisal:
    """The states' shortlists end to end, with each turn's features and log-odds of winning."""

    def __init__(self, network: Network, states: list[FaceToFaceState], width: int) -> None:
        shortlists = [shortlist(state, width) for state in states]
        self.turns: list[Turn] = [turn for listed in shortlists for turn in listed]
        self.rows = Rows(len(self.turns))
        for state, listed in zip(states, shortlists, strict=True):
            describe(state, listed, self.rows)
        self.log_odds: Floats = network.log_odds(self.rows.data)
        bounds = pairwise(accumulate(map(len, shortlists), initial=0))
        #: For each state, the place of its best turn.
        self.best = [start + int(self.log_odds[start:end].argmax()) for start, end in bounds]
