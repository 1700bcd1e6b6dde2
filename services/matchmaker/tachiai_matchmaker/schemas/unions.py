"""The answers whose fields depend on their `game` or their `type`, for the OpenAPI document."""

from tachiai_matchmaker.model.events import ABORTS, ENDINGS
from tachiai_shared.games import Game, Json
from tachiai_shared.games.components import component_name
from tachiai_shared.games.guard import GuardedGame
from tachiai_shared.games.registry import GAMES
from tachiai_shared.games.shapes import NULL, Word, events
from tachiai_shared.http.unions import by_game, reference

#: Which field each type of an account's event has.
ACCOUNT_EVENTS = {
    "your_turn": "match",
    "match_live": "match",
    "match_over": "match",
    "challenge": "challenge",
    "challenge_closed": "challenge",
    "ticket": "ticket",
    "tournament": "tournament",
}


def matches(schemas: Json) -> Json:
    problem = schemas["Problem"]
    carried = {name: reference(name.title()) for name in ("match", "ticket", "challenge")}
    return {
        **by_game("Match", schemas["Match"]),
        **by_game("MatchRecord", schemas["MatchRecord"]),
        "Problem": problem | {"properties": problem["properties"] | carried},
    }


def match_events(schemas: Json) -> Json:
    """Each game's events with their place in a match, and the endings from outside its rules."""
    place = schemas["MatchEvent"]
    aborted = events({"match_aborted": {"seat": NULL, "abort_reason": Word(*ABORTS)}}).schema()
    found: Json = {}
    for game in GAMES.values():
        own, listed = {}, game.schemas()["Event"].get("oneOf")
        if not listed or isinstance(game, GuardedGame):  # The guard adds events of its own.
            found[component_name(game, "MatchEvent")] = place
            continue
        for event in (*listed, *aborted["oneOf"]):
            (type,) = event["properties"]["type"]["enum"]
            if type == "game_over":
                event["properties"]["result"] = _any_result(event["properties"]["result"], game)
            own[component_name(game, f"Match{type.title().replace('_', '')}Event")] = event | {
                "properties": place["properties"] | event["properties"],
                "required": sorted({*place["required"], *event["required"]}),
            }
        found |= own | {component_name(game, "MatchEvent"): {"oneOf": [*map(reference, own)]}}
    of_any_game = [reference(component_name(game, "MatchEvent")) for game in GAMES.values()]
    return found | {"MatchEvent": {"anyOf": of_any_game}}


def account_events(schemas: Json) -> Json:
    fields = schemas["AccountEvent"]["properties"]
    own = {
        f"Account{type.title().replace('_', '')}Event": {
            "type": "object",
            "properties": {"type": Word(type).schema(), field: fields[field]},
            "required": ["type", field],
        }
        for type, field in ACCOUNT_EVENTS.items()
    }
    return own | {"AccountEvent": {"oneOf": [*map(reference, own)]}}


def _any_result(by_the_rules: Json, game: Game) -> Json:
    fields = by_the_rules["properties"]
    reason = Word(*fields["reason"]["enum"], *ENDINGS).schema()
    winners = fields["winners"] | {"minItems": 0, "maxItems": game.seats}
    return by_the_rules | {"properties": {"winners": winners, "reason": reason}}
