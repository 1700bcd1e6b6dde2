"""The promises about hidden cards. Each check raises `Broken`.

What a seat may not know is whatever `sample` deals anew from its view. So these checks compare a
real position with its twins: the samples that a seat cannot tell from it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from typing import Final, NamedTuple

import orjson

from tachiai_lab.conformance.rules import some_actions
from tachiai_lab.conformance.trials import (
    Broken,
    Step,
    Trial,
    blaming,
    through_json,
    viewer_name,
    viewers,
    views,
)
from tachiai_shared.games import Game, IllegalAction, InvalidInput, Json, State

TWINS: Final = 3
#: An event's field is a leak once it has named a secret in every one of this many comparisons.
LEAST_COMPARISONS: Final = 20


def samples_fit(trial: Trial) -> None:
    """A sample gives back the view that it was made from, and follows from its seed."""
    game = trial.game
    for step in trial.some_steps()[:-1]:
        for seat in viewers(game):
            view, who = step.state.view(seat), viewer_name(seat)
            for twin in _twins(game, step.state, seat):
                detail = f"the view of {who} holds what `sample` deals anew, or does not keep"
                trial.require_equal(view, twin.view(seat), step, detail)
            one, other = (
                [views(twin, game) for twin in _twins(game, step.state, seat)] for _ in range(2)
            )
            trial.require_equal(one, other, step, "two samples on the same seed differ")


def actions_follow_the_view(trial: Trial) -> None:
    """The mover's legal actions and refusals are the same in each twin."""
    known = some_actions(trial)
    for step in trial.some_steps()[:-1]:
        real = _answers(step.state, known)
        for twin in _twins(trial.game, step.state, step.state.to_move):
            detail = "they change when only the hidden cards do"
            trial.require_equal(real, _answers(twin, known), step, detail)


def spectator_sees_no_hand(trial: Trial) -> None:
    """A spectator sees nothing that any one seat does not know, and nobody sees the seed."""
    game = trial.game
    for step in trial.some_steps()[:-1]:
        for seat in range(game.seats):
            for twin in _twins(game, step.state, seat):
                detail = f"a spectator sees what is hidden from seat {seat}"
                trial.require_equal(step.state.view(None), twin.view(None), step, detail)
    for step in trial.steps[:-1]:
        for viewer in viewers(game):
            seen = [step.state.view(viewer), *(game.event_for(it, viewer) for it in step.events)]
            is_secret = trial.seed.encode() not in orjson.dumps(seen)
            trial.require(is_secret, step, f"{viewer_name(viewer)} sees the seed")


def deals_vary(trials: Sequence[Trial]) -> None:
    """A game that deals hidden cards deals others on another seed."""
    game, first = trials[0].game, trials[0].steps[0]
    dealt = views(first.state, game)
    if len(trials) < 10 or any(views(it.steps[0].state, game) != dealt for it in trials):
        return
    twins = [views(twin, game) for twin in _twins(game, first.state, 0)]
    hands = [_secrets(first.state, game, seat) for seat in range(game.seats)]
    hides_cards = any(twin != dealt for twin in twins) or any(hand != hands[0] for hand in hands)
    trials[0].require(not hides_cards, first, f"the deal is the same on all {len(trials)} seeds")


class _Comparison(NamedTuple):
    """What one field of an event says in two games, of cards that are still hidden."""

    seed: str
    #: In each game, it names one of that game's secrets.
    names_own: bool
    #: It does not name the other game's too, as a word that nearly any hand holds would.
    tells_apart: bool


def events_keep_secrets(trials: Sequence[Trial]) -> None:
    """No field of an event names a card that another seat's view shows and the viewer's does not.

    A showdown may name such a card by chance, so a field counts only if it always does.
    """
    found: dict[str, list[_Comparison]] = defaultdict(list)
    for trial, other in zip(trials, [*trials[1:], trials[0]], strict=True):
        with blaming(trial.seed):
            for viewer in viewers(trial.game):
                for pair in [(trial.steps[0], other.steps[0]), *_twin_steps(trial, viewer)]:
                    for field, comparison in _compare(trial, viewer, *pair):
                        found[field].append(comparison)
    for field, comparisons in found.items():
        telling = [each for each in comparisons if each.tells_apart]
        always = all(each.names_own for each in comparisons)
        if always and len(comparisons) >= LEAST_COMPARISONS and telling:
            raise Broken(telling[0].seed, f"{field} names a hidden card. Put it in `private`.")


def _twin_steps(trial: Trial, viewer: int | None) -> Iterator[tuple[Step, Step]]:
    """Yields what an action led to in the real game, and what it leads to in a twin."""
    for step in trial.some_steps()[:-1]:
        twin = next(_twins(trial.game, step.state, viewer), None)
        if twin and step.action in twin.legal_actions():
            real = trial.steps[step.number + 1]
            yield real, Step(real.number, twin, twin.apply(step.action), None)


def _compare(
    trial: Trial, viewer: int | None, real: Step, twin: Step
) -> Iterator[tuple[str, _Comparison]]:
    game = trial.game
    if real.state.result or twin.state.result:
        return
    ours, theirs = (_secrets(step.state, game, viewer) for step in (real, twin))
    for pair in zip(real.events, twin.events, strict=False):
        one, other = (game.event_for(event, viewer) for event in pair)
        if (one["type"], one["seat"]) != (other["type"], other["seat"]):
            return
        for key in sorted(one.keys() & other.keys()):
            said, also = set(_words(one[key])), set(_words(other[key]))
            if (here := said - also) and (there := also - said):
                own = bool(here & ours and there & theirs)
                field = f"For {viewer_name(viewer)}, `{key}` of the event `{one['type']}`"
                yield field, _Comparison(trial.seed, own, not here & theirs)


def _secrets(state: State, game: Game, viewer: int | None) -> set[str]:
    """Returns the words and numbers that some seat's view holds more often than the viewer's."""
    counts = {it: Counter(_words(state.view(it) | {"seat": None})) for it in viewers(game)}
    return {word for seat in range(game.seats) for word in counts[seat] - counts[viewer]}


def _words(value: object) -> Iterator[str]:
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _words(each)
    elif value is not None:
        yield from re.findall(r"[^\s.,:;!?()]+", str(value).casefold())


def _twins(game: Game, state: State, seat: int | None) -> Iterator[State]:
    """No bot is a spectator, so a game may refuse to sample a spectator's view."""
    view = state.view(seat)
    with suppress(InvalidInput) if seat is None else nullcontext():
        for number in range(TWINS):
            yield game.sample(through_json(view), f"twin {number}")


def _answers(state: State, known: Sequence[Json]) -> Json:
    """Returns the legal actions, and the refusal of each known action that is not one."""
    legal, refusals = state.legal_actions(), {}
    for action in known:
        try:
            if action not in legal:
                state.apply(action)
        except IllegalAction as refusal:
            refusals[orjson.dumps(action).decode()] = f"{refusal.rule}: {refusal.detail}"
    return {"legal_actions": legal, "refusals": refusals}
