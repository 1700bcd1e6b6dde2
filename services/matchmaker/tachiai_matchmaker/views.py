"""The one exit for matches. Each answer is built from the fields that its reader may know."""

import orjson

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.match import Match, Seat, Summary, Transcript
from tachiai_matchmaker.times import rfc3339
from tachiai_shared.games import Json, State
from tachiai_shared.games.chance import commitment
from tachiai_shared.games.records import make_record
from tachiai_shared.games.referee import legal_actions_of
from tachiai_shared.games.registry import GAMES


def state_of(match: Match) -> State:
    return GAMES[match.summary.terms.game].load(orjson.loads(match.state))


def summary_json(summary: Summary, seat: int | None) -> Json:
    terms, clock = summary.terms, summary.terms.clock
    return {
        "id": terms.id,
        "game": terms.game,
        "ruleset": terms.ruleset_name or "custom",
        "rated": terms.rated and summary.status != "aborted",
        "status": summary.status,
        "version": summary.version,
        "created_at": rfc3339(summary.created_us // 1000),
        "finished_at": summary.finished_ms and rfc3339(summary.finished_ms),
        "players": [_seat_json(seat) for seat in terms.seats],
        "seat": seat,
        "to_move": summary.to_move,
        "commitment": commitment(terms.seed),
        "clock": {
            "name": clock.name,
            "initial": clock.initial,
            "increment": clock.increment,
            "remaining": [left / 1000 for left in summary.remaining_ms],
        },
        "result": summary.result,
        "abort_reason": summary.abort_reason,
    }


def loaded_state(context: Context, match: Match) -> State:
    """Other requests share it: copy it before changing it."""
    recent = context.recent_matches.get(match.summary.terms.id)
    return recent[1] if recent and recent[0].state == match.state else state_of(match)


def match_json(
    context: Context, match: Match, seat: int | None, state: State | None = None
) -> Json:
    """`state` spares loading it again."""
    state = state or loaded_state(context, match)
    # A custom ruleset can be large, so those states are not kept.
    if not match.summary.is_over and match.summary.terms.is_public:
        context.recent_matches.keep(match.summary.terms.id, (match, state))
    answer = summary_json(match.summary, seat)
    answer["ruleset"] = orjson.Fragment(match.ruleset)
    answer["view"] = state.view(seat)
    answer["legal_actions"] = [] if match.summary.is_over else legal_actions_of(state, seat)
    return answer


def record_json(transcript: Transcript) -> Json:
    summary = transcript.match.summary
    return make_record(
        summary.terms.game,
        orjson.loads(transcript.match.ruleset),
        summary.terms.seed,
        [_seat_json(seat) for seat in summary.terms.seats],
        [action for entry in transcript.log for action in entry["actions"]],
        summary.result,
    )


def _seat_json(seat: Seat) -> Json:
    return {
        "id": seat.player.id,
        "name": seat.player.name,
        "bot": seat.player.bot,
        "rating": seat.rating,
        "rating_change": seat.rating_change,
    }
