# mypyc: compile
"""The network's opinion of the turns open in many states at once."""

from typing import final

from tachiai_bots.strategies.face_to_face.features import Rows, describe
from tachiai_bots.strategies.face_to_face.network import Network
from tachiai_bots.strategies.face_to_face.shortlist import shortlist
from tachiai_shared.games.face_to_face.state import FaceToFaceState


@final
class Appraisal:
    """The states' shortlists, end to end: state n's turns are those from `starts[n]` on."""

    def __init__(self, network: Network, states: list[FaceToFaceState], width: int) -> None:
        shortlists = [shortlist(state, width) for state in states]
        self.turns = [turn for listed in shortlists for turn in listed]
        self.starts = [0]
        self.rows = Rows(len(self.turns))
        for state, listed in zip(states, shortlists, strict=True):
            describe(state, listed, self.rows)
            self.starts.append(self.starts[-1] + len(listed))
        self.log_odds: list[float] = network.log_odds(self.rows.data).tolist() if states else []

    def best(self, scores: list[float]) -> list[int]:
        """For each state, the place of its turn with the highest score."""
        places = []
        for number in range(len(self.starts) - 1):
            best = self.starts[number]
            for place in range(best + 1, self.starts[number + 1]):
                if scores[place] > scores[best]:
                    best = place
            places.append(best)
        return places
