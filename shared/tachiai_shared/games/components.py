"""The games' schemas as the named components of an OpenAPI document."""

from tachiai_shared.games.guard import GuardedGame
from tachiai_shared.games.interface import Game, Json
from tachiai_shared.games.registry import GAMES


def component_name(game: Game, name: str) -> str:
    """Returns a name such as `FiveTricksGameView` for another package's game `five-tricks`.

    Without `Game`, the ids `seat` and `account` would give names that the server's schemas have.
    """
    infix = "Game" if isinstance(game, GuardedGame) else ""
    return game.id.title().replace("-", "") + infix + name


def components() -> dict[str, Json]:
    """Each type of action and of event has a name of its own, such as `TricksGameLeadEvent`.

    openapi-python-client fails on a named union whose members have none.
    """
    found: dict[str, Json] = {}
    for game in GAMES.values():
        for name, schema in game.schemas().items():
            listed = schema.get("oneOf", [])
            members = {component_name(game, _type_of(each) + name): each for each in listed}
            if len(members) < len(listed) or not all(map(_type_of, listed)):
                members = {}
            union = {"oneOf": [{"$ref": f"#/components/schemas/{each}"} for each in members]}
            found |= members | {component_name(game, name): union if members else schema}
    return found


def _type_of(member: Json) -> str:
    """Returns "" for a member that does not list its `type`."""
    type: str = member.get("properties", {}).get("type", {}).get("enum", [""])[0]
    return type.title().replace("_", "")
