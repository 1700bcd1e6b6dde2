"""The shapes of simulations and their reports."""

from typing import Any, Final

from marshmallow import ValidationError, fields, validate, validates_schema

from tachiai_bots.lab import page, plans
from tachiai_bots.lab.rulesets import MAX_RULESETS
from tachiai_bots.runs.lifecycle import STATUSES
from tachiai_shared.games import Json
from tachiai_shared.games.chance import MAX_SEED_LENGTH
from tachiai_shared.games.registry import GAMES
from tachiai_shared.house import HOUSE_BOTS
from tachiai_shared.http.fields import Boolean, Choice, Integer, Items, Ruleset, Text
from tachiai_shared.http.schemas import Answer, Body, PageQuery, Query, about

KINDS: Final = ("duel", "playtest", "nightly")


class NewSimulation(Body):
    kind = Choice(("duel", "playtest"), required=True)
    game = Choice(GAMES, required=True)
    bots = Items(
        Choice(HOUSE_BOTS),
        plans.MAX_PLAYTEST_BOTS,
        1,
        metadata=about("A duel's two house bots, or those that play themselves in a playtest."),
    )
    ruleset = Ruleset(metadata=about("A duel's ruleset: a name, or a custom one."))
    rulesets = Items(
        Ruleset(),
        MAX_RULESETS,
        1,
        metadata=about("A playtest's rulesets. Each is compared with the first."),
    )
    proposals = Boolean(metadata=about("Also playtest every variant of the first ruleset."))
    games = Integer(
        1,
        metadata=about("In a duel, rounded up to pairs; in a playtest, for each bot and ruleset."),
    )
    seed = Text(MAX_SEED_LENGTH, metadata=about("The same seed gives the same report."))

    @validates_schema
    def _fit_the_kind(self, body: Json, **_options: Any) -> None:
        if body["kind"] == "duel":
            needed, others = "bots", {"rulesets", "proposals"}
        else:
            needed, others = "rulesets", {"ruleset"}
        if stray := sorted(others & body.keys()):
            hint = "A duel takes `ruleset`; a playtest takes `rulesets` and `proposals`."
            raise ValidationError(hint, stray[0])
        if needed not in body:
            raise ValidationError(f"A {body['kind']} needs this field.", needed)


class SimulationsQuery(PageQuery):
    kind = Choice(KINDS)
    status = Choice(STATUSES)
    mine = fields.Boolean(
        load_default=False,
        metadata=about("List the caller's own, those with a custom ruleset among them."),
    )


class ReportQuery(Query):
    lang = Choice(page.LANGUAGES, load_default="en")


def _two(field: type[fields.Field[Any]], description: str, **options: Any) -> fields.List[Any]:
    return fields.List(field(allow_none=True), metadata=about(description), **options)


class MetricEstimate(Answer):
    value = fields.Float(required=True, allow_none=True)
    interval = _two(fields.Float, "Its 95% interval.", required=True, allow_none=True)
    change = fields.Float(allow_none=True, metadata=about("Against the first ruleset."))
    change_interval = _two(fields.Float, "The change's 95% interval.", allow_none=True)


class PlaytestResult(Answer):
    ruleset = fields.String(required=True)
    bot = fields.String(required=True)
    games = fields.Integer(required=True)
    metrics = fields.Dict(values=fields.Nested(MetricEstimate), required=True)


class Regression(Answer):
    game = fields.String(required=True)
    bot = fields.String(required=True, metadata=about("The bot that has become weaker."))
    opponent = fields.String(required=True)
    score = fields.Float(required=True, metadata=about("The bot's, tonight."))
    baseline = fields.Float(required=True, metadata=about("The bot's, on earlier nights."))
    games = fields.Integer(required=True)
    p_value = fields.Float(required=True)


class Report(Answer):
    """Which fields it has depends on its kind. A duel's are from the first bot's side."""

    format = fields.Integer(required=True)
    kind = fields.String(required=True, validate=validate.OneOf(KINDS))
    seed = fields.String(required=True)
    games = fields.Integer()
    wins = fields.Integer()
    losses = fields.Integer()
    draws = fields.Integer()
    forfeits = _two(fields.Integer, "By bot.")
    score = fields.Float(metadata=about("From 0 to 1."))
    elo = fields.Float(allow_none=True, metadata=about("Null if infinite."))
    elo_interval = _two(fields.Float, "Its 95% interval.")
    pentanomial = fields.List(fields.Integer(), metadata=about("Pairs by score, from 0 to 2."))
    seconds_per_decision = _two(fields.Float, "By bot.")
    sprt = fields.Dict(allow_none=True)
    results = fields.List(fields.Nested(PlaytestResult), metadata=about("Of a playtest."))
    duels = fields.List(fields.Dict(), metadata=about("A nightly run's duel reports."))
    playtests = fields.List(fields.Dict(), metadata=about("A nightly run's playtest reports."))
    regressions = fields.List(fields.Nested(Regression), metadata=about("Of a nightly run."))
    history = fields.List(fields.Dict(), metadata=about("Earlier nights' scores, oldest first."))


class SimulationProgress(Answer):
    done = fields.Integer(required=True, metadata=about("Games played."))
    total = fields.Integer(required=True)


class SimulationSummary(Answer):
    id = fields.String(required=True)
    kind = fields.String(required=True, validate=validate.OneOf(KINDS))
    status = fields.String(required=True, validate=validate.OneOf(STATUSES))
    game = fields.String(required=True, allow_none=True, metadata=about("Null if nightly."))
    bots = fields.List(fields.String(), required=True)
    ruleset_names = fields.List(fields.String(), required=True)
    seed = fields.String(required=True)
    date = fields.Date(required=True, allow_none=True, metadata=about("Of a nightly run."))
    progress = fields.Nested(SimulationProgress, required=True)
    created_at = fields.DateTime(required=True)
    finished_at = fields.DateTime(required=True, allow_none=True)
    error = fields.String(required=True, allow_none=True, metadata=about("Why it failed."))


class Simulation(SimulationSummary):
    rulesets = fields.List(
        Ruleset(),
        required=True,
        metadata=about("As a match takes them: a name, or a custom ruleset whole."),
    )
    report = fields.Nested(Report, required=True, allow_none=True)
