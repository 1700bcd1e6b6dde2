"""Sets a match up."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace

import orjson

from tachiai_matchmaker.model.events import GAME_FAILED, numbered
from tachiai_matchmaker.model.games import stored_state
from tachiai_matchmaker.model.match import Clock, Seat, Terms, Via, is_too_long, name_of
from tachiai_shared.games import InvalidInput, Json, State
from tachiai_shared.games.chance import new_seed
from tachiai_shared.games.errors import GameError
from tachiai_shared.games.registry import installed
from tachiai_shared.logs import get_logger

log = get_logger()


@dataclass(frozen=True, slots=True)
class Deal:
    """A match that is ready to start. It holds nothing of the game's own, so it can be pickled."""

    terms: Terms
    ruleset: str | Json
    #: The state and the events are as they are stored.
    state: bytes = b"null"
    events: Sequence[bytes] = ()
    to_move: int | None = None
    #: By seat, the seats that win if it leaves.
    beaten_by: Sequence[list[int]] = ()
    #: Either of these ends the match as soon as it starts.
    result: Json | None = None
    abort_reason: str | None = None
    #: Requests that count as made already, in a match that is taken up from an earlier one.
    log: Sequence[bytes] = ()
    #: Seats whose players may not be there. The match is aborted, not lost, if one never comes.
    awaited: Sequence[int] = ()
    #: Seconds that such a seat has, from its first turn. None is all of its clock.
    show_within: float | None = None

    @property
    def size(self) -> int:
        return sum(map(len, (*self.log, *self.events)))


def drawn_by_lot(*seats: Seat) -> list[Seat]:
    return secrets.SystemRandom().sample(seats, len(seats))


def deal(
    id: str,
    game: str,
    ruleset: str | Json,
    clock: Clock,
    seats: list[Seat],
    *,
    rated: bool = False,
    tournament: str | None = None,
    seed: str | None = None,
    link: Via | None = None,
) -> Deal:
    """`ruleset` is a reference that the game has checked.

    If the game fails, the match starts aborted. That uses up its tickets, challenge or attempt,
    which would otherwise be dealt again for ever.
    """
    name = ruleset if isinstance(ruleset, str) else None
    terms = Terms(id, game, name, rated, seed or new_seed(), clock, seats, tournament, link=link)
    terms.custom_name = None if name else name_of(ruleset)
    try:
        if (rules := installed(game)).seats != len(seats):
            raise GameError(game, "dealing", f"It now has {rules.seats} seats, not {len(seats)}.")
        state, events = rules.start(terms.seed, ruleset)
        beaten_by = [rules.result_on_leaving(n, "resigned")["winners"] for n in range(len(seats))]
        stored = numbered(events, 0, 1, state.to_move)
        return _at(Deal(terms, ruleset, events=stored, beaten_by=beaten_by), state)
    except (GameError, InvalidInput):  # An upgraded game may refuse a ruleset that it once took.
        log.exception("game_failed", game=game, match=id)
        return Deal(terms, ruleset, abort_reason=GAME_FAILED)


def played_up_to(dealt: Deal, actions: list[Json]) -> Deal:
    """Returns the same deal after these legal actions, each stored as a request of its own.

    It stops before the action with which the match would be drawn for its length.
    """
    state, _ = installed(dealt.terms.game).start(dealt.terms.seed, dealt.ruleset)
    events, entries, size = list(dealt.events), [], dealt.size
    for version, action in enumerate(actions, 1):
        entry = orjson.dumps({"version": version, "seat": state.to_move, "actions": [action]})
        after = state.copy()
        happened = numbered(after.apply(action), len(events), version + 1, after.to_move)
        size += len(entry) + sum(map(len, happened))
        if is_too_long(version, size):
            break
        state = after
        entries.append(entry)
        events += happened
    return _at(replace(dealt, events=events, log=entries), state)


def _at(dealt: Deal, state: State) -> Deal:
    stored = stored_state(installed(dealt.terms.game), state, not dealt.terms.is_public)
    return replace(dealt, state=stored, to_move=state.to_move, result=state.result)
