"""Runs a plan in this process, with every value passing through JSON as it does on Celery."""

import json
from random import Random

from tachiai_bots.runs.kinds import open_plan, open_to_play
from tachiai_lab.seats.game_loop import OfflineGame
from tachiai_lab.seats.players import house_only
from tachiai_shared.games.registry import find_game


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


def matches_of(game, ruleset, count, player=None, bots=()):
    """Returns records as a server writes them. `player` gives a state's action and its seconds."""
    rules, records = find_game(game), []
    for number in range(count):
        played, rng = OfflineGame(rules, ruleset, f"match {number} {bots}"), Random(number)
        seconds = [[] for _ in range(rules.seats)]
        while (seat := played.to_move) is not None:
            state = played.state
            action, took = player(state) if player else (rng.choice(state.legal_actions()), 4)
            played.apply(action)
            if rules.ends_decision(action) or played.to_move is None:
                seconds[seat].append(took)
        players = [
            {"name": f"player-{seat}", "bot": seat in bots, "seconds": took}
            for seat, took in enumerate(seconds)
        ]
        records.append(played.record(players))
    return records
