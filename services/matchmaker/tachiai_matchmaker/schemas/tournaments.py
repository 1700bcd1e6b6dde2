"""Tournaments' requests and answers."""

import re
from datetime import datetime
from functools import cache
from typing import Any, Final, get_args
from zoneinfo import available_timezones

from marshmallow import ValidationError, fields, validate

from tachiai_matchmaker.model import tournament as model
from tachiai_matchmaker.model.times import DAY, now_ms
from tachiai_matchmaker.schemas.answers import ClockTerms, PlayerCard, _always, _list_of, _status
from tachiai_matchmaker.schemas.requests import AnyClock, RankedGame, VersionQuery
from tachiai_matchmaker.tournaments.report import LANGUAGES
from tachiai_shared.games.reading import shown
from tachiai_shared.http.fields import Boolean, Choice, Integer, Items, Ruleset, Text
from tachiai_shared.http.schemas import Answer, Body, PageQuery, Query, about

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
    starts_at = _Moment(
        load_default=None, metadata=about("Without it, you start it. A past time means now.")
    )
    repeat = Choice(model.PERIODS_MS, load_default=None)
    time_zone = _TimeZone(
        64,
        load_default=None,
        metadata=about("Where a repeat keeps its hour; by default in UTC.", "Europe/Rome"),
    )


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


class TournamentReportQuery(Query):
    lang = Choice(LANGUAGES, load_default="en")


class QrQuery(Query):
    origin = fields.String(
        validate=validate.Regexp(
            r"https?://[A-Za-z0-9_.:\[\]-]{1,200}\Z", error="Must look like https://example.org."
        ),
        metadata=about("The server's address as players reach it; by default this request's."),
    )


def _one_of(choices: tuple[str, ...], say: str = "") -> Any:
    return _always(fields.String, null=True, say=say, validate=validate.OneOf(choices))


class _TournamentHead(Answer):
    id = _always(fields.String)
    name = _always(fields.String)
    game = _always(fields.String)
    system = _status(*model.SYSTEMS)
    status = _status(*model.STATUSES)
    version = _always(fields.Integer, say="Grows with each change.")
    organiser = _always(fields.Nested, PlayerCard)
    clock = _always(fields.Nested, ClockTerms)
    open = _always(fields.Boolean, say="Whether anyone who has the id may join.")
    games = _always(fields.Integer, say="In each pairing.")
    round = _always(fields.Integer, say="0 before the start. Only a Swiss has more than one.")
    rounds = _always(fields.Integer, null=True)
    entrant_count = _always(fields.Integer, say="Those who have joined, and not left.")
    created_at = _always(fields.DateTime)
    starts_at = _always(fields.DateTime, null=True, say="When it starts by itself.")
    started_at = _always(fields.DateTime, null=True)
    finished_at = _always(fields.DateTime, null=True)
    repeat = _one_of(tuple(model.PERIODS_MS))
    time_zone = _always(fields.String, null=True, say="Where a repeat keeps its hour.")
    series = _always(fields.String, say="The id of its first run.")
    previous = _always(fields.String, null=True, say="The id of the run before.")
    next = _always(fields.String, null=True, say="The id of the run after, once this has started.")
    stop_reason = _one_of(get_args(model.StopReason), "Why it was cancelled, or stopped repeating.")


class TournamentSummary(_TournamentHead):
    ruleset = _always(fields.String, say="Its name, or `custom`.")
    entry = _one_of(get_args(model.Entry), "The caller's.")


class _Elo(Answer):
    bot_version = _always(fields.String, null=True, say="The one that played its latest match.")
    elo = _always(fields.Float, null=True, say="Once a round robin or a gauntlet has finished.")
    elo_interval = _always(fields.List, fields.Float(), null=True, say="At 95%.")


class TournamentStanding(PlayerCard, _Elo):
    rank = _always(fields.Integer, say="Players who are level on everything share it.")
    entry = _status("joined", "absent", "left")
    points = _always(fields.Float)
    games = _always(fields.Integer, say="Played, so neither byes nor forfeits.")
    byes = _always(fields.Integer)
    forfeits = _always(fields.Integer, say="Games lost unplayed, by being absent or leaving.")
    timeouts = _always(fields.Integer, say="Games lost on time.")
    abandoned = _always(fields.Integer, say="Games lost by leaving, after seeing the hand.")
    unscored = _always(fields.Integer, say="Games that got no result.")
    unreliable = _always(
        fields.Boolean,
        say="Once play has ended: a bot whose `timeouts` and `abandoned` are over a tenth of its "
        "`games`. It has no Elo, and is never flagged.",
    )
    rated_games = _always(fields.Integer, say="The games that its `elo` counts.")
    tiebreaks = _always(fields.Dict, values=fields.Float(), say="In the order in which they apply.")
    break_until = _always(fields.DateTime, null=True, say="When a person's latest break ends.")


class TournamentPairing(Answer):
    round = _always(fields.Integer)
    players = _list_of(PlayerCard, "By seat in their first game. A bye has one.")
    points = _always(fields.List, fields.Float())
    status = _status("waiting", "live", "played", "forfeit", "bye", "void")
    unscored = _always(fields.Integer, say="Its games that got no result.")
    matches = _always(fields.List, fields.String(), say="Their ids, but none that was replayed.")
    live = _always(fields.List, fields.String(), say="Those of them that are being played.")


class LostMatch(Answer):
    id = _always(fields.String)
    opponent = _always(fields.Nested, PlayerCard)
    fault = _always(fields.String, null=True, say="Its kind, if a hosted bot lost by failing.")


class TournamentLosses(Answer):
    player = _always(fields.Nested, PlayerCard)
    count = _always(fields.Integer, say="The games that it played and lost.")
    faults = _always(fields.Integer, say="Those of them that it lost by a fault.")
    matches = _list_of(LostMatch, "Up to 10 of them, those with a fault first.")


class TournamentRegression(Answer):
    game = _always(fields.String)
    bot = _always(fields.String, null=True)
    opponent = _always(fields.String, null=True)
    score = _always(fields.Float, say="In this run, from 0 to 1.")
    baseline = _always(fields.Float, say="In the earlier runs.")
    games = _always(fields.Integer)
    p_value = _always(fields.Float)


class RunRating(_Elo):
    name = _always(fields.String, null=True)


class EarlierRun(Answer):
    id = _always(fields.String)
    started_at = _always(fields.DateTime)
    scoring = _always(fields.Integer, say="Compare only runs that have the same.")
    ratings = _list_of(RunRating)
    regressions = _list_of(TournamentRegression)


class TournamentDelay(Answer):
    reason = _status("break", "entrants")
    until = _always(fields.DateTime)


class TournamentProgress(Answer):
    done = _always(fields.Integer)
    total = _always(fields.Integer, say="The games that are paired so far.")
    unscored = _always(fields.Integer, say="Those of `done` that got no result.")


class Tournament(_TournamentHead):
    ruleset = Ruleset(required=True)
    max_entrants = _always(fields.Integer)
    delay = _always(fields.Nested, TournamentDelay, null=True, say="Why nothing is being played.")
    waits_for_room = _always(fields.Boolean, say="Whether its organiser's storage holds it back.")
    progress = _always(fields.Nested, TournamentProgress)
    scoring = _always(fields.Integer, say="The edition of the rules for its standings and Elo.")
    invited = _list_of(PlayerCard, "Those who have not answered.")
    standings = _list_of(TournamentStanding, "Best first.")
    pairings = _list_of(TournamentPairing, "Of one round.")
    losses = _list_of(TournamentLosses, "Of each player's bot that has lost. A Swiss has none.")
    regressions = _list_of(TournamentRegression, "Bots that are weaker than in earlier runs.")
    history = _list_of(EarlierRun, "Up to 30 earlier runs, oldest first.")


class TournamentNotice(TournamentSummary):
    regressions = _list_of(TournamentRegression)
