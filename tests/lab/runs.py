"""Runs a plan in this process, with every value passing through JSON as it does on Celery."""

import json

from tachiai_bots.runs.kinds import open_plan, open_to_play
from tachiai_lab.seats.players import house_only


def stored(value):
    return json.loads(json.dumps(value, sort_keys=True, allow_nan=False))


def play_chunk(plan, number, seating=house_only, records=False):
    return open_to_play(plan).play(number, seating, records)


def report_of(plan, **options):
    numbers = range(open_plan(plan).chunk_count)
    results = [stored(play_chunk(stored(plan), number, **options)) for number in numbers]
    return stored(open_plan(plan).report(results))


def untimed(report):
    return {key: value for key, value in report.items() if key != "seconds_per_decision"}


def cut(plan, seeds_per_chunk):
    return plan | {"rows": [row | {"seeds_per_chunk": seeds_per_chunk} for row in plan["rows"]]}
