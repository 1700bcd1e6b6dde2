"""Sets a match up, in the form in which the scripts start one."""

import secrets

import orjson

from tachiai_matchmaker.events import numbered
from tachiai_matchmaker.match import Clock, Seat, Terms
from tachiai_shared.games import Json
from tachiai_shared.games.chance import new_seed
from tachiai_shared.games.registry import GAMES


def drawn_by_lot(first: Seat, second: Seat) -> list[Seat]:
    return [first, second] if secrets.randbits(1) else [second, first]


def deal(
    id: str, game: str, ruleset: str | Json, clock: Clock, seats: list[Seat], *, rated: bool = False
) -> bytes:
    """`ruleset` is a reference that the game has checked."""
    name = ruleset if isinstance(ruleset, str) else None
    terms = Terms(id, game, name, rated, new_seed(), clock, seats)
    state, events = GAMES[game].start(terms.seed, ruleset)
    # Lua's JSON would spoil these, so they travel and stay as text.
    opaque = {"terms": terms, "ruleset": ruleset, "state": state.to_json()}
    fields: Json = {field: orjson.dumps(value).decode() for field, value in opaque.items()}
    fields |= {"id": id, "to_move": state.to_move, "increment": round(clock.increment * 1000)}
    for number, seat in enumerate(seats):
        fields[f"player{number}"] = seat.player.id
        fields[f"left{number}"] = round(clock.initial * 1000)
        if seat.player.house_bot:
            fields[f"house{number}"] = 1
    if terms.is_public:
        fields["listed_under"] = game
    first_events = [event.decode() for event in numbered(events, 0, 1, state.to_move)]
    return orjson.dumps({"fields": fields, "events": first_events})
