"""Runs a plan in this process, with every value passing through JSON as it does on Celery."""

import json

from tachiai_lab.runner.chunks import play_chunk
from tachiai_lab.runner.plans import chunk_count
from tachiai_lab.runner.reports import make_report


def stored(value):
    return json.loads(json.dumps(value, sort_keys=True, allow_nan=False))


def report_of(plan, **options):
    numbers = range(chunk_count(plan))
    results = [stored(play_chunk(stored(plan), number, **options)) for number in numbers]
    return stored(make_report(plan, results))


def untimed(report):
    return {key: value for key, value in report.items() if key != "seconds_per_decision"}


def cut(plan, seeds_per_chunk):
    return plan | {"rows": [row | {"seeds_per_chunk": seeds_per_chunk} for row in plan["rows"]]}
