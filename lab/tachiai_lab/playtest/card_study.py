"""A playtest's table by card: how each is used, and what it is worth or what it changes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import astuple
from typing import Any, Final

from tachiai_lab.playtest.estimates import Count, PairedSums, Sums, estimate
from tachiai_lab.playtest.measure import Measure, is_share
from tachiai_lab.playtest.self_play import SelfPlay
from tachiai_shared.games import Json

#: Games of the experiment for each seed, for a bot that can be played without views.
QUICK_REPEATS: Final = 5

Measured = tuple[dict[str, Count], Measure]


def games_per_seed(measure: type[Measure], bot: str) -> float:
    """Returns roughly how many games the study adds to each measured one."""
    return _repeats(measure, bot) + measure.SHARED_CARDS_MET if measure.HAS_CARDS else 0


def _repeats(measure: type[Measure], bot: str) -> int:
    return QUICK_REPEATS if bot in measure.SHORTCUTS else 1


def study(play: SelfPlay, seeds: range, games: Sequence[Measured]) -> Json:
    """Returns a chunk's sums by card, from its measured games and from further ones."""
    effects = _win_effects(play, seeds)
    return {
        "cards": sums_by_card(measure.card_counts() for _, measure in games),
        "win_effects": {card: astuple(sums) for card, sums in effects.items()},
        # Stored chunks have this name for the shared cards' changes.
        "judges": {
            card: _changes(play.under(ruleset), card, seeds, games)
            for card, ruleset in play.measure.with_idle_cards(play.in_full).items()
        },
    }


def sums_by_card(games: Iterable[dict[str, dict[str, Count]]]) -> Json:
    cards: defaultdict[str, defaultdict[str, Sums]] = defaultdict(lambda: defaultdict(Sums))
    for game in games:
        for card, columns in game.items():
            for name, count in columns.items():
                cards[card][name].add(*count)
    return {
        card: {name: astuple(sums) for name, sums in columns.items()}
        for card, columns in cards.items()
    }


def _win_effects(play: SelfPlay, seeds: range) -> dict[str, Sums]:
    effects: defaultdict[str, Sums] = defaultdict(Sums)
    if experiment := play.measure.experiment(play.in_full):
        play = play.under(play.game.ruleset_reference(experiment.ruleset), " with blanks")
        times = _repeats(play.measure, play.bot)
        for number in range(times * seeds.start, times * seeds.stop):
            experiment.begin()
            score = play.watched(number, experiment.watch).half_points(0) / 2
            for card, count in experiment.counts(score).items():
                effects[card].add(*count)
    return effects


def _changes(idle: SelfPlay, card: str, seeds: range, games: Sequence[Measured]) -> Json:
    """Compares each game with its deal when the card is idle. Only those that met it differ."""
    idle.forget()
    others = [
        idle.measured(number)[0] if measure.has_met(card) else counts
        for number, (counts, measure) in zip(seeds, games, strict=True)
    ]
    return {
        name: PairedSums.of([game[name] for game, _ in games], [game[name] for game in others]).sums
        for name in others[0]
    }


def table(measure: type[Measure], ruleset: Json, chunks: Sequence[Json]) -> list[Json]:
    rows = []
    for key, card in measure.cards(ruleset).items():
        counted = _entries(chunks, "cards", key)
        metrics = {
            name: _estimate(name, [columns[name] for columns in counted])
            for name in sorted(set().union(*counted))
        }
        effects = (
            [] if card["kind"] in measure.SHARED_KINDS else _entries(chunks, "win_effects", key)
        )
        row = card | {"metrics": metrics | {"win_effect": _estimate("win_effect", effects)}}
        if changes := _entries(chunks, "judges", key):
            row["changes"] = {
                name: PairedSums.total([chunk[name] for chunk in changes]).change()
                for name in sorted(changes[0])
            }
        rows.append(row)
    return rows


def _entries(chunks: Sequence[Json], part: str, key: str) -> list[Any]:
    return [chunk[part][key] for chunk in chunks if key in chunk.get(part, ())]


def _estimate(name: str, parts: Sequence[Sequence[int]]) -> Json:
    return estimate(Sums.total(parts), is_share(name))
