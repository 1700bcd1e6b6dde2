"""Reads a request's body, within its limit."""

import json
from collections.abc import Callable
from io import BytesIO
from typing import Any, Final

import orjson
from werkzeug import Request
from werkzeug.exceptions import ClientDisconnected, RequestEntityTooLarge
from werkzeug.formparser import FormDataParser

from tachiai_shared.games import InvalidInput
from tachiai_shared.http.problems import Problem

MAX_BODY_BYTES: Final = 1024 * 1024
FORM: Final = "application/x-www-form-urlencoded"
_MAX_FORM_PARTS: Final = 10
_CHUNK: Final = 16 * 1024


def read_bytes(request: Request, charge: Callable[[int], None]) -> bytes:
    """`charge` hears of each full chunk, and may refuse the rest."""
    if (request.content_length or 0) > MAX_BODY_BYTES:
        raise _too_large()
    chunks: list[bytes] = []
    room = MAX_BODY_BYTES + 1
    try:
        # A chunked body does not say its length, so read one byte more than is allowed.
        while room and (chunk := request.stream.read(min(room, _CHUNK))):
            chunks.append(chunk)
            room -= len(chunk)
            if len(chunk) == _CHUNK:
                charge(_CHUNK)
    except TimeoutError:
        raise Problem("too_slow", "The body took too long to arrive. Send it again.") from None
    except (OSError, ClientDisconnected):
        raise Problem("bad_request", "The body was cut short. Send it again.") from None
    if not room:
        raise _too_large()
    return b"".join(chunks)


def parse_json(data: bytes) -> Any:
    """JSON whatever the `Content-Type` says, since `curl -d` says something else."""
    try:
        text = data.decode(json.detect_encoding(data))
        return orjson.loads(text) if text.strip() else {}
    except UnicodeError:
        raise Problem("malformed_json", "The body is not text. Send JSON in UTF-8.") from None
    except orjson.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        detail = f"The body is not JSON: {error.msg} at {place}. Send one JSON object in UTF-8."
        raise Problem("malformed_json", detail) from None


def parse_upload(request: Request, data: bytes) -> tuple[str, bytes]:
    """The name and content of the form's `file`."""
    parser = FormDataParser(
        stream_factory=lambda *_, **__: BytesIO(), max_form_parts=_MAX_FORM_PARTS
    )
    try:
        files = parser.parse(BytesIO(data), request.mimetype, len(data), request.mimetype_params)[2]
    except RequestEntityTooLarge:
        raise InvalidInput("file", "The form has too many parts. Send only `file`.") from None
    if "file" not in files:
        raise InvalidInput("file", "Send the file in a form field named `file`: -F file=@cards.csv")
    if len(files.getlist("file")) > 1:
        raise InvalidInput("file", "It is given more than once. Send one file.")
    return files["file"].filename or "", files["file"].read()


def _too_large() -> Problem:
    return Problem("too_large", "The body is over 1 MiB. Send less.")
