"""A sheet's language, errors and warnings, which the rules API and the bots API share."""

from marshmallow import fields

from tachiai_shared.http.fields import Choice
from tachiai_shared.http.problems import Problem, invalid_request
from tachiai_shared.http.schemas import Answer, Query, about
from tachiai_shared.sheets import SheetErrors
from tachiai_shared.words import LANGUAGES


class LanguageQuery(Query):
    lang = Choice(
        LANGUAGES,
        load_default="en",
        metadata=about("Of cards' text, a sheet's words, errors and warnings."),
    )


class SheetWarning(Answer):
    """Something that is written but not played."""

    code = fields.String(
        required=True,
        metadata=about(
            "`unplayed_column`, `unplayed_row`, `unplayed_tab`, `unplayed_words`, "
            "`deal_over_limit`, `idle_clause` or `more_warnings`. An old upload may have others."
        ),
    )
    message = fields.String(required=True, metadata=about("It names the place too."))
    messages = fields.Dict(values=fields.String(), required=True, metadata=about("By language."))
    tab = fields.String(
        required=True, allow_none=True, metadata=about("Null within the only tab of cards.")
    )
    row = fields.Integer(required=True, allow_none=True, metadata=about("Of a column, its header."))
    column = fields.String(required=True, allow_none=True, metadata=about("Its letter.", "G"))
    rows = fields.List(fields.Integer(), metadata=about("Where an unplayed column is filled."))
    cards = fields.List(fields.String(), metadata=about("Those that it leaves with no effect."))
    card = fields.String(metadata=about("The card whose clause can never apply."))
    stops = fields.List(
        fields.String(), metadata=about("The cards whose words stop the ruleset from being played.")
    )


def refused_sheet(errors: SheetErrors, lang: str) -> Problem:
    return invalid_request({field: [text] for field, text in errors.messages[lang].items()})
