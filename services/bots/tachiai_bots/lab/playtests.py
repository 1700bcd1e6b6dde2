"""Playtests: each bot plays itself under each ruleset, on the same seeds."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import astuple

from tachiai_bots.lab.estimates import Count, Sums, change, estimate
from tachiai_bots.lab.measures import measure_of
from tachiai_bots.lab.measures.measure import is_share
from tachiai_bots.lab.plans import Chunk, chunk_at
from tachiai_bots.lab.players import Seating
from tachiai_bots.lab.playing import Outcome, play_game
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.games.registry import find_game

Counts = dict[str, list[Count]]


def play_chunk(plan: Json, chunk: Chunk, seating: Seating) -> Json:
    """Each metric's counts game by game, for pairing, and each card's in sum."""
    game, row = find_game(plan["game"]), plan["rows"][chunk.row]
    ruleset = plan["rulesets"][row["ruleset"]]
    in_full = game.ruleset(ruleset)
    players = [seating(row["bot"], game.id, side) for side in (0, 1)]
    metrics: Counts = defaultdict(list)
    cards: defaultdict[str, defaultdict[str, Sums]] = defaultdict(lambda: defaultdict(Sums))
    for number in chunk.seeds:
        measure = measure_of(game.id)(in_full)
        outcome = play_game(game, ruleset, players, plan["seed"], number, 0, measure.watch)
        _require_no_fault(row["bot"], outcome)
        counts = measure.counts(outcome.result)
        counts["decisions_per_game"] = (sum(outcome.decisions), 1)
        for name, count in counts.items():
            metrics[name].append(list(count))
        for card, columns in measure.card_counts().items():
            for name, count in columns.items():
                cards[card][name].add(*count)
    for player in players:
        player.forget()
    metrics["skill_gap"] = _against_random(plan, chunk, seating)
    return {
        "metrics": dict(metrics),
        "cards": {
            card: {name: list(astuple(sums)) for name, sums in columns.items()}
            for card, columns in cards.items()
        },
    }


def _against_random(plan: Json, chunk: Chunk, seating: Seating) -> list[Count]:
    """One game a seed, the seats taken in turn: a fair sample at half the cost of a pair."""
    game, row = find_game(plan["game"]), plan["rows"][chunk.row]
    bot, random = seating(row["bot"], game.id, 0), seating("random", game.id, 1)
    scores: list[Count] = []
    for number in chunk.seeds:
        seat = number % 2
        players = (random, bot) if seat else (bot, random)
        outcome = play_game(
            game, plan["rulesets"][row["ruleset"]], players, plan["seed"], number, 1
        )
        _require_no_fault(row["bot"], outcome)
        scores.append([outcome.half_points(seat), 2])
    bot.forget()
    return scores


def _require_no_fault(bot: str, outcome: Outcome) -> None:
    if outcome.fault:
        detail = outcome.fault[1].detail
        raise InvalidInput(bot, f"A playtest needs whole games, and this bot forfeited: {detail}")


def findings(plan: Json, results: Iterable[Json]) -> Json:
    by_row: list[list[Json]] = [[] for _ in plan["rows"]]
    for number, result in enumerate(results):
        by_row[chunk_at(plan, number).row].append(result)
    names = plan["ruleset_names"]
    baselines: dict[str, Counts] = {}
    rows = []
    for row, chunks in zip(plan["rows"], by_row, strict=True):
        counts = _joined(chunks)
        rows.append(
            {
                "ruleset": names[row["ruleset"]],
                "bot": row["bot"],
                "games": row["seeds"],
                "metrics": _metrics(counts, baselines.get(row["bot"])),
                "cards": _cards(plan["game"], plan["rulesets"][row["ruleset"]], chunks),
            }
        )
        baselines.setdefault(row["bot"], counts)
    return {"rulesets": names, "results": rows}


def _joined(chunks: list[Json]) -> Counts:
    return {
        name: [count for chunk in chunks for count in chunk["metrics"][name]]
        for name in sorted(chunks[0]["metrics"])
    }


def _metrics(counts: Counts, baseline: Counts | None) -> Json:
    return {
        name: estimate(Sums.of(games), is_share(name))
        | (change(games, baseline[name]) if baseline else {"change": None, "change_interval": None})
        for name, games in counts.items()
    }


def _cards(game: str, ruleset: str | Json, chunks: list[Json]) -> list[Json]:
    table = []
    for key, card in measure_of(game).cards(find_game(game).ruleset(ruleset)).items():
        metrics = {}
        for name in sorted(chunks[0]["cards"][key]):
            parts = zip(*(chunk["cards"][key][name] for chunk in chunks), strict=True)
            metrics[name] = estimate(Sums(*map(sum, parts)), is_share(name))
        table.append(card | {"metrics": metrics})
    return table
