"""Reshapes the OpenAPI document's schemas, so that a typed client can narrow them by `game`.

A field that holds a part of a game, such as a view, is marked with that part's name.
"""

from typing import Any, Final

from tachiai_shared.games import Game, Json
from tachiai_shared.games.components import component_name, components
from tachiai_shared.games.registry import GAMES

PART: Final = "x-game-part"

#: The names of the unions over all games, by the part that each is of.
_UNIONS: Final = {
    **{part: part for part in ("Action", "CustomRuleset", "Event", "State", "View")},
    "Ruleset": "FullRuleset",
}


def reference(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def game_schemas() -> Json:
    """Every game's own schemas, and their unions. Two games may have actions that are alike."""
    return components() | {
        name: {"anyOf": [reference(component_name(game, part)) for game in GAMES.values()]}
        for part, name in _UNIONS.items()
    }


def by_game(name: str, schema: Json) -> Json:
    """An object's schema as a union of one for each game, such as `TricksGameMatch`."""
    own = {}
    for game in GAMES.values():
        properties = schema["properties"] | {"game": {"type": "string", "enum": [game.id]}}
        own[component_name(game, name)] = finished(schema | {"properties": properties}, game)
    return own | {name: {"oneOf": [*map(reference, own)]}}


def finished(schema: Any, game: Game | None = None) -> Any:
    """The schema with its marks resolved, and without what misleads client generators."""
    if not isinstance(schema, dict):
        return [finished(item, game) for item in schema] if isinstance(schema, list) else schema
    if PART in schema:
        return _part(schema, game)
    done = {
        key: {name: finished(field, game) for name, field in value.items()}
        if key == "properties"
        else finished(value, game)
        for key, value in schema.items()
    }
    # An object is open anyway. Saying so makes every misspelt field compile.
    if "properties" in done and done.get("additionalProperties") in (True, {}):
        del done["additionalProperties"]
    # openapi-typescript takes a field that has a default to be required.
    if (default := done.pop("default", None)) is not None:
        said = str(default).lower() if isinstance(default, bool) else default
        done["description"] = f"{done.get('description', '')} By default `{said}`.".strip()
    return done


def _part(schema: Json, game: Game | None) -> Json:
    part, kinds = schema[PART], schema["type"]
    whole = reference(component_name(game, part) if game else _UNIONS[part])
    others = [{"type": kind} for kind in ("string", "null") if kind in kinds]
    described = {key: schema[key] for key in ("description", "examples") if key in schema}
    return ({"anyOf": [whole, *others]} if others else whole) | described
