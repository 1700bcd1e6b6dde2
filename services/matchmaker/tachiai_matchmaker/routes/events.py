"""A match's events, as a list or as a stream."""

from flask import Response, request

from tachiai_matchmaker.play import lookup
from tachiai_matchmaker.play.streams import match_events
from tachiai_matchmaker.players import tokens
from tachiai_matchmaker.routes.calls import Call, Routes, streamed
from tachiai_matchmaker.schemas import unions
from tachiai_matchmaker.schemas.answers import MatchEvent
from tachiai_matchmaker.schemas.requests import MAX_SEQ, EventsQuery
from tachiai_shared.games import InvalidInput
from tachiai_shared.http.routes import Reply
from tachiai_shared.http.schemas import page_of

routes = Routes("Matches", unions.match_events)

_STREAM = "text/event-stream"


@routes.add(
    "GET /v1/matches/{id}/events",
    query=EventsQuery,
    answers={200: page_of(MatchEvent), 204: None},
    token="optional",
    scope="read",
    media=(_STREAM,),
    headers={"Last-Event-ID": "For a stream: the `seq` of the last event that you have."},
)
def list_events(call: Call, id: str) -> Reply:
    """What has happened, oldest first, as your seat or a spectator may see it.

    With `Accept: text/event-stream` this is a stream whose ids are `seq`. It resumes from
    `Last-Event-ID`, and has a comment every 15 s. A match's last event is `game_over` or
    `match_aborted`: if the stream ends before that, connect again. After that, a stream is 204.
    """
    after, limit = call.query["cursor" if "cursor" in call.query else "after"], call.query["limit"]
    if request.accept_mimetypes.best_match(("application/json", _STREAM)) == _STREAM:
        return _stream(call, id, _last_event_id(after))
    events, _, has_more = call.context.news.wait(
        id,
        call.query["wait"],
        lambda: lookup.page_of_events(call.context, id, call.visitor, after, limit),
        any,
    )
    if call.query["wait"]:
        tokens.confirm(call.context, call.visitor)  # It may have been revoked during the wait.
    return {"items": events, "next": str(after + len(events)) if has_more else None}


def _stream(call: Call, id: str, after: int) -> Response:
    events, is_over = lookup.events(call.context, id, call.visitor, after, 1)
    if is_over and not events:
        return Response(status=204)  # The one answer after which an EventSource stays closed.
    return streamed(match_events(call.context, id, call.visitor, after), _STREAM)


def _last_event_id(otherwise: int) -> int:
    if not (text := request.headers.get("Last-Event-ID", "").strip()):
        return otherwise
    if not (text.isascii() and text.isdigit() and len(text) <= 10 and int(text) <= MAX_SEQ):
        raise InvalidInput("Last-Event-ID", "Must be the `seq` of the last event that you have.")
    return int(text)
