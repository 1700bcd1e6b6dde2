"""The rules API's requests and answers. What is inside a state or a view, its game reads."""

from typing import Any

from marshmallow import INCLUDE, Schema, fields, validate

from tachiai_shared.games.chance import MAX_SEED_LENGTH
from tachiai_shared.games.interface import MAX_ACTIONS
from tachiai_shared.games.reading import read_object
from tachiai_shared.games.registry import GAMES
from tachiai_shared.http.fields import Choice, Integer, Items, Object, Ruleset, Text
from tachiai_shared.http.schemas import Answer, Body, Event, Query, Result, about
from tachiai_shared.http.sheets import LanguageQuery, SheetWarning
from tachiai_shared.sheets import MEDIA_TYPES, PAPERS

_STATE = "All of a game, hidden cards included."
_VIEW = "What one seat may know."
_ACTION = "An action."


def _actions(**options: Any) -> Items:
    return Items(Object(_ACTION, "Action"), MAX_ACTIONS, **options)


def _seed() -> Text:
    described = about("All chance follows from it. A random one is drawn if it is absent.", "demo")
    return Text(MAX_SEED_LENGTH, load_default=None, metadata=described)


class NewGame(Body):
    seed = _seed()
    ruleset = Ruleset(load_default=None, metadata={"examples": ["standard"]})


class Apply(Body):
    state = Object(_STATE, "State", required=True)
    actions = _actions(required=True)


class ViewOf(Body):
    state = Object(_STATE, "State", required=True)
    seat = Integer(
        0,
        max(game.seats for game in GAMES.values()) - 1,
        required=True,
        allow_none=True,
        metadata=about("One of the game's seats; null is a spectator."),
    )


class Check(Body):
    view = Object(_VIEW, "View", required=True)
    actions = _actions(required=True)


class Sample(Body):
    view = Object(_VIEW, "View", required=True)
    seed = _seed()


class _ReadByTheGame(Schema):
    """Documents a body, and leaves all but its type to the game's own reader."""

    def load(self, data: Any, **_: Any) -> Any:
        return data if isinstance(data, dict) else read_object(data, "body", ())


class CustomRuleset(_ReadByTheGame):
    """A ruleset in full, or one that `extends` another and gives only what it replaces."""

    class Meta:
        unknown = INCLUDE

    extends = fields.String(metadata=about("A built-in ruleset.", "standard"))
    variants = fields.List(fields.String(), metadata=about("Applied last.", ["overtime"]))


class RecordToReplay(_ReadByTheGame):
    format = fields.Integer(required=True, metadata=about("The record format's version.", 1))
    game = fields.String(required=True)
    ruleset = Ruleset()
    seed = fields.String(required=True)
    commitment = fields.String(required=True, metadata=about("The seed's SHA-256, in hex."))
    id = fields.String(metadata=about("Its match's, in an export. Not checked."))
    moment = Object("The `match` and `index` from which it was taken up.", data_key="from")
    players = fields.List(Object("Not checked."))
    actions = _actions(required=True)
    result = fields.Nested(Result, required=True, allow_none=True)


class Export(Body):
    ruleset = Ruleset(required=True)


class Comparison(Body):
    before = Ruleset(required=True)
    after = Ruleset(required=True)


class RulesetQuery(LanguageQuery):
    format = Choice(
        ("json", *MEDIA_TYPES),
        load_default="json",
        metadata=about("`csv` and `xlsx` give a sheet; `pdf`, cards and rules to print."),
    )
    paper = Choice(PAPERS, load_default="a4", metadata=about("Of a PDF."))


class ReplayQuery(Query):
    until = fields.Integer(
        validate=validate.Range(min=0),
        metadata=about("Stop after this many actions."),
    )


class GameSchema(Answer):
    id = fields.String(required=True)
    name = fields.String(required=True)
    seats = fields.Integer(required=True)
    ranked = fields.Boolean(required=True, metadata=about("Whether it has queues and ratings."))
    rulesets = fields.List(fields.String(), required=True, metadata=about("The built-in ones."))
    variants = fields.List(
        fields.String(), required=True, metadata=about("Changes that any ruleset can take.")
    )


class FullRuleset(Answer):
    """Its other fields depend on the game."""

    game = fields.String(required=True)
    name = fields.String(required=True)


class CheckedRuleset(Answer):
    ruleset = fields.Nested(FullRuleset, required=True)
    warnings = fields.List(fields.Nested(SheetWarning), required=True)


class Differences(Answer):
    differences = fields.List(fields.String(), required=True, metadata=about("A sentence each."))


class Position(Answer):
    state = Object(_STATE, "State", required=True)
    to_move = fields.Integer(required=True, allow_none=True)
    legal_actions = fields.List(Object(_ACTION, "Action"), required=True)
    events = fields.List(fields.Nested(Event), required=True)
    result = fields.Nested(Result, required=True, allow_none=True)


class DealtPosition(Position):
    seed = fields.String(required=True)


class ReplayedPosition(Position):
    verified = fields.Boolean(
        required=True,
        metadata=about(
            "Of the whole record, whatever `until` is: the commitment holds, every action is "
            "legal, and the result is the record's."
        ),
    )
    fault = fields.String(required=True, allow_none=True, metadata=about("Why it is not verified."))


class SeatView(Answer):
    view = Object(_VIEW, "View", required=True)
    legal_actions = fields.List(Object(_ACTION, "Action"), required=True)


class CheckedActions(Answer):
    legal = fields.Boolean(required=True)
    complete = fields.Boolean(metadata=about("If legal: whether the decision is whole."))
    view = Object(
        "If legal: the view so far, or null once it is complete.", "View", allow_none=True
    )
    legal_actions = fields.List(
        Object(_ACTION, "Action"), metadata=about("If legal: what may come next.")
    )
    rule = fields.String(metadata=about("If not legal: the rule's code."))
    index = fields.Integer(metadata=about("If not legal: which action, from 0."))
    detail = fields.String(metadata=about("If not legal: what would have worked."))
