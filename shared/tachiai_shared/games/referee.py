"""What every game gets from the interface: lists of actions, decisions, and checks from a view."""

from collections.abc import Callable

from tachiai_shared.games.errors import IllegalAction
from tachiai_shared.games.interface import MAX_ACTIONS, Game, Json, State
from tachiai_shared.games.reading import read_list

#: Hears each action's events before they are kept, and may raise to stop there.
Watch = Callable[[list[Json]], object]


def read_actions(game: Game, actions: object, field: str = "actions") -> list[Json]:
    listed = read_list(actions, field, MAX_ACTIONS)
    return [game.read_action(action, f"{field}.{index}") for index, action in enumerate(listed)]


def require_one_decision(game: Game, actions: list[Json]) -> None:
    """Refuse a longer list from its shape alone: a refusal further on would show hidden cards."""
    for index, action in enumerate(actions[:-1]):
        if game.ends_decision(action):
            detail = f"Send one decision at a time: this one ends with action {index}."
            raise IllegalAction("one_decision", detail, index + 1)


def apply_all(state: State, actions: list[Json], watch: Watch = len) -> list[Json]:
    """Apply the actions in order. A refusal has the action's `index`, and spoils the state."""
    events: list[Json] = []
    for index, action in enumerate(actions):
        try:
            happened = state.apply(action)
        except IllegalAction as refusal:
            refusal.index = index
            raise
        watch(happened)
        events += happened
    return events


def sides(game: Game) -> tuple[tuple[int, ...], ...]:
    """Returns the groups of seats that win together, seat 0's first."""
    seats = range(game.seats)
    found = {tuple(it for it in seats if it not in game.opponents(own)) for own in seats}
    return tuple(sorted(found))


def legal_actions_of(state: State, seat: int | None) -> list[Json]:
    return state.legal_actions() if seat is not None and seat == state.to_move else []


def check(game: Game, view: Json, actions: list[Json]) -> Json:
    """Try part or all of one decision from a view alone."""
    state = game.sample(view, "check")
    seat = view.get("seat")
    try:
        require_one_decision(game, actions)
        if actions and state.to_move not in (None, seat):
            detail = f"Seat {state.to_move} is to move: check actions against that seat's view."
            raise IllegalAction("not_your_turn", detail)
        apply_all(state, actions)
    except IllegalAction as refusal:
        return {
            "legal": False,
            "rule": refusal.rule,
            "index": refusal.index,
            "detail": refusal.detail,
        }
    # Past the end of a decision the view would hold cards that the sample made up.
    complete = bool(actions) and game.ends_decision(actions[-1])
    return {
        "legal": True,
        "complete": complete,
        "view": None if complete else state.view(seat),
        "legal_actions": [] if complete else legal_actions_of(state, seat),
    }
