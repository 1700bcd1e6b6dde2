"""Playtests: each bot plays itself under each ruleset on the same seeds, beside real matches."""

from typing import Final

from tachiai_lab.playtest import card_study, real_results
from tachiai_lab.playtest.card_advice import with_verdicts
from tachiai_lab.playtest.estimates import Count, Sums, change, estimate
from tachiai_lab.playtest.findings import MINUTES, Playtest
from tachiai_lab.playtest.goals import read_goals
from tachiai_lab.playtest.measure import Measure, is_share
from tachiai_lab.playtest.measures import measure_of
from tachiai_lab.playtest.self_play import SelfPlay
from tachiai_lab.playtest.verdicts import verdicts_of
from tachiai_lab.runner.rows import Chunk
from tachiai_lab.seats.players import Seating
from tachiai_shared.games import Json
from tachiai_shared.games.registry import find_game
from tachiai_shared.words import LANGUAGES, words_for

#: Sentences on how one ruleset differs from the first.
MAX_DIFFERENCES: Final = 60
#: Games against `random` for each seed, for a bot that can be played without views. With one, a
#: usual playtest could not tell a loss of seven points from none.
QUICK_SKILL_GAMES: Final = 4

Counts = dict[str, list[Count]]
#: Rows of a plan, each with its chunks' results.
Played = list[tuple[Json, list[Json]]]


def skill_games(measure: type[Measure], bot: str) -> int:
    return QUICK_SKILL_GAMES if bot in measure.SHORTCUTS else 1


def play_chunk(plan: Json, chunk: Chunk, seating: Seating) -> Json:
    """Each metric's counts game by game, for pairing, and each card's in sum."""
    row = plan["rows"][chunk.row]
    ruleset = plan["rulesets"][row["ruleset"]]
    if row["bot"] is None:
        game, records = find_game(plan["game"]), row["records"]
        some = records[chunk.seeds.start : chunk.seeds.stop]
        return real_results.measure_chunk(game, game.ruleset(ruleset), some)
    play = SelfPlay(plan["game"], ruleset, row["bot"], seating, plan["seed"])
    games = [play.measured(number, by_card=True) for number in chunk.seeds]
    metrics = counts_by_metric(play, chunk.seeds, games)
    cards = card_study.study(play, chunk.seeds, games)
    play.forget()
    return {"metrics": metrics} | cards


def counts_by_metric(play: SelfPlay, seeds: range, games: list[card_study.Measured]) -> Counts:
    """Returns the counts of those seeds' measured games, and plays the games for `skill_gap`."""
    play.forget()
    metrics = {name: [counts[name] for counts, _ in games] for name in games[0][0]}
    return metrics | {"skill_gap": [_skill(play, seed) for seed in seeds]}


def _skill(play: SelfPlay, seed: int) -> Count:
    times = skill_games(play.measure, play.bot)
    return sum(play.skill(times * seed + place)[0] for place in range(times)), 2 * times


def report_of(plan: Json, heading: Json, by_row: list[list[Json]]) -> Json:
    """Returns the report, from each row's results in order."""
    game, names = find_game(plan["game"]), plan["ruleset_names"]
    rulesets = [game.ruleset(ruleset) for ruleset in plan["rulesets"]]
    measure, played = measure_of(game.id), list(zip(plan["rows"], by_row, strict=True))
    rows = _bots_entries(plan, rulesets, [it for it in played if it[0]["bot"]])
    real = _real_entries(plan, rulesets, [it for it in played if not it[0]["bot"]])
    changes = [
        {"ruleset": name, "moved": _moved(measure, [row for row in rows if row["ruleset"] == name])}
        | _differences(game.id, rulesets[0], ruleset)
        for name, ruleset in zip(names[1:], rulesets[1:], strict=True)
    ]
    if pace := real_results.pace_of(real) or plan.get("pace"):
        for metrics in (row["metrics"] for row in rows):
            metrics[MINUTES] = real_results.in_minutes(metrics["decisions_per_game"], pace)
    report = heading | {
        "goals": [goal.to_json() for goal in read_goals(plan.get("goals"), measure)],
        "pace": pace,
        "warnings": plan["warnings"],
        "changes": changes,
        "rulesets": names,
        "results": rows + real,
    }
    test = Playtest(report)
    for row in real:
        lead = test.entries(row["ruleset"])[0]
        row["unlike_bots"] = lead["bot"] and real_results.unlike_bots(measure, row, lead)
    return report | {"verdicts": verdicts_of(test)}


def _bots_entries(plan: Json, rulesets: list[Json], played: Played) -> list[Json]:
    """The metrics count only the seeds that every row has."""
    seeds = (sum(len(chunk["metrics"]["skill_gap"]) for chunk in chunks) for _, chunks in played)
    games, measure = min(seeds, default=0), measure_of(plan["game"])
    baselines: dict[str, Counts] = {}
    rows = []
    for row, chunks in played:
        counts = {
            name: [count for chunk in chunks for count in chunk["metrics"][name]][:games]
            for name in sorted(chunks[0]["metrics"])
        }
        ruleset = rulesets[row["ruleset"]]
        rows.append(
            {
                "ruleset": plan["ruleset_names"][row["ruleset"]],
                "bot": row["bot"],
                "games": games,
                "metrics": _metrics(measure, counts, baselines.get(row["bot"])),
                "cards": with_verdicts(card_study.table(measure, ruleset, chunks), games),
            }
        )
        baselines.setdefault(row["bot"], counts)
    return rows


def _real_entries(plan: Json, rulesets: list[Json], played: Played) -> list[Json]:
    rows: dict[tuple[int, str], Json] = {}
    for row, chunks in played:
        place, group = row["ruleset"], row["players"]
        first = rows.get((0, group))
        found = real_results.entry(measure_of(plan["game"]), rulesets[place], chunks, first)
        named = {"ruleset": plan["ruleset_names"][place], "bot": None, "players": group}
        rows[place, group] = named | found
    return list(rows.values())


def _metrics(measure: type[Measure], counts: Counts, baseline: Counts | None) -> Json:
    metrics = {}
    for name, games in counts.items():
        found = change(games, baseline[name] if baseline else [])
        found["direction"] = measure.direction(name, found["change_interval"])
        metrics[name] = estimate(Sums.of(games), is_share(name)) | found
    return metrics


def _moved(measure: type[Measure], rows: list[Json]) -> list[str]:
    """The questions' metrics that every bot saw move, and the same way."""
    asked = [question.metric for question in measure.QUESTIONS]
    return [
        name
        for name in asked
        if {row["metrics"][name]["direction"] for row in rows} in ({"above"}, {"below"})
    ]


def _differences(game: str, first: Json, other: Json) -> Json:
    told = {lang: words_for(game, lang).differences(first, other) for lang in LANGUAGES}
    more = max(0, len(told["en"]) - MAX_DIFFERENCES)
    return {lang: sentences[:MAX_DIFFERENCES] for lang, sentences in told.items()} | {"more": more}
