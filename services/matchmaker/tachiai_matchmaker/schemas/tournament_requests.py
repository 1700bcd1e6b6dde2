"""Requests about tournaments."""

import re
from datetime import datetime
from functools import cache
from typing import Any, Final, get_args
from zoneinfo import available_timezones

from marshmallow import ValidationError, fields, validate

from tachiai_matchmaker.model import tournament as model
from tachiai_matchmaker.model.times import DAY, now_ms
from tachiai_matchmaker.schemas.requests import AnyClock, RankedGame, VersionQuery
from tachiai_matchmaker.tournaments.report import LANGUAGES
from tachiai_shared.games.reading import shown
from tachiai_shared.http.fields import Boolean, Choice, Integer, Items, Ruleset, Text
from tachiai_shared.http.schemas import Body, PageQuery, Query, about

#: Control characters, and those that reorder the text around them.
_UNPRINTABLE: Final = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class _Title(Text):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        title = super()._deserialize(value, *args, **kwargs).strip()
        if not title or _UNPRINTABLE.search(title):
            raise ValidationError("Must be one line of text, and not blank.")
        return title


class _Moment(Text):
    """Gives a `datetime`, with the offset that was written."""

    def __init__(self, **options: Any) -> None:
        super().__init__(40, **options)
        self.validators.clear()
        self.metadata = {**self.metadata, "format": "date-time"}

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        try:
            moment = datetime.fromisoformat(super()._deserialize(value, *args, **kwargs).upper())
        except ValueError:
            moment = None
        if moment is None or moment.tzinfo is None:
            raise ValidationError("Must be a time with its zone, such as 2027-03-05T20:00:00Z.")
        if abs(moment.timestamp() * 1000 - now_ms()) > 366 * DAY:
            raise ValidationError("Must be within a year of now.")
        return moment


class _TimeZone(Text):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        if (name := super()._deserialize(value, *args, **kwargs)) not in _time_zones():
            raise ValidationError(f"Must be an IANA name such as Europe/Rome, not {shown(name)}.")
        return name


@cache
def _time_zones() -> set[str]:
    # Some systems list their own zone under this name, which another server would read otherwise.
    return available_timezones() - {"localtime"}


def _break(**options: Any) -> Any:
    say = about("How long people rest between matches, and between rounds.")
    return Integer(0, model.LONGEST_BREAK, metadata=say, **options)


class NewTournament(Body):
    name = _Title(80, required=True, metadata=about("What players see.", "Friday club"))
    game = RankedGame()
    system = Choice(
        model.SYSTEMS,
        required=True,
        metadata=about("In a `gauntlet` the first entrant meets each of the others."),
    )
    rounds = Integer(
        1,
        model.MOST_SWISS_GAMES_EACH,
        load_default=None,
        metadata=about("Of a Swiss. By default the number of entrants decides."),
    )
    games = Integer(1, model.MOST_GAMES, load_default=1, metadata=about("In each pairing."))
    ruleset = Ruleset(load_default=None)
    clock = AnyClock()
    entrants = Items(
        Text(100),
        model.MOST_SWISS_ENTRANTS,
        load_default=list,
        metadata=about("Names. House bots and you are in at once; the others must join."),
    )
    open = Boolean(load_default=True, metadata=about("Whether anyone who has the id may join."))
    break_seconds = _break(load_default=model.USUAL_BREAK)
    starts_at = _Moment(
        load_default=None, metadata=about("Without it, you start it. A past time means now.")
    )
    repeat = Choice(model.PERIODS_MS, load_default=None)
    time_zone = _TimeZone(
        64,
        load_default=None,
        metadata=about(
            "Of its report's times, and a repeat's hour; by default UTC.", "Europe/Rome"
        ),
    )


class TournamentChanges(Body):
    name = _Title(80, metadata=about("What players see.", "Friday club"))
    starts_at = _Moment(
        allow_none=True, metadata=about("Until it starts. With null, you start it.")
    )
    rounds = Integer(
        1,
        model.MOST_SWISS_GAMES_EACH,
        allow_none=True,
        metadata=about("Of a Swiss: at least those that have begun."),
    )
    open = Boolean(metadata=about("Whether anyone who has the id may join."))
    break_seconds = _break()
    paused = Boolean(metadata=about("While it is paused, no new match starts."))


class Invitation(Body):
    name = Text(100, required=True, metadata=about("A player's or a house bot's.", "steady"))


class Leaving(Body):
    rounds = Integer(1, 1, metadata=about("Only sit out the next round of a Swiss."))
    reason = Choice(get_args(model.DeclineReason), metadata=about("Why a bot declines."))


class Joining(Body):
    concurrency = Integer(
        1,
        model.MOST_AT_ONCE,
        metadata=about("How many of its matches you play at once: 1 by default, or for a bot 8."),
    )


class TournamentsQuery(PageQuery):
    status = Choice(model.STATUSES)
    player = Text(100, metadata=about("The name of its organiser, or of an entrant."))
    series = Text(100, metadata=about("Only the runs that have this `series`."))


class TournamentQuery(VersionQuery):
    round = fields.Integer(
        validate=validate.Range(1, model.MOST_SWISS_GAMES_EACH),
        metadata=about("Whose `pairings` to give; by default the latest."),
    )
    player = Text(100, metadata=about("The name of the entrant whose `card` to give."))


class TournamentReportQuery(Query):
    lang = Choice(LANGUAGES, load_default="en")
    time_zone = _TimeZone(64, metadata=about("Of its times; by default the tournament's."))


class QrQuery(Query):
    origin = fields.String(
        validate=validate.Regexp(
            r"https?://[A-Za-z0-9_.:\[\]-]{1,200}\Z", error="Must look like https://example.org."
        ),
        metadata=about("The server's address as players reach it; by default this request's."),
    )
