"""The routes of a designer's goals."""

from marshmallow import fields

from tachiai_bots import designers
from tachiai_bots.api.schemas import goals_field
from tachiai_bots.api.simulations import Lab
from tachiai_lab.playtest.goals import read_goals
from tachiai_lab.playtest.measure import Measure
from tachiai_lab.playtest.measures import measure_of
from tachiai_shared.games import Json
from tachiai_shared.games.reading import shown, suggestion
from tachiai_shared.games.registry import GAMES
from tachiai_shared.http.problems import Problem
from tachiai_shared.http.routes import Call, Reply, Routes
from tachiai_shared.http.schemas import Answer, Body, about


class NewGoals(Body):
    goals = goals_field("What a better ruleset means to you", required=True)


class Goals(Answer):
    goals = fields.List(fields.String(), required=True)
    own = fields.Boolean(required=True, metadata=about("False for the game's usual goals."))
    metrics = fields.List(fields.String(), required=True, metadata=about("Those a goal may name."))


routes = Routes[Lab, str]("Goals")
_PARTS = {"game": {"type": "string", "enum": list(GAMES)}}


@routes.add(
    "GET /v1/goals/{game}", answers={200: Goals}, token="optional", scope="read", parts=_PARTS
)
def get_goals(call: Call[Lab, str], game: str) -> Reply:
    """Get your goals for a game, or else its usual ones."""
    measure = _measure(game)
    return _shown(measure, designers.recall(call.context.engine, call.visitor, game).get("goals"))


@routes.add(
    "PUT /v1/goals/{game}",
    body=NewGoals,
    answers={200: Goals},
    token="required",
    scope="lab",
    parts=_PARTS,
)
def set_goals(call: Call[Lab, str], game: str) -> Reply:
    """State your goals. Your playtests and balance searches take them, unless they name others."""
    measure = _measure(game)
    goals = [goal.text for goal in read_goals(call.body["goals"], measure)]
    designers.remember(call.context.engine, call.caller, game, goals=goals)
    return _shown(measure, goals)


@routes.add(
    "DELETE /v1/goals/{game}", answers={200: Goals}, token="required", scope="lab", parts=_PARTS
)
def delete_goals(call: Call[Lab, str], game: str) -> Reply:
    """Go back to the game's usual goals."""
    measure = _measure(game)
    designers.remember(call.context.engine, call.caller, game, goals=None)
    return _shown(measure, None)


def _measure(game: str) -> type[Measure]:
    if game not in GAMES:
        raise Problem("not_found", f"There is no game {shown(game)}. {suggestion(game, GAMES)}")
    return measure_of(game)


def _shown(measure: type[Measure], own: list[str] | None) -> Json:
    goals = own or measure.usual_goals()
    return {"goals": goals, "own": bool(own), "metrics": measure.goal_metrics()}
