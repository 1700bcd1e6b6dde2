"""Weighs one decision as a review would, by default with a quarter of its effort."""

from tachiai_lab.review.decisions import decisions_in
from tachiai_lab.review.verdicts import weighed


def weigh(state, *actions, effort=0.25):
    (decision,) = decisions_in(state.copy(), actions, [(0, len(actions))])
    return weighed(decision, effort)
