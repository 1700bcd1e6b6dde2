"""The routes of a designer's uploads."""

from marshmallow import fields

from tachiai_bots.api.schemas import parent_field
from tachiai_bots.api.simulations import Lab, asker_of
from tachiai_bots.uploads import reading
from tachiai_bots.uploads.reading import MAX_NAME
from tachiai_bots.uploads.shelf import Shelf
from tachiai_shared.games import InvalidInput
from tachiai_shared.games.registry import GAMES
from tachiai_shared.http.downloads import attachment
from tachiai_shared.http.fields import Choice, Object, Ruleset, Text
from tachiai_shared.http.problems import Problem
from tachiai_shared.http.routes import Call, Reply, Routes
from tachiai_shared.http.schemas import Answer, Body, PageQuery, about, page_of, paged
from tachiai_shared.http.sheets import LanguageQuery, SheetWarning, refused_sheet
from tachiai_shared.http.side_process import run_aside
from tachiai_shared.sheets import SheetErrors

_ANY_FILE = "application/octet-stream"


class NewUpload(Body):
    ruleset = Ruleset(required=True)


class NewUploadQuery(LanguageQuery):
    game = Choice(GAMES, metadata=about("By default the ruleset's, or the first that has sheets."))
    name = Text(MAX_NAME, metadata=about("By default, that of the file or the ruleset."))
    parent = parent_field("The version that it came from")
    origin = Choice(
        ("fix",),
        metadata=about(
            "The ruleset is a balance search's fix. It keeps those of its parent's warnings that "
            "still apply, and its file is a sheet in `lang`."
        ),
    )
    unplayed = Choice(
        ("flavour",),
        metadata=about(
            "Keep words that may be effects as the cards' flavour, which is not played."
        ),
    )


class UploadName(Body):
    name = Text(MAX_NAME, required=True)


class UploadParent(Answer):
    id = fields.String(
        required=True, allow_none=True, metadata=about("Null if it is built in, or deleted.")
    )
    name = fields.String(required=True)


class UploadSummary(Answer):
    id = fields.String(required=True)
    name = fields.String(required=True)
    game = fields.String(required=True)
    filename = fields.String(required=True)
    created_at = fields.DateTime(required=True)
    size = fields.Integer(required=True, metadata=about("The bytes that the quota counts."))
    warning_count = fields.Integer(required=True)
    origin = fields.String(required=True, metadata=about("`sheet`, `ruleset` or `fix`."))
    parent = fields.Nested(UploadParent, required=True, allow_none=True)


class Upload(UploadSummary):
    ruleset = Object("In full, under the upload's name.", required=True)
    warnings = fields.List(fields.Nested(SheetWarning), required=True)


routes = Routes[Lab, str]("Uploads")


def _shelf(call: Call[Lab, str]) -> Shelf:
    return Shelf(call.context.engine, asker_of(call))


def _read_playable(call: Call[Lab, str]) -> reading.Upload:
    lang = call.query["lang"]
    if call.upload and "origin" in call.query:
        raise InvalidInput("origin", "A fix is sent as a `ruleset`, and not as a file.")
    try:
        upload = reading.read_upload(call.body, call.upload, call.query.get("game"))
    except SheetErrors as errors:
        raise refused_sheet(errors, lang) from None
    checked = upload.checked.as_flavour() if "unplayed" in call.query else upload.checked
    if reasons := checked.reasons_to_stop(lang):
        faults = {"file" if call.upload else "ruleset": reasons}
        raise Problem("invalid_request", reasons[0], errors=faults, unplayed=checked.unplayed)
    return upload._replace(checked=checked)


@routes.add(
    "POST /v1/uploads",
    body=NewUpload,
    query=NewUploadQuery,
    answers={201: Upload, 200: Upload},
    token="required",
    scope="lab",
    upload=True,
    prepare=_read_playable,
)
def create_upload(call: Call[Lab, str]) -> Reply:
    """Keep a sheet of cards, or a custom ruleset, as a version that only you can see.

    The same file under the same file name is kept once, so this is safe to send again. A sheet
    with effects in words is refused, and the problem's `unplayed` names those cards.
    """
    shelf, upload, query = _shelf(call), call.prepared, call.query
    game = GAMES[upload.checked.ruleset["game"]]
    parent = shelf.parent(game, query["parent"]) if "parent" in query else None
    if "origin" in query:
        upload = run_aside(
            reading.as_fix, upload, parent.checked if parent else None, query["lang"]
        )
    id, is_new = shelf.add(upload, query.get("name"), parent)
    return shelf.whole(id, query["lang"]), 201 if is_new else 200, {"Location": f"/v1/uploads/{id}"}


@routes.add(
    "GET /v1/uploads",
    query=PageQuery,
    answers={200: page_of(UploadSummary)},
    token="required",
    scope="lab",
)
def list_uploads(call: Call[Lab, str]) -> Reply:
    """List your uploads, the newest first."""
    return paged(_shelf(call).summaries(), call.query)


@routes.add(
    "GET /v1/uploads/{id}",
    query=LanguageQuery,
    answers={200: Upload},
    token="required",
    scope="lab",
)
def get_upload(call: Call[Lab, str], id: str) -> Reply:
    """Get an upload's ruleset and warnings."""
    return _shelf(call).whole(id, call.query["lang"])


@routes.add(
    "GET /v1/uploads/{id}/file",
    answers={200: None},
    media=(_ANY_FILE,),
    token="required",
    scope="lab",
)
def get_upload_file(call: Call[Lab, str], id: str) -> Reply:
    """Download the file as you sent it, with its notes and formatting. A fix's is a sheet."""
    filename, file = _shelf(call).file(id)
    return attachment(file, _ANY_FILE, filename)


@routes.add(
    "PATCH /v1/uploads/{id}",
    body=UploadName,
    query=LanguageQuery,
    answers={200: Upload},
    token="required",
    scope="lab",
    problems=(409,),
)
def rename_upload(call: Call[Lab, str], id: str) -> Reply:
    """Rename an upload."""
    _shelf(call).rename(id, call.body["name"])
    return _shelf(call).whole(id, call.query["lang"])


@routes.add("DELETE /v1/uploads/{id}", answers={200: UploadSummary}, token="required", scope="lab")
def delete_upload(call: Call[Lab, str], id: str) -> Reply:
    """Delete an upload. Simulations and matches that used it keep their own copy."""
    return _shelf(call).remove(id)
