"""The routes that start, advance, show, sample and replay a game."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final, Unpack

import orjson
from marshmallow import Schema

from tachiai_rules import schemas
from tachiai_rules.paths import GAME_PART, game_named
from tachiai_shared.games import InvalidInput, Json, State, records, referee
from tachiai_shared.games.chance import new_seed
from tachiai_shared.games.errors import GameError
from tachiai_shared.http.problems import Problem
from tachiai_shared.http.routes import Call, Handler, RouteOptions, Routes

#: Of one answer. A small ruleset can make ten kilobytes of events at each action.
MAX_EVENT_BYTES: Final = 5 * 2**20

routes = Routes[None, None]("Rules")


def _post(
    verb: str, answer: type[Schema], **options: Unpack[RouteOptions]
) -> Callable[[Handler], Handler]:
    options |= {"parts": GAME_PART, "computes": True}
    return routes.add(f"POST /v1/games/{{game}}/{verb}", answers={200: answer}, **options)


def _position(state: State, events: list[Json]) -> Json:
    return {
        "state": state.to_json(),
        "to_move": state.to_move,
        "legal_actions": state.legal_actions(),
        "events": events,
        "result": state.result,
    }


def _event_limit(advice: str) -> referee.Watch:
    room = MAX_EVENT_BYTES

    def watch(events: list[Json]) -> None:
        nonlocal room
        if (room := room - len(orjson.dumps(events))) < 0:
            raise InvalidInput(
                "actions", f"Their events pass {MAX_EVENT_BYTES >> 20} MiB. {advice}"
            )

    return watch


@contextmanager
def _trusting(field: str) -> Iterator[None]:
    """A game need not check a state or a view, so its failure on one may be the sender's fault."""
    try:
        yield
    except GameError as error:
        detail = f"{error.public} Check that the {field} is one that the game gave."
        errors = {field: [detail]}
        raise Problem("game_failed", detail, status=422, game=error.game, errors=errors) from None


@_post("new", schemas.DealtPosition, body=schemas.NewGame)
def new_game(call: Call[None, None], game: str) -> Json:
    """Deal a new game."""
    seed = call.body["seed"] or new_seed()
    return _position(*game_named(game).start(seed, call.body["ruleset"])) | {"seed": seed}


@_post("apply", schemas.Position, body=schemas.Apply)
@_trusting("state")
def apply_actions(call: Call[None, None], game: str) -> Json:
    """Apply actions to a state, all or none.

    With no actions, this checks a state and tells what may be done in it. An action that the rules
    refuse gives 422 `illegal_action`, with the `rule` and the action's `index`.
    """
    rules = game_named(game)
    state = rules.load(call.body["state"])
    actions = referee.read_actions(rules, call.body["actions"])
    events = referee.apply_all(state, actions, _event_limit("Send fewer at a time."))
    return _position(state, events)


@_post("view", schemas.SeatView, body=schemas.ViewOf)
@_trusting("state")
def view_state(call: Call[None, None], game: str) -> Json:
    """Show a state as one seat, or a spectator, may know it."""
    state, seat = game_named(game).load(call.body["state"]), call.body["seat"]
    return {"view": state.view(seat), "legal_actions": referee.legal_actions_of(state, seat)}


@_post("check", schemas.CheckedActions, body=schemas.Check)
@_trusting("view")
def check_actions(call: Call[None, None], game: str) -> Json:
    """Try part or all of one decision, from a view alone.

    A client in a live match can use this to offer undo without knowing the rules.
    """
    rules = game_named(game)
    actions = referee.read_actions(rules, call.body["actions"])
    return referee.check(rules, call.body["view"], actions)


@_post("sample", schemas.DealtPosition, body=schemas.Sample)
@_trusting("view")
def sample_state(call: Call[None, None], game: str) -> Json:
    """Deal the cards that a view hides, at random."""
    seed = call.body["seed"] or new_seed()
    return _position(game_named(game).sample(call.body["view"], seed), []) | {"seed": seed}


@_post("replay", schemas.ReplayedPosition, body=schemas.RecordToReplay, query=schemas.ReplayQuery)
def replay_record(call: Call[None, None], game: str) -> Json:
    """Play a record again, and verify it.

    A record with an illegal action is not verified, and its position is the last legal one.
    """
    limit = _event_limit("Ask for fewer with `until`: `until=0` still verifies the whole record.")
    replay = records.replay(game_named(game), call.body, call.query.get("until"), limit)
    verdict = {"verified": replay.verified, "fault": replay.fault}
    return _position(replay.state, replay.events) | verdict
