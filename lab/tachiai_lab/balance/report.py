"""What a search's report says: the rulesets that meet the goals, or else the nearest."""

from itertools import pairwise
from typing import Final

from tachiai_lab.balance.edits import Edit, editor_of
from tachiai_lab.balance.search import FINALISTS, BalanceSearch
from tachiai_lab.balance.trials import CONFIRM, SEARCH, SECOND_BOT, Changes
from tachiai_shared.games import Json
from tachiai_shared.games.registry import find_game
from tachiai_shared.words import LANGUAGES, words_for

_LONGEST_NAME: Final = 60


def findings(plan: Json, given: Json, search: BalanceSearch, games: int) -> Json:
    candidates = [
        _candidate(plan, given, search, changes, place)
        for place, changes in enumerate(_reported(search), 1)
    ]
    return {
        "warnings": plan["warnings"],
        "ruleset": plan["ruleset_name"],
        "goals": [goal.to_json() for goal in search.goals],
        "locks": plan["locks"],
        "max_changes": plan["max_changes"],
        "budget": plan["games"],
        "games": games,
        "rulesets_tried": len(search.played()),
        "meets_goals": any(candidate["meets_goals"] for candidate in candidates),
        "baseline": _figures(search, ()),
        "candidates": candidates,
    }


def _reported(search: BalanceSearch) -> list[Changes]:
    confirmed = search.played(CONFIRM)
    if meeting := list(filter(search.meets_goals, confirmed)):
        return sorted(search.best(meeting, len(meeting), CONFIRM), key=len)[:FINALISTS]
    # Only a run that was cut short has confirmed nothing.
    phase = CONFIRM if confirmed else SEARCH
    return search.best(search.played(phase), FINALISTS, phase)


def _candidate(
    plan: Json, given: Json, search: BalanceSearch, changes: Changes, place: int
) -> Json:
    edits = [edit for edit in search.edits if edit.id in changes]
    told = {lang: _in_words(edits, given, plan["game"], lang) for lang in LANGUAGES}
    name = f"{plan['ruleset_name'][:_LONGEST_NAME]} #{place}" if edits else given["name"]
    ruleset = editor_of(plan["game"]).edited(given, edits) | {"name": name}
    return {
        "changes": told["en"],
        "changes_by_language": told,
        "ruleset": find_game(plan["game"]).ruleset(ruleset),
        "meets_goals": search.meets_goals(changes),
        "verdicts": search.verdicts(CONFIRM, changes),
        "second_bot_verdicts": search.verdicts(SECOND_BOT, changes),
    } | _figures(search, changes)


def _figures(search: BalanceSearch, changes: Changes) -> Json:
    first = search.played(CONFIRM).get(changes) or search.played().get(changes)
    second = search.played(SECOND_BOT).get(changes)
    return {
        "games": first.deals if first else 0,
        "metrics": first.metrics() if first else {},
        "second_bot_games": second.deals if second else 0,
        "second_bot_metrics": second.metrics() if second else {},
    }


def _in_words(edits: list[Edit], given: Json, game: str, lang: str) -> list[str]:
    """Returns a text for each edit, with a line for each card or option that it alters.

    Each edit is told as it follows the earlier ones, since two together may blank a card.
    """
    words, texts = words_for(game, lang), []
    stages = [editor_of(game).edited(given, edits[:count]) for count in range(len(edits) + 1)]
    for edit, (before, after) in zip(edits, pairwise(stages), strict=True):
        lines = words.differences(before, after)
        if edit.variant:
            title = f"{words.ruleset_title(edit.variant)}:"
            # A variant that only sets the option of its name needs no second line.
            details = [] if len(lines) == 1 and lines[0].startswith(title) else lines
            heading = " ".join([title, *words.ruleset_about(edit.variant)])
            lines = [heading, *(f"– {line}" for line in details)]
        texts.append("\n".join(lines))
    return texts
