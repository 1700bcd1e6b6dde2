"""The routes that list the games, and give and check their rulesets."""

from flask import Response

import tachiai_shared.sheets.xlsx_writer  # noqa: F401  At start, or it would stall a request.
from tachiai_rules import schemas
from tachiai_rules.paths import GAME_PART, game_named
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.games.registry import GAMES
from tachiai_shared.http.problems import Problem, invalid_request
from tachiai_shared.http.routes import Call, Reply, Routes
from tachiai_shared.http.schemas import PageQuery, page_of, paged
from tachiai_shared.sheets import MEDIA_TYPES, SheetErrors, read_sheet, write_sheet

routes = Routes[None, None]("Games and rulesets")


@routes.add("GET /v1/games", query=PageQuery, answers={200: page_of(schemas.GameSchema)})
def list_games(call: Call[None, None]) -> Json:
    """List the games."""
    games = [
        {"id": game.id, "name": game.name, "rulesets": game.rulesets, "variants": game.variants}
        for game in GAMES.values()
    ]
    return paged(games, call.query)


@routes.add(
    "GET /v1/games/{game}/rulesets/{name}",
    query=schemas.RulesetQuery,
    answers={200: schemas.FullRuleset},
    parts=GAME_PART | {"name": {"type": "string", "examples": ["standard"]}},
    media=tuple(media.partition(";")[0] for media in MEDIA_TYPES.values()),
    computes=True,
)
def get_ruleset(call: Call[None, None], game: str, name: str) -> Reply:
    """Get a built-in ruleset, with any variants: `standard+overtime`.

    Each card has its `text`, which is ignored when the ruleset is sent back.
    """
    rules = game_named(game)
    try:
        ruleset = rules.ruleset(name)
    except InvalidInput as error:
        raise Problem("not_found", f"There is no such ruleset. {error.message}") from None
    format = call.query["format"]
    if format == "json":
        return ruleset
    sheet = write_sheet(rules, ruleset, format, call.query["lang"])
    response = Response(sheet, content_type=MEDIA_TYPES[format])
    response.headers.set(
        "Content-Disposition", "attachment", filename=f"{ruleset['name']}.{format}"
    )
    return response


@routes.add(
    "POST /v1/games/{game}/rulesets/check",
    body=schemas.CustomRuleset,
    query=schemas.LanguageQuery,
    answers={200: schemas.CheckedRuleset},
    upload=True,
    parts=GAME_PART,
    computes=True,
)
def check_ruleset(call: Call[None, None], game: str) -> Json:
    """Check a custom ruleset or a sheet of cards, and give the ruleset in full.

    A sheet's errors are named `rows.ROW.COLUMN`, by the row number that a spreadsheet shows.
    """
    rules = game_named(game)
    try:
        if call.upload is None:
            return {"ruleset": rules.ruleset(call.body)}
        filename, data = call.upload
        return {"ruleset": read_sheet(rules, data, filename, call.query["lang"])}
    except SheetErrors as sheet:
        raise invalid_request({error.field: [error.message] for error in sheet.errors}) from None
    except InvalidInput as error:
        # Here the ruleset is the body itself, not a field of it.
        raise InvalidInput(error.field.removeprefix("ruleset").lstrip("."), error.message) from None
