"""The promises about play: chance, JSON, actions and results. Each check raises `Broken`."""

from collections.abc import Sequence
from contextlib import suppress

import orjson

from tachiai_lab.conformance.trials import Trial, through_json, views
from tachiai_shared.games import IllegalAction, Json, records
from tachiai_shared.games.chance import Rng


def repeats(trial: Trial) -> None:
    """The same seed and actions give the same events and views."""
    game = trial.game
    state, events = game.start(trial.seed, trial.ruleset)
    for step in trial.steps:
        again = {"events": events, **views(state, game)}
        first = {"events": step.events, **views(step.state, game)}
        trial.require_equal(first, again, step, "a second game on the same seed differs")
        events = state.apply(step.action) if step.action is not None else []


def survives_json(trial: Trial) -> None:
    """A state that is stored and loaded before each action plays the same game."""
    game, state, events = trial.game, trial.steps[0].state, trial.steps[0].events
    for step in trial.steps:
        state = game.load(through_json(state.to_json()))
        loaded, kept = (
            {"events": said, "to_move": it.to_move, "result": it.result}
            | {"legal_actions": it.legal_actions(), **views(it, game), "state": it.to_json()}
            for it, said in ((state, events), (step.state, step.events))
        )
        trial.require_equal(kept, loaded, step, "the loaded state differs")
        events = state.apply(step.action) if step.action is not None else []


def actions_agree(trial: Trial) -> None:
    """Each listed action is accepted, and any other is refused and changes nothing."""
    game, known = trial.game, some_actions(trial)
    for step in trial.some_steps():
        state, legal = step.state, step.state.legal_actions()
        before = state.to_json()
        trial.require(len(set(map(orjson.dumps, legal))) == len(legal), step, "an action repeats")
        for action in legal:
            after, read = state.copy(), game.read_action(action, "action")
            trial.require_equal(action, read, step, "`read_action` changes a listed action")
            after.apply(action)
            goes_on = game.ends_decision(action) or after.to_move in (state.to_move, None)
            trial.require(goes_on, step, "the turn passes in the middle of a decision")
        for other in (*known, {}, None):
            if other not in legal:
                with suppress(IllegalAction):
                    state.apply(other)
                    trial.require(False, step, f"the unlisted action {other} is accepted")
        trial.require_equal(before, state.to_json(), step, "a refusal or a copy changed the state")


def verifies(trial: Trial) -> None:
    """The finished game makes a record that verifies, and `playout` reaches a result."""
    game, last = trial.game, trial.steps[-1]
    actions = [step.action for step in trial.steps if step.action is not None]
    record = records.make_record(game.id, trial.ruleset, trial.seed, [], actions, last.state.result)
    replay = records.replay(game, through_json(record))
    trial.require(replay.verified, last, f"the record does not verify: {replay.fault}".rstrip("."))
    ended = trial.steps[0].state.copy()
    ended.playout(Rng(trial.seed))
    trial.require(ended.result, trial.steps[0], "`playout` stops before a result")


def some_actions(trial: Trial, most: int = 20) -> Sequence[Json]:
    """Returns different actions that were legal at some point of the game."""
    found = {orjson.dumps(it): it for step in trial.steps for it in step.state.legal_actions()}
    return list(found.values())[:: 1 + len(found) // most]
