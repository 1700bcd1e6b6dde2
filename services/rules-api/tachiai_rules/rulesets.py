"""The routes that list the games, and give, check and compare their rulesets."""

from typing import Final

from tachiai_rules import schemas
from tachiai_rules.paths import GAME_PART, game_named
from tachiai_shared import sheets
from tachiai_shared.games import Game, InvalidInput, Json
from tachiai_shared.games.registry import GAMES
from tachiai_shared.http.downloads import attachment
from tachiai_shared.http.problems import Problem
from tachiai_shared.http.routes import Call, Reply, Routes
from tachiai_shared.http.schemas import PageQuery, page_of, paged
from tachiai_shared.http.sheets import LanguageQuery, refused_sheet
from tachiai_shared.sheets import MEDIA_TYPES

MAX_PRINTED_CARDS: Final = 200
MAX_PRINTED_TEXT: Final = 60_000
_MEDIA: Final = tuple(media.partition(";")[0] for media in MEDIA_TYPES.values())

routes = Routes[None, None]("Games and rulesets")


@routes.add("GET /v1/games", query=PageQuery, answers={200: page_of(schemas.GameSchema)})
def list_games(call: Call[None, None]) -> Json:
    """List the games."""
    games = [
        {"id": game.id, "name": game.name, "rulesets": game.rulesets, "variants": game.variants}
        | {"seats": game.seats, "ranked": game.ranked}
        for game in GAMES.values()
    ]
    return paged(games, call.query)


@routes.add(
    "GET /v1/games/{game}/rulesets/{name}",
    query=schemas.RulesetQuery,
    answers={200: schemas.FullRuleset},
    parts=GAME_PART | {"name": {"type": "string", "examples": ["standard"]}},
    media=_MEDIA,
    computes=True,
    slow_formats=tuple(MEDIA_TYPES),
)
def get_ruleset(call: Call[None, None], game: str, name: str) -> Reply:
    """Get a built-in ruleset, with any variants and options: `standard+overtime+target=12`.

    Each card has its `text`, which is ignored when the ruleset is sent back.
    """
    rules = game_named(game)
    try:
        ruleset = rules.ruleset(name)
    except InvalidInput as error:
        raise Problem("not_found", f"There is no such ruleset. {error.message}") from None
    return _written(rules, ruleset, call.query)


@routes.add(
    "POST /v1/games/{game}/rulesets/export",
    body=schemas.Export,
    query=schemas.RulesetQuery,
    answers={200: schemas.FullRuleset},
    parts=GAME_PART,
    media=_MEDIA,
    computes=True,
    slow_formats=tuple(MEDIA_TYPES),
)
def export_ruleset(call: Call[None, None], game: str) -> Reply:
    """Get any ruleset as a sheet, or as cards and rules to print."""
    rules = game_named(game)
    return _written(rules, sheets.check_ruleset(rules, call.body["ruleset"]).ruleset, call.query)


def _written(game: Game, ruleset: Json, query: Json) -> Reply:
    format, lang = query["format"], query["lang"]
    if format == "json":
        return sheets.described(game, ruleset, lang)
    if format == "pdf":
        _require_quick_to_print(sheets.printing_of(game).card_texts(ruleset))
    file = sheets.export(game, ruleset, format, lang, query["paper"])
    return attachment(file, MEDIA_TYPES[format], f"{ruleset['name']}.{format}")


def _require_quick_to_print(texts: list[str]) -> None:
    if len(texts) > MAX_PRINTED_CARDS or sum(map(len, texts)) > MAX_PRINTED_TEXT:
        detail = (
            f"The server prints at most {MAX_PRINTED_CARDS} different cards, with "
            f"{MAX_PRINTED_TEXT:,} characters of text. `tachiai ruleset FILE --out FILE.pdf` "
            "has no such limit."
        )
        raise Problem("invalid_request", detail, errors={"ruleset": [detail]}, limit="printing")


@routes.add(
    "POST /v1/games/{game}/rulesets/check",
    body=schemas.CustomRuleset,
    query=LanguageQuery,
    answers={200: schemas.CheckedRuleset},
    upload=True,
    parts=GAME_PART,
    computes=True,
)
def check_ruleset(call: Call[None, None], game: str) -> Json:
    """Check a custom ruleset or a sheet of cards, and give the ruleset in full.

    A sheet's errors are named `rows.ROW.COLUMN`, by the row number that a spreadsheet shows.
    Whatever it holds that is not played gets a warning. Words that may be a card's effect become
    its `unplayed`, and no route plays or prints a ruleset that has any.
    """
    rules, lang = game_named(game), call.query["lang"]
    try:
        if call.upload is None:
            return sheets.check_ruleset(rules, call.body).in_language(lang)
        filename, data = call.upload
        return sheets.sheets_of(rules).read(data, filename).in_language(lang)
    except sheets.SheetErrors as errors:
        raise refused_sheet(errors, lang) from None
    except InvalidInput as error:
        # Here the ruleset is the body itself, not a field of it.
        raise InvalidInput(error.field.removeprefix("ruleset").lstrip("."), error.message) from None


@routes.add(
    "POST /v1/games/{game}/rulesets/compare",
    body=schemas.Comparison,
    query=LanguageQuery,
    answers={200: schemas.Differences},
    parts=GAME_PART,
    computes=True,
)
def compare_rulesets(call: Call[None, None], game: str) -> Json:
    """Say in words what differs between two rulesets."""
    rules = game_named(game)
    before, after = (_whole(rules, call.body, key) for key in ("before", "after"))
    return {"differences": sheets.differences(rules, before, after, call.query["lang"])}


def _whole(game: Game, body: Json, key: str) -> Json:
    try:
        return sheets.check_ruleset(game, body[key]).ruleset
    except InvalidInput as error:
        raise InvalidInput(key + error.field.removeprefix("ruleset"), error.message) from None
