"""Answers about tournaments."""

from typing import Any, Final, get_args

from marshmallow import fields, validate

from tachiai_matchmaker.model import tournament as model
from tachiai_matchmaker.model.scores import Basis
from tachiai_matchmaker.schemas.answers import ClockTerms, PlayerCard, _always, _list_of, _status
from tachiai_shared.http.fields import Ruleset
from tachiai_shared.http.schemas import Answer

_PAIRING: Final = ("waiting", "live", "played", "forfeit", "bye", "void")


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
    paused = _always(fields.Boolean, say="While it is, no new match starts.")
    break_seconds = _always(fields.Integer, say="How long people rest between matches.")
    games = _always(fields.Integer, say="In each pairing.")
    round = _always(fields.Integer, say="0 before the start. Only a Swiss has more than one.")
    rounds = _always(fields.Integer, null=True)
    entrant_count = _always(fields.Integer, say="Those who have joined, and not left.")
    created_at = _always(fields.DateTime)
    starts_at = _always(fields.DateTime, null=True, say="When it starts by itself.")
    started_at = _always(fields.DateTime, null=True)
    finished_at = _always(fields.DateTime, null=True)
    repeat = _one_of(tuple(model.PERIODS_MS))
    time_zone = _always(fields.String, null=True, say="Of its report, and a repeat's hour.")
    series = _always(fields.String, say="The id of its first run.")
    previous = _always(fields.String, null=True, say="The id of the run before.")
    next = _always(fields.String, null=True, say="The id of the run after, once this has started.")
    stop_reason = _one_of(get_args(model.StopReason), "Why it ended early, or stopped repeating.")
    weaker = _always(fields.Boolean, say="Whether this run has any `regressions`.")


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
    removed = _always(fields.Boolean, say="Whether it has `left` because the organiser removed it.")
    sits_out = _always(fields.Boolean, say="Whether it will sit out the next round.")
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
    status = _status(*_PAIRING)
    unscored = _always(fields.Integer, say="Its games that got no result.")
    matches = _always(fields.List, fields.String(), say="Their ids, but none that was replayed.")
    live = _always(fields.List, fields.String(), say="Those of them that are being played.")


class TournamentCardRound(Answer):
    round = _always(fields.Integer)
    opponent = _always(fields.Nested, PlayerCard, null=True)
    status = _status(*_PAIRING, "unpaired")
    points = _always(fields.Float)
    matches = _always(fields.List, fields.String())
    basis = _one_of(
        get_args(Basis),
        "What the tie-breaks count: the `opponent`'s points; those with a draw for each round "
        "since it `dropped` out; or for an `unplayed` round the player's own, capped.",
    )
    tiebreaks = _always(
        fields.Dict,
        values=fields.Float(),
        say="This round's shares of the standing's. Empty if those were frozen under older rules.",
    )


class TournamentCard(Answer):
    player = _always(fields.Nested, PlayerCard)
    rounds = _list_of(TournamentCardRound, "Each Swiss round so far, or else each pairing.")


class DeclinedEntrant(PlayerCard):
    reason = _one_of(get_args(model.DeclineReason), "A bot's.")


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
    reason = _status("break", "entrants", "paused")
    until = _always(fields.DateTime, null=True, say="Null for a pause.")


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
    declined = _list_of(DeclinedEntrant, "Those who were invited, and will not play.")
    removed = _list_of(PlayerCard, "Those whom the organiser has removed.")
    tested = _always(fields.Nested, PlayerCard, null=True, say="A gauntlet's first entrant.")
    standings = _list_of(TournamentStanding, "Best first.")
    card = _always(fields.Nested, TournamentCard, null=True, say="Of the `player` in the query.")
    pairings = _list_of(TournamentPairing, "Of one round.")
    losses = _list_of(TournamentLosses, "Of each player's bot that has lost. A Swiss has none.")
    regressions = _list_of(TournamentRegression, "Bots that are weaker than in earlier runs.")
    history = _list_of(EarlierRun, "Up to 30 earlier runs, oldest first.")


class TournamentNotice(TournamentSummary):
    regressions = _list_of(TournamentRegression)


class OwnTournament(Answer):
    id = _always(fields.String)
    name = _always(fields.String)
    game = _always(fields.String)
    system = _status(*model.SYSTEMS)
    status = _status(*model.UNFINISHED)
    paused = _always(fields.Boolean)
    round = _always(fields.Integer)
    rounds = _always(fields.Integer, null=True)
    entrant_count = _always(fields.Integer)
    entry = _status("invited", "joined", "absent")
    rank = _always(fields.Integer, null=True, say="Once it has started with you in it.")
    points = _always(fields.Float)
    pairing = _one_of((*_PAIRING, "unpaired"), "How your games of this round stand.")
    sits_out = _always(fields.Boolean, say="Whether you will sit out the next round.")
    next_at = _always(fields.DateTime, null=True, say="Its start, or the end of the break.")
    match = _always(fields.String, null=True, say="Your oldest live match in it.")
    show_up_by = _always(
        fields.DateTime, null=True, say="Until you fetch `match`: the earliest that you forfeit it."
    )
