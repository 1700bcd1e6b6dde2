"""The one exit for matches. Each answer is built from the fields that its reader may know."""

from typing import Final

import orjson

from tachiai_matchmaker.model.events import decision_seconds
from tachiai_matchmaker.model.games import shares_ruleset
from tachiai_matchmaker.model.match import Match, Player, Seat, Summary, Transcript, actions_in
from tachiai_matchmaker.model.times import rfc3339
from tachiai_matchmaker.stores import rulesets
from tachiai_shared.games import InvalidInput, Json, State
from tachiai_shared.games.chance import commitment
from tachiai_shared.games.errors import GameError
from tachiai_shared.games.records import make_record
from tachiai_shared.games.referee import legal_actions_of
from tachiai_shared.games.registry import installed

_HIDDEN: Final = Seat(Player("hidden", None, False), 0)


def state_of(match: Match) -> State:
    """Raises `GameError` if the game is missing, or cannot read what was stored."""
    terms, state = match.summary.terms, orjson.loads(match.state)
    game = installed(terms.game)
    try:
        if not terms.is_public and shares_ruleset(game) and "ruleset" in (state or ()):
            state["ruleset"] = rulesets.parsed(game, match.ruleset)
        return game.load(state)
    except InvalidInput as error:
        raise GameError(game.id, "loading a state", error) from error


def summary_json(summary: Summary, seat: int | None) -> Json:
    terms, clock = summary.terms, summary.terms.clock
    return {
        "id": terms.id,
        "game": terms.game,
        "ruleset": terms.ruleset_name or "custom",
        "ruleset_name": terms.ruleset_name or terms.custom_name or "custom",
        "link": terms.link and {"id": terms.link.id, "owner": _player_json(terms.link.owner)},
        "rated": summary.is_rated,
        "tournament": terms.tournament,
        "from": terms.taken_from,
        "status": summary.status,
        "version": summary.version,
        "created_at": rfc3339(summary.created_us // 1000),
        "finished_at": summary.finished_ms and rfc3339(summary.finished_ms),
        "players": [_seat_json(one) for one in _seats_as_seen_by(summary, seat)],
        "seat": seat,
        "to_move": summary.to_move,
        "commitment": commitment(terms.seed),
        "clock": {
            "name": clock.name,
            "initial": clock.initial,
            "increment": clock.increment,
            "remaining": [left / 1000 for left in summary.remaining_ms],
            **({"stopped": True} if summary.clocks_stopped and not summary.is_over else {}),
        },
        "result": summary.result,
        "left_by": summary.left_by,
        "fault": summary.fault,
        "abort_reason": summary.abort_reason,
    }


def match_json(match: Match, seat: int | None, state: State | None) -> Json:
    """With no state, as when the game has failed, the view has only what every game's has."""
    summary, terms = match.summary, match.summary.terms
    answer = summary_json(summary, seat)
    answer["ruleset"] = orjson.Fragment(match.ruleset)
    answer["feedback"] = None if seat is None else summary.feedback.get(seat)
    answer["view"] = view = state.view(seat) if state else {"game": terms.game, "seat": seat}
    if not terms.is_public and "ruleset" in view and shares_ruleset(installed(terms.game)):
        view["ruleset"] = answer["ruleset"]
    answer["legal_actions"] = legal_actions_of(state, seat) if state and not summary.is_over else []
    return answer


def record_json(transcript: Transcript) -> Json:
    summary = transcript.match.summary
    record = make_record(
        summary.terms.game,
        orjson.loads(transcript.match.ruleset),
        summary.terms.seed,
        [
            _seat_json(seat) | {"seconds": seconds}
            for seat, seconds in zip(summary.terms.seats, decision_seconds(transcript), strict=True)
        ],
        actions_in(transcript.log),
        summary.result,
    )
    optional = {"from": summary.terms.taken_from, "fault": summary.fault}
    return record | {name: value for name, value in optional.items() if value}


def _seats_as_seen_by(summary: Summary, seat: int | None) -> list[Seat]:
    seats = summary.terms.seats
    if not summary.hides_players_from(seat):
        return seats
    return [one if number == seat else _HIDDEN for number, one in enumerate(seats)]


def _player_json(player: Player) -> Json:
    return {"id": player.id, "name": player.name, "bot": player.bot}


def _seat_json(seat: Seat) -> Json:
    return {
        "id": seat.player.id,
        "name": seat.player.name,
        "bot": seat.player.bot,
        "rating": seat.rating,
        "rating_change": seat.rating_change,
        "unrated_reason": seat.unrated_reason,
        "bot_version": seat.player.name and seat.bot_version,
    }
