"""What the template of a balance search's page shows."""

from tachiai_lab.balance.answers import balance_summary, candidate_answers
from tachiai_lab.report.wording import Wording
from tachiai_shared.games import Json


def content(report: Json, words: Wording) -> Json:
    return {
        "summary": balance_summary(report, words),
        "candidates": candidate_answers(report, words),
    }
