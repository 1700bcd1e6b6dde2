"""Refuses terms that would make a tournament too large, or that its system does not have."""

from typing import Final

import orjson

from tachiai_matchmaker.model.tournament import MOST_SWISS_GAMES_EACH, Conditions
from tachiai_shared.http.problems import Problem, invalid_request

#: Each of its runs holds a copy, which every step reads.
LARGEST_RULESET: Final = 64 * 1024


def check(conditions: Conditions, named: int) -> None:
    check_rounds(conditions, conditions.rounds, "games")
    if named > (most := conditions.most_entrants):
        message = f"With this `system` and `games`, at most {most} can enter."
        raise invalid("entrants", message, "too_many_entrants", most=most)
    if len(orjson.dumps(conditions.ruleset)) > LARGEST_RULESET:
        message = f"A tournament's ruleset takes at most {LARGEST_RULESET // 1024} KiB as JSON."
        raise invalid("ruleset", message, "ruleset_too_large", most=LARGEST_RULESET // 1024)


def check_rounds(conditions: Conditions, rounds: int | None, blamed_field: str) -> None:
    if not conditions.is_swiss and rounds is not None:
        raise invalid("rounds", "Only a Swiss has rounds. Set `games` instead.", "not_swiss")
    if conditions.is_swiss and (rounds or 1) * conditions.games > MOST_SWISS_GAMES_EACH:
        message = f"In a Swiss, `rounds` times `games` is at most {MOST_SWISS_GAMES_EACH}."
        raise invalid(blamed_field, message, "too_many_games", most=MOST_SWISS_GAMES_EACH)


def invalid(field: str, message: str, reason: str, **values: object) -> Problem:
    """Returns a 422 with a `reason` and the values from which a client can word it."""
    return invalid_request({field: [message]}, reason=reason, **values)
