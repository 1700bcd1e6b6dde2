"""What one decision cost, and what to call that."""

from statistics import fmean
from typing import Final

from tachiai_lab.review.decisions import Decision
from tachiai_lab.review.evaluator import Evaluator, evaluator_of
from tachiai_lab.review.noise import DIGITS, clear_gap
from tachiai_lab.review.reasons import reason_for
from tachiai_shared.games import Json

#: The least loss for each name, the gravest first.
FAULTS: Final = {"blunder": 0.15, "mistake": 0.06, "inaccuracy": 0.03}
VERDICTS: Final = ("forced", "best", "good", *reversed(FAULTS))


def evaluator_for(decision: Decision, effort: float) -> Evaluator:
    """Its chance comes from the decision's place, since the match's seed gives the hidden cards."""
    evaluator = evaluator_of(decision.view["game"])
    return evaluator(decision.view, f"review:{decision.place}", effort)


def weighed(decision: Decision, effort: float) -> Json:
    """Returns the decision as a report has it."""
    evaluator = evaluator_for(decision, effort)
    chance = round(evaluator.chance(), DIGITS)
    gaps = [] if decision.is_forced else evaluator.gaps(decision.actions)
    is_best = not gaps or fmean(gaps) <= 0
    loss = 0.0 if is_best else min(chance, round(clear_gap(gaps), DIGITS))
    verdict = "forced" if decision.is_forced else "best" if is_best else _name_of(loss)
    reason = reason_for(evaluator, decision.actions, chance, loss) if verdict in FAULTS else None
    return {
        "index": decision.place,
        "seat": decision.view["seat"],
        "chance": chance,
        "played": decision.actions,
        "best": decision.actions if is_best else evaluator.best(),
        "loss": loss,
        "verdict": verdict,
        "reason": reason,
    }


def _name_of(loss: float) -> str:
    return next((name for name, least in FAULTS.items() if loss >= least), "good")
