"""Matches, which Redis holds from their start until they are settled."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

import orjson

from tachiai_matchmaker.model.deals import Deal
from tachiai_matchmaker.model.events import numbered, times_in
from tachiai_matchmaker.model.games import stored_state
from tachiai_matchmaker.model.match import Course, Match, Summary, Terms, Transcript, is_too_long
from tachiai_matchmaker.model.search import Found, Search
from tachiai_matchmaker.stores.redis import Quotas, Room, service_time
from tachiai_matchmaker.stores.redis.match_format import (
    UNSEEN,
    deal_argument,
    read_match,
    read_summary,
)
from tachiai_matchmaker.stores.redis.moves import Move
from tachiai_matchmaker.stores.redis.players import token_field
from tachiai_matchmaker.stores.redis.scripts import MATCH_FIELDS, SUMMARY_FIELDS, Store, key, text
from tachiai_matchmaker.stores.rulesets import digest
from tachiai_shared.games import Json, State
from tachiai_shared.games.errors import GameError
from tachiai_shared.games.registry import installed

_READ_FIELDS: Final = [name.encode() for name in (*SUMMARY_FIELDS, *MATCH_FIELDS)]
#: A filtered page looks at about this many matches.
_MOST_PASSED_OVER: Final = 1000
#: Of one request. Lua's `unpack` fails at about 8,000 values, after the script has begun to write.
_MOST_EVENTS: Final = 7000


class Matches(Store):
    def start(self, deal: Deal, player_id: str, quotas: Quotas, room: Room | None = None) -> bool:
        """Whether this call started it. Raises `Refused` if that player may not."""
        arguments = (deal_argument(deal, room), player_id, orjson.dumps(quotas))
        return self._request("match_start", *arguments)[0] == "created"

    def start_arranged(self, deal: Deal, room: Room | None = None) -> Summary | None:
        """Starts a tournament's match, unless it was started before. It may be `Refused` room."""
        outcome, reply = self._request("match_arrange", deal_argument(deal, room))
        return read_summary(reply[0]) if outcome == "created" else None

    def check_room(self, room: Room) -> None:
        """Raises `Refused` unless a match that needs that room could start now."""
        self._request("room_check", orjson.dumps(room))

    def spend(self, room: Room, size: int) -> None:
        """Counts bytes that are stored elsewhere. Raises `Refused` unless the room fits."""
        self._request("room_spend", orjson.dumps(room), size)

    def find(
        self, id: str, reader_id: str | None, events: range = range(0)
    ) -> tuple[Match, list[Json]] | None:
        """The match and those of its events, counted from 0. The reader's seat has now shown up."""
        span = (events.start, events.stop - 1) if events else (1, 0)
        name = key("match", id)
        # Plain commands cost Redis far less than a script, and are all that most reads need.
        wall, time, stored, *listed = self._redis.transaction_replicated(
            ("TIME",),
            ("HMGET", key("time"), *service_time.FIELDS),
            ("HMGET", name, *_READ_FIELDS),
            *([("LRANGE", f"{name}:events", *span)] if events else []),
        )
        if stored[0] is None:
            return None
        now = service_time.read_service_time(wall, time)
        summary, rest = stored[: len(SUMMARY_FIELDS)], stored[len(SUMMARY_FIELDS) :]
        if (match := read_match(self._redis, [[*now, summary], rest])) is None:
            return None
        seat, awaits_a_seat = match.summary.to_move, any(stored[UNSEEN])
        if seat is None or (match.summary.remaining_ms[seat] and not awaits_a_seat):
            return match, _parsed(listed[0] if listed else [])
        reply = self._run("match_read", id, *span, reader_id or "")
        match = reply and read_match(self._redis, reply[0])
        return (match, _parsed(reply[1])) if match else None

    def after(self, earlier: Match, move: Move) -> Match | None:
        """Returns the match as the news of a move has it, or None if it must be read.

        News comes before the replicas hold the move, so with replicas this waits for them.
        """
        if self._redis.replicas:
            name, known = key("match", move.match_id), [str(move.version), digest(move.state)]
            if [*map(text, self._redis.replicated("HMGET", name, "version", "digest"))] != known:
                return None
        return move.after(earlier)

    def request_at(self, id: str, version: int) -> Json | None:
        """The log's entry that answered that version."""
        entry = self._redis.lindex(key("match", id, "log"), version - 1)
        return None if entry is None else dict(orjson.loads(entry))

    def course(self, id: str) -> Course | None:
        reply = self._run("match_export", id)
        match = reply and read_match(self._redis, reply[0])
        return Course(match, reply[1], reply[2]) if match else None

    def transcript(self, id: str) -> Transcript | None:
        if (course := self.course(id)) is None:
            return None
        return Transcript(course.match, _parsed(course.log), times_in(course.events))

    def act(
        self,
        match: Match,
        token_hash: str | None,
        entry: Json,
        state: State,
        events: list[Json],
    ) -> tuple[Match, int] | None:
        """Store a request. Returns the new match, and the milliseconds that the seat took.

        A match that the request takes to its limit is drawn.

        Returns None if the match must be read first: its version, its clock or the token has
        changed, or the seat has not shown up yet.
        """
        before, terms, version = match.summary, match.summary.terms, entry["version"]
        game, result, to_move = installed(terms.game), state.result, state.to_move
        if len(events) > _MOST_EVENTS:
            raise GameError(game.id, "applying an action", f"It gave over {_MOST_EVENTS} events.")
        stored_entry, new_state = (
            orjson.dumps(entry),
            stored_state(game, state, not terms.is_public),
        )
        stored_events = numbered(events, match.event_count, version + 1, to_move)
        size = match.size + len(stored_entry) + sum(map(len, stored_events))
        if result is None and is_too_long(version, size):
            result, to_move = {"winners": [], "reason": "action_limit"}, None
            stored_events = numbered(events, match.event_count, version + 1, None)
        event_count = match.event_count + len(stored_events)
        earns_time = result is None and game.ends_decision(entry["actions"][-1])
        reply = self._run(
            "match_act" if result is None else "match_act_last",
            terms.id,
            version,
            version + 1,
            digest(match.state),
            digest(new_state),
            token_field(token_hash) if token_hash else "",
            stored_entry,
            new_state,
            "" if to_move is None else to_move,
            terms.clock.increment_ms if earns_time else 0,
            event_count,
            size,
            stored_events[0][1:],  # The script puts the time taken before the first one's fields.
            *stored_events[1:],
            *([] if result is None else [orjson.dumps(result)]),
        )
        if reply is None:
            return None
        remaining_ms = list(before.remaining_ms)
        remaining_ms[entry["seat"]], thought_ms, real_ms, stopped = reply
        summary = Summary(
            terms,
            "live" if result is None else "finished",
            version + 1,
            to_move,
            remaining_ms,
            before.created_us,
            None if result is None else real_ms,
            result,
            None,
            bool(stopped),
        )
        return Match(summary, match.ruleset, new_state, event_count, size), thought_ms

    def resign(self, id: str, seat: int) -> bool:
        """Whether the match was live."""
        return bool(self._run("match_end", id, seat, "resigned"))

    def abort(self, id: str, reason: str = "operator") -> bool:
        """Whether the match was live."""
        return bool(self._run("match_end", id, "", reason))

    def live_terms(self, ids: list[str]) -> list[Terms]:
        """Unlike `find`, this ends no match whose time is up."""
        pipeline = self._redis.pipeline(transaction=False)
        for id in ids:
            pipeline.hget(key("match", id), "terms")
        return [Terms.from_json(orjson.loads(terms)) for terms in pipeline.execute() if terms]

    def count_of(self, player_id: str) -> int:
        """Counts the player's matches that are not settled."""
        return int(self._redis.zcard(key("player", player_id, "matches")))

    def terms_of(self, player_id: str) -> list[Terms]:
        """Of the player's matches that are not settled."""
        ids = self._redis.zrange(key("player", player_id, "matches"), 0, -1)
        return self.live_terms([id.decode() for id in ids])

    def unrate(self, terms: Terms, reason: str) -> bool:
        """Let a rated match go on unrated. Returns whether it was live."""
        seats = [replace(seat, unrated_reason=reason) for seat in terms.seats]
        unrated = replace(terms, rated=False, seats=seats)
        return bool(self._run("match_unrate", terms.id, orjson.dumps(unrated)))

    def release(self, id: str, archived_bytes: int = 0) -> None:
        """Delete a match that is safe in SQL."""
        self._run("match_release", id, archived_bytes)

    def withdraw(self, id: str) -> None:
        """Delete a tournament's match with no trace, so that its tournament deals it again."""
        self._run("match_release", id, 0, "again")

    def newest(self, search: Search, before_us: int, count: int) -> Found:
        """Up to `count` from each index that the search needs."""
        if search.tournament:
            indexes = [key("tournament", search.tournament, "matches")]
        elif search.player_id:
            indexes = [key("player", search.player_id, "matches")]
        else:
            indexes = [key("listed", game) for game in search.games]
        parts = [self._newest_in(index, search, before_us, count) for index in indexes]
        summaries = [summary for part in parts for summary in part.summaries]
        return Found(summaries, max(part.stopped_at_us for part in parts))

    def live_ids(self) -> Iterator[list[str]]:
        """In batches."""
        cursor = None
        while cursor != 0:
            cursor, members = self._redis.zscan(key("match-deadlines"), cursor or 0, count=500)
            yield [id.decode() for id, _deadline in members]

    def unsettled(self, waited_ms: int, count: int) -> list[str]:
        """Returns those that ended so long ago in service time, the oldest first."""
        return [id.decode() for id in self._run("match_unsettled", waited_ms, count)]

    def postpone_settling(self, id: str, by_ms: int) -> None:
        self._run("match_postpone", id, by_ms)

    def _newest_in(self, index: str, search: Search, before_us: int, count: int) -> Found:
        found: list[Summary] = []
        for _ in range(0, _MOST_PASSED_OVER, count):
            replies, before_us = self._run("match_list", index, before_us, count)
            found += filter(search.finds, map(read_summary, replies))
            if before_us is None or len(found) >= count:
                return Found(found)
        return Found(found, before_us)


def _parsed(items: list[bytes]) -> list[Json]:
    return [orjson.loads(item) for item in items]
