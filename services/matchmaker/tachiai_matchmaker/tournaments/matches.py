"""Brings the matches in line with the fixtures. Each function is safe to repeat."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from operator import attrgetter
from typing import Final

import orjson
from sqlalchemy import Connection

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model import delays, director
from tachiai_matchmaker.model.deals import deal
from tachiai_matchmaker.model.match import Clock, Player, Summary
from tachiai_matchmaker.model.times import Now, now_ms
from tachiai_matchmaker.model.tournament import Fixture, Tournament
from tachiai_matchmaker.play import house_bots
from tachiai_matchmaker.players import profiles, quotas
from tachiai_matchmaker.stores.redis import Refused, Room
from tachiai_matchmaker.stores.sql import archive, tournaments
from tachiai_shared.games.registry import installed
from tachiai_shared.storage.sql import writing

#: Seconds for coming to a match, or with a long clock this share of it.
_SHOW_WITHIN: Final = 30
_SHARE_OF_CLOCK: Final = 1 / 20
#: Both seats have moved by this version, so only the log's start is read.
_BOTH_HAVE_MOVED: Final = 100


def enter_results(
    context: Context, connection: Connection, tournament: Tournament, now: Now
) -> None:
    """Of the matches that are settled, and so can no longer change."""
    under_way = _under_way(tournament)
    for match in tournaments.settled_matches(connection, list(under_way)):
        ending = _ending(context, connection, tournament, match)
        director.enter_result(tournament, under_way[match.terms.id], ending, now)
        under_way[match.terms.id].fault = match.fault["kind"] if match.fault else None
        for seat in match.terms.seats:
            tournament.entrants[seat.player.id].bot_version = seat.bot_version


def start_missing(context: Context, tournament: Tournament) -> bool:
    """Start the new matches, and any that Redis has lost.

    Returns False if some must wait for room in the organiser's quota of stored bytes, or for the
    end of a pause. Raises `GameError` if they must wait for their game to be installed again.
    """
    under_way, waiting = _under_way(tournament), set[str]()
    # Redis first, since a match leaves it only for SQL.
    in_redis = {terms.id for terms in context.matches.live_terms(list(under_way))}
    if missing := [id for id in under_way if id not in in_redis]:
        with context.engine.connect() as connection:
            waiting = set(missing).difference(archive.stored_among(connection, missing))
        # The unwanted go first, since they are never refused.
        missing.sort(key=lambda id: _is_wanted(tournament, under_way[id]))
        with suppress(Refused):
            for id in filter(waiting.__contains__, missing):
                if _is_held(tournament, under_way[id]):
                    break
                _start(context, tournament, id, under_way[id])
                waiting.remove(id)
    starting = (id for id, fixture in under_way.items() if fixture.progress == "starting")
    if new := [id for id in starting if id not in waiting]:
        with writing(context.engine) as connection:
            tournaments.confirm_started(connection, tournament.id, new)
        context.news.announce(tournament.id)
    return not waiting


def require_room(context: Context, tournament: Tournament) -> None:
    """Refuses a tournament whose very first match would have to wait for room."""
    if room := _room(context, tournament):
        with quotas.enforced():
            context.matches.check_room(room)


def end_unwanted(context: Context, tournament: Tournament) -> None:
    """Abort a cancelled tournament's matches, and resign those of entrants who have left."""
    for id, fixture in _under_way(tournament).items():
        seated = [tournament.entrants[player_id].entry for player_id in fixture.players]
        if tournament.status == "cancelled":
            context.matches.abort(id, "tournament_cancelled")
        elif "left" in seated:
            context.matches.resign(id, seated.index("left"))


def show_up_by(match: Summary, player_id: str) -> int | None:
    """Returns the earliest wall time at which the player can forfeit by not fetching the match."""
    seat, clock = match.terms.seat_of(player_id), match.terms.clock
    if seat is None or seat not in match.unseen:
        return None
    on_clock = match.remaining_ms[seat]
    left = round(1000 * (_show_within(clock) - clock.initial)) + on_clock
    # A match that was dealt again waits for the player's whole clock.
    return now_ms() + (min(left, on_clock) if left >= 0 else on_clock)


def _show_within(clock: Clock) -> float:
    return max(_SHOW_WITHIN, clock.initial * _SHARE_OF_CLOCK)


def _is_held(tournament: Tournament, fixture: Fixture) -> bool:
    """Past its limit a pause holds nothing, since the run ends once no match is under way."""
    is_paused = tournament.is_paused and now_ms() < delays.pause_limit(tournament)
    return is_paused and _is_wanted(tournament, fixture)


def _under_way(tournament: Tournament) -> dict[str, Fixture]:
    return {it.match: it for it in tournament.fixtures if it.match and it.is_under_way}


def _is_wanted(tournament: Tournament, fixture: Fixture) -> bool:
    """Any other match is ended as soon as it has started."""
    entries = [tournament.entrants[player_id].entry for player_id in fixture.players]
    return tournament.status != "cancelled" and "left" not in entries


def _room(context: Context, tournament: Tournament, players: Sequence[Player] = ()) -> Room | None:
    conditions = tournament.conditions
    ruleset = orjson.dumps(conditions.ruleset)
    return quotas.room(context, tournament.organiser.id, conditions.address_hash, ruleset, players)


def _start(context: Context, tournament: Tournament, id: str, fixture: Fixture) -> None:
    game, ruleset, clock = attrgetter("game", "ruleset", "clock")(tournament.conditions)
    players = [tournament.entrants[player_id].player for player_id in fixture.players]
    if is_wanted := _is_wanted(tournament, fixture):
        installed(game)
    pinned = {id: tournament.entrants[id].program for id in fixture.players}
    seats = profiles.seats_for(context, players, game, pinned)
    dealt = deal(id, game, ruleset, clock, seats, tournament=tournament.id)
    organiser = tournament.organiser.id if all(it.bot for it in players) else None
    dealt = replace(
        dealt,
        terms=replace(dealt.terms, organiser=organiser),
        awaited=[seat for seat, player in enumerate(players) if not player.is_run_here],
        # After a restore or a loss of Redis's data, the players may be slow to come back.
        show_within=None if fixture.progress == "live" else _show_within(clock),
    )
    room = _room(context, tournament, players) if is_wanted else None
    if started := context.matches.start_arranged(dealt, room):
        house_bots.wake(context, started)


def _ending(
    context: Context, connection: Connection, tournament: Tournament, match: Summary
) -> director.Ending:
    if match.result is None:
        # The first was to move. The other may only have been waiting to hear of its turn.
        absent = [
            seat
            for place, seat in enumerate(match.absent)
            if place == 0 or not context.presence.is_online(match.terms.seats[seat].player)
        ]
        return director.Ending(None, match.abort_reason or "", absent)
    winners, reason = match.result["winners"], match.result["reason"]
    loser = None if match.left_by is None else match.terms.seats[match.left_by].player.id
    has_gone = loser and (reason == "timeout" or tournament.entrants[loser].entry == "left")
    present = {0, 1}
    if has_gone and match.version < _BOTH_HAVE_MOVED:
        # A page left open fetches the match, although nobody is there to play it.
        found = archive.find(connection, match.terms.id, "log", range(_BOTH_HAVE_MOVED))
        present = {*winners, *(request["seat"] for request in (found[1] if found else ()))}
    return director.Ending(winners, reason, {0, 1} - present, was_seen=not match.absent)
