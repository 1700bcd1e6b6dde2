"""Matches, which Redis holds from their start until they are settled."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

import orjson

from tachiai_matchmaker.model.dealing import Deal
from tachiai_matchmaker.model.events import numbered
from tachiai_matchmaker.model.match import Match, Summary, Terms, Transcript
from tachiai_matchmaker.model.search import Found, Search
from tachiai_matchmaker.stores.redis import Quotas, service_time
from tachiai_matchmaker.stores.redis.match_format import (
    UNSEEN,
    deal_argument,
    digest,
    read_match,
    read_summary,
)
from tachiai_matchmaker.stores.redis.players import token_field
from tachiai_matchmaker.stores.redis.scripts import SUMMARY_FIELDS, Store, key
from tachiai_shared.games import Json, State
from tachiai_shared.games.registry import GAMES

_READ_FIELDS: Final = [name.encode() for name in (*SUMMARY_FIELDS, "ruleset", "state", "events")]
#: A filtered page looks at about this many matches.
_MOST_PASSED_OVER: Final = 1000


class Matches(Store):
    def start(self, deal: Deal, player_id: str, quotas: Quotas) -> bool:
        """Whether this call started it. Raises `Refused` if that player may not."""
        arguments = (deal_argument(deal), player_id, orjson.dumps(quotas))
        return self._request("match_start", *arguments)[0] == "created"

    def start_arranged(self, deal: Deal) -> Summary | None:
        """Start a tournament's match, whatever the quotas. None if it was started before."""
        reply = self._run("match_arrange", deal_argument(deal))
        return None if reply is None else read_summary(reply)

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
        match = read_match([[*now, stored[:-3]], stored[-3:]])
        seat, awaits_a_seat = match.summary.to_move, any(stored[UNSEEN])
        if seat is None or (match.summary.remaining_ms[seat] and not awaits_a_seat):
            return match, _parsed(listed[0] if listed else [])
        reply = self._run("match_read", id, *span, reader_id or "")
        return None if reply is None else (read_match(reply[0]), _parsed(reply[1]))

    def request_at(self, id: str, version: int) -> Json | None:
        """The log's entry that answered that version."""
        entry = self._redis.lindex(key("match", id, "log"), version - 1)
        return None if entry is None else dict(orjson.loads(entry))

    def transcript(self, id: str) -> Transcript | None:
        if (reply := self._run("match_export", id)) is None:
            return None
        return Transcript(read_match(reply[0]), _parsed(reply[1]), _parsed(reply[2]))

    def act(
        self,
        match: Match,
        token_hash: str | None,
        entry: Json,
        state: State,
        events: list[Json],
        result: Json | None,
    ) -> tuple[Match, int] | None:
        """Store a request. Returns the new match, and the milliseconds that the seat took.

        Returns None if the match must be read first: its version, its clock or the token has
        changed, or the seat has not shown up yet.
        """
        before, terms, version = match.summary, match.summary.terms, entry["version"]
        to_move = state.to_move if result is None else None
        stored_state = orjson.dumps(state.to_json())
        stored_events = numbered(events, match.event_count, version + 1, to_move)
        event_count = match.event_count + len(stored_events)
        earns_time = result is None and GAMES[terms.game].ends_decision(entry["actions"][-1])
        reply = self._run(
            "match_act" if result is None else "match_act_last",
            terms.id,
            version,
            version + 1,
            digest(match.state),
            digest(stored_state),
            token_field(token_hash) if token_hash else "",
            orjson.dumps(entry),
            stored_state,
            "" if to_move is None else to_move,
            terms.clock.increment_ms if earns_time else 0,
            event_count,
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
        return Match(summary, match.ruleset, stored_state, event_count), thought_ms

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

    def unrate(self, terms: Terms, reason: str) -> bool:
        """Let a rated match go on unrated. Returns whether it was live."""
        seats = [replace(seat, unrated_reason=reason) for seat in terms.seats]
        unrated = replace(terms, rated=False, seats=seats)
        return bool(self._run("match_unrate", terms.id, orjson.dumps(unrated)))

    def release(self, id: str) -> None:
        """Delete a match that is safe in SQL."""
        self._run("match_release", id)

    def withdraw(self, id: str) -> None:
        """Delete a tournament's match with no trace, so that its tournament deals it again."""
        self._run("match_release", id, "again")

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

    def unsettled(self, ended_by_ms: int, count: int) -> list[str]:
        """The oldest first."""
        ids = self._redis.zrangebyscore(key("unsettled"), "-inf", ended_by_ms, 0, count)
        return [id.decode() for id in ids]

    def postpone_settling(self, id: str, until_ms: int) -> None:
        self._redis.zadd(key("unsettled"), {id: until_ms}, xx=True)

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
