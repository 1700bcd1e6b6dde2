"""A run's plan as one row of chunks. A nightly plan has many parts, and any other is its own."""

from collections.abc import Iterator, Sequence

from tachiai_bots.lab import plans
from tachiai_bots.lab.reports import make_report
from tachiai_bots.lab.rulesets import ruleset_name
from tachiai_shared.games import Json


def parts_of(plan: Json) -> list[Json]:
    return plan["parts"] if plan["kind"] == "nightly" else [plan]


def chunk_count(plan: Json) -> int:
    return sum(map(plans.chunk_count, parts_of(plan)))


def total_games(plan: Json) -> int:
    return sum(map(plans.total_games, parts_of(plan)))


def locate(plan: Json, number: int) -> tuple[Json, int]:
    """The part that a chunk belongs to, and its number there."""
    for part, numbers in _spans(plan):
        if number in numbers:
            return part, number - numbers.start
    raise IndexError(f"The plan has no chunk {number}.")


def part_reports(plan: Json, results: Sequence[Json]) -> list[Json]:
    return [make_report(part, results[span.start : span.stop]) for part, span in _spans(plan)]


def rulesets_of(plan: Json) -> list[str | Json]:
    return [plan["ruleset"]] if plan["kind"] == "duel" else plan.get("rulesets", [])


def summary(plan: Json) -> Json:
    """What lists show of a plan."""
    return {
        "game": plan.get("game"),
        "bots": plan.get("bots", []),
        "ruleset_names": plan.get("ruleset_names") or list(map(ruleset_name, rulesets_of(plan))),
        "seed": plan["seed"],
        "date": plan.get("date"),
    }


def _spans(plan: Json) -> Iterator[tuple[Json, range]]:
    start = 0
    for part in parts_of(plan):
        stop = start + plans.chunk_count(part)
        yield part, range(start, stop)
        start = stop
