"""The shapes of simulations and their reports."""

from typing import Any

from marshmallow import ValidationError, fields, validate, validates_schema

from tachiai_bots.runs.kinds import COMMON_FIELDS, REQUESTABLE, SIMULATION_KINDS
from tachiai_bots.runs.lifecycle import STATUSES
from tachiai_lab import report as page
from tachiai_lab.balance.edits import MAX_LOCK_LENGTH, MAX_LOCKS
from tachiai_lab.balance.plan import MAX_CHANGES
from tachiai_lab.playtest.goals import MAX_GOAL_LENGTH, MAX_GOALS
from tachiai_lab.playtest.plan import MAX_PLAYTEST_BOTS
from tachiai_lab.runner.rulesets import MAX_RULESETS, MAX_WARNINGS
from tachiai_shared.games import Json
from tachiai_shared.games.chance import MAX_SEED_LENGTH
from tachiai_shared.games.registry import GAMES
from tachiai_shared.house import HOUSE_BOTS
from tachiai_shared.http.fields import Boolean, Choice, Integer, Items, Object, Ruleset, Text
from tachiai_shared.http.schemas import Answer, Body, PageQuery, Query, about


def goals_field(description: str, **options: Any) -> Items:
    examples = "such as `drawn_bout_rate<10%` or `skill_gap>=now`."
    metadata = about(f"{description}, {examples}")
    return Items(Text(MAX_GOAL_LENGTH), MAX_GOALS, 1, metadata=metadata, **options)


def parent_field(description: str) -> Text:
    return Text(
        256, metadata=about(f"{description}: an upload's id, or a built-in ruleset's name.")
    )


class NewSimulation(Body):
    kind = Choice(REQUESTABLE, required=True)
    game = Choice(GAMES, required=True)
    bots = Items(
        Choice(HOUSE_BOTS),
        MAX_PLAYTEST_BOTS,
        1,
        metadata=about(
            "A duel's two house bots; those that play themselves in a playtest; "
            "or the one that searches for a balance, and the one that checks it."
        ),
    )
    ruleset = Ruleset(metadata=about("A duel's, or the one to balance: a name, or a custom one."))
    rulesets = Items(
        Ruleset(),
        MAX_RULESETS,
        1,
        metadata=about("A playtest's rulesets. Each is compared with the first."),
    )
    under_test = Integer(
        0,
        metadata=about(
            "The place, from 0, of the ruleset that a playtest is about. By default the last "
            "custom one, leaving variants aside unless there are only two rulesets."
        ),
    )
    proposals = Boolean(metadata=about("Also playtest every variant of the first ruleset."))
    games = Integer(
        1,
        metadata=about(
            "In a duel, rounded up to pairs; in a playtest, for each bot and ruleset; "
            "in a balance search, the budget."
        ),
    )
    seed = Text(MAX_SEED_LENGTH, metadata=about("The same seed gives the same report."))
    warnings = Items(
        Items(Object("One warning's text, under `en` and `it`."), MAX_WARNINGS),
        MAX_RULESETS,
        metadata=about("For each ruleset, its sheet's warnings, with which the report opens."),
    )
    shared = Boolean(
        metadata=about(
            "Whether anyone who has its id may read it. By default true, unless it has "
            "`real_matches` or the rules of one of your uploads."
        )
    )
    real_matches = Boolean(metadata=about("Also measure your real matches of each ruleset."))
    parent = parent_field("The version that a balance search begins from")
    goals = goals_field("In place of your stated goals, others")
    locks = Items(
        Text(MAX_LOCK_LENGTH),
        MAX_LOCKS,
        metadata=about("Cards, options, variants or groups of them that a search must leave."),
    )
    max_changes = Integer(1, MAX_CHANGES, metadata=about("The most that a search tries together."))

    @validates_schema
    def _fit_the_kind(self, body: Json, **_options: Any) -> None:
        kind = REQUESTABLE[body["kind"]]
        known = (*COMMON_FIELDS, *kind.needs, *kind.takes)
        if stray := sorted(body.keys() - {*known}):
            taken = ", ".join(f"`{name}`" for name in known)
            raise ValidationError(f"A {body['kind']} takes only {taken}.", stray[0])
        if missing := [name for name in kind.needs if name not in body]:
            raise ValidationError(f"A {body['kind']} needs this field.", missing[0])


class Sharing(Body):
    shared = Boolean(required=True, metadata=about("Whether anyone who has its id may read it."))


class SimulationsQuery(PageQuery):
    kind = Choice(SIMULATION_KINDS)
    status = Choice(STATUSES)
    mine = fields.Boolean(
        load_default=False,
        metadata=about("List the caller's own, private ones among them."),
    )


class CancelQuery(Query):
    forget = fields.Boolean(
        load_default=False, metadata=about("Also delete it for good, with its report.")
    )


class AnswersQuery(Query):
    lang = Choice(page.LANGUAGES, load_default="en")


class ReportQuery(AnswersQuery):
    download = fields.Boolean(
        load_default=False, metadata=about("As a file to keep, without its links to this server.")
    )


def _two(field: type[fields.Field[Any]], description: str, **options: Any) -> fields.List[Any]:
    return fields.List(field(allow_none=True), metadata=about(description), **options)


class MetricEstimate(Answer):
    value = fields.Float(required=True, allow_none=True)
    interval = _two(fields.Float, "Its 95% interval.", required=True, allow_none=True)
    change = fields.Float(allow_none=True, metadata=about("Against the first ruleset."))
    change_interval = _two(fields.Float, "The change's 95% interval.", allow_none=True)
    direction = fields.String(metadata=about("Of the change: `above`, `below` or `unclear`."))


def _texts(description: str) -> fields.List[Any]:
    return fields.List(fields.String(), required=True, metadata=about(description))


def _more_games() -> fields.Integer:
    description = "The `games` with which to ask again, with the same seed, bots and goals."
    return fields.Integer(required=True, allow_none=True, metadata=about(description))


class PlaytestResult(Answer):
    """A bot's games under one ruleset, or one group of that ruleset's real matches."""

    ruleset = fields.String(required=True)
    bot = fields.String(required=True, allow_none=True, metadata=about("Null for real matches."))
    games = fields.Integer(required=True, metadata=about("Those played to the end."))
    metrics = fields.Dict(values=fields.Nested(MetricEstimate), required=True)
    cards = fields.List(fields.Dict(), metadata=about("The table of cards."))
    players = fields.String(metadata=about("Of real matches: `people`, `against_bots` or `bots`."))
    matches = fields.Integer(metadata=about("Real matches, with those that were given up."))
    thinking = fields.List(fields.Dict(), metadata=about("People's seconds by `moment`."))
    answers = fields.List(fields.Integer(), metadata=about("How many gave each `fun`, from 1."))
    comments = fields.List(
        fields.Dict(), metadata=about("Each has `fun` and `comment`. Empty for all but the owner.")
    )
    unlike_bots = fields.Dict(
        allow_none=True, metadata=about("The metrics clearly `above` and `below` those of `bot`.")
    )


class PlaytestVerdict(Answer):
    ruleset = fields.String(required=True, metadata=about("It is judged against the first."))
    verdict = fields.String(
        required=True, validate=validate.OneOf(["better", "worse", "mixed", "unclear"])
    )
    better = _texts("The goals' metrics in which it clearly gains.")
    worse = _texts("Those in which it clearly loses.")
    open = _texts("Those in which a loss is not ruled out.")
    more_games = _more_games()


class PlainFinding(Answer):
    tone = fields.String(required=True)
    label = fields.String(required=True)
    text = fields.String(required=True)


class PlainAnswer(Answer):
    topic = fields.String(required=True, metadata=about("`verdict`, `rival` or `real`."))
    ruleset = fields.String(required=True)
    tone = fields.String(required=True, metadata=about("`good`, `bad`, `split` or `plain`."))
    question = fields.String(required=True)
    headline = fields.String(required=True)
    sentences = _texts("What follows the headline.")
    listed = _texts("Players' comments, for the run's owner.")
    findings = fields.List(fields.Nested(PlainFinding), required=True)
    more_games = _more_games()


class PlainAnswers(Answer):
    items = fields.List(fields.Nested(PlainAnswer), required=True)


class BalanceCandidate(Answer):
    changes = fields.List(fields.String(), required=True, metadata=about("Each in words."))
    ruleset = fields.Dict(required=True, metadata=about("Whole."))
    metrics = fields.Dict(values=fields.Nested(MetricEstimate), required=True)
    meets_goals = fields.Boolean(required=True)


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
    kind = fields.String(required=True, validate=validate.OneOf([*SIMULATION_KINDS]))
    seed = fields.String(required=True)
    games = fields.Integer()
    wins = fields.Integer()
    losses = fields.Integer()
    draws = fields.Integer()
    forfeits = _two(fields.Integer, "By bot.")
    faults = _two(fields.Dict, "By bot, how many forfeits were of each kind.")
    void = fields.Boolean(
        metadata=about("The second bot forfeited over a tenth of the games: there is no verdict.")
    )
    score = fields.Float(metadata=about("From 0 to 1."))
    elo = fields.Float(allow_none=True, metadata=about("Null if infinite or void."))
    elo_interval = _two(fields.Float, "Its 95% interval.")
    pentanomial = fields.List(fields.Integer(), metadata=about("Pairs by score, from 0 to 2."))
    seconds_per_decision = _two(fields.Float, "By bot.")
    sprt = fields.Dict(allow_none=True)
    stopped = fields.Dict(
        metadata=about("Only if the run's budget cut it short; it has the `games_asked`.")
    )
    under_test = fields.String(metadata=about("The ruleset that a playtest's answers are about."))
    results = fields.List(fields.Nested(PlaytestResult), metadata=about("Of a playtest."))
    goals = fields.List(fields.Dict(), metadata=about("Of a playtest or a balance search."))
    verdicts = fields.List(fields.Nested(PlaytestVerdict), metadata=about("Of a playtest."))
    pace = fields.Float(allow_none=True, metadata=about("A person's seconds for a decision."))
    warnings = fields.List(fields.Dict(), metadata=about("Of the sheets, as they were sent."))
    changes = fields.List(fields.Dict(), metadata=about("How a playtest's rulesets differ."))
    candidates = fields.List(fields.Nested(BalanceCandidate), metadata=about("The best first."))
    meets_goals = fields.Boolean(metadata=about("Whether any of the candidates does."))
    duels = fields.List(fields.Dict(), metadata=about("A nightly run's duel reports."))
    playtests = fields.List(fields.Dict(), metadata=about("A nightly run's playtest reports."))
    regressions = fields.List(fields.Nested(Regression), metadata=about("Of a nightly run."))
    failures = fields.List(
        fields.Dict(), metadata=about("Only if games failed in a nightly run: `game` and `error`.")
    )
    history = fields.List(fields.Dict(), metadata=about("Earlier nights' scores, oldest first."))


class SimulationProgress(Answer):
    done = fields.Integer(required=True, metadata=about("Games played."))
    total = fields.Integer(required=True)


class SimulationSummary(Answer):
    id = fields.String(required=True)
    kind = fields.String(required=True, validate=validate.OneOf([*SIMULATION_KINDS]))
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
    shared = fields.Boolean(required=True, metadata=about("If false, only its owner can read it."))
    mine = fields.Boolean(required=True, metadata=about("Whether the caller started it."))


class Simulation(SimulationSummary):
    rulesets = fields.List(
        Ruleset(),
        required=True,
        metadata=about("As a match takes them: a name, or a custom ruleset whole."),
    )
    under_test = fields.String(
        required=True, allow_none=True, metadata=about("The ruleset that a playtest is about.")
    )
    parent = fields.String(
        required=True, allow_none=True, metadata=about("As its request had it, for its owner.")
    )
    report = fields.Nested(Report, required=True, allow_none=True)
