"""The `tournaments` of `/v1/me`, which a player reads again after every move."""

import time
from typing import Final

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model import results
from tachiai_matchmaker.model.match import Summary
from tachiai_matchmaker.model.results import Place, Places
from tachiai_matchmaker.model.times import now_ms
from tachiai_matchmaker.model.tournament import Tournament
from tachiai_matchmaker.stores.sql import tournament_lists, tournaments
from tachiai_matchmaker.stores.sql.tournament_lists import OwnEntry
from tachiai_matchmaker.tournaments import matches, renderings, views
from tachiai_shared.games import Json

#: With more games than this, ranks and points may be so many seconds old while play goes on.
_MANY_GAMES, _STALE_SECONDS = 256, 3
_FROM_SUMMARY: Final = (
    *("id", "name", "game", "system", "status", "paused", "round", "rounds", "entrant_count"),
)


def own_entries_json(context: Context, player_id: str, live: list[Summary]) -> list[Json]:
    """`live` are the player's live matches, the latest first."""
    with context.engine.connect() as connection:
        if not (found := tournament_lists.own_entries(connection, player_id)):
            return []
        sizes = tournament_lists.sizes(connection, [own.head.id for own in found])
    oldest = {match.terms.tournament: match for match in live}

    def shown(own: OwnEntry) -> Json:
        head, match = own.head, oldest.get(own.head.id)
        summary, place = views.summary_json(head, sizes.get(head.id, 0)), Place()
        # This reads the whole tournament, which a stranger's invitation must not cause.
        if head.status == "running" and own.entry != "invited":
            place = _places(context, head).get(player_id, Place(pairing="unpaired"))
        return {name: summary[name] for name in _FROM_SUMMARY} | {
            "entry": own.entry,
            "rank": place.rank,
            "points": views.plain(place.points),
            "pairing": place.pairing,
            "sits_out": own.sits_out and head.round != head.rounds,
            "next_at": views.time_json(_next_ms(own, place)),
            "match": match and match.terms.id,
            "show_up_by": views.time_json(matches.show_up_by(match, player_id) if match else None),
        }

    return list(map(shown, found))


def _next_ms(own: OwnEntry, place: Place) -> int | None:
    head = own.head
    if head.is_paused:
        return None
    if head.status == "open":
        return head.starts_ms
    if head.delay and head.delay.reason == "break":
        return head.delay.until_ms
    return own.rested_ms if place.pairing == "waiting" and own.rested_ms > now_ms() else None


def _places(context: Context, head: Tournament) -> dict[str, Place]:
    """They are worked out once for each version, however many players ask."""
    with renderings.one_at_a_time(f"{head.id} places"):
        kept = context.recent_places.get(head.id)
        if kept is None or not _will_do(kept, head):
            whole = tournaments.read(context.engine, head.id)
            by_id = results.places(whole)
            kept = Places(whole.version, time.monotonic(), len(whole.fixtures), by_id)
            context.recent_places.keep(head.id, kept, len(by_id) + 1)
    return kept.by_id


def _will_do(kept: Places, head: Tournament) -> bool:
    is_busy = kept.fixture_count > _MANY_GAMES and not (head.delay or head.is_paused)
    return kept.version >= head.version or (
        is_busy and time.monotonic() < kept.made + _STALE_SECONDS
    )
