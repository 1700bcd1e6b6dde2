"""Serves one route: who is asking, may they, what did they send, and the handler's reply."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import orjson
from flask import Request, Response
from flask.globals import request_ctx
from marshmallow import ValidationError

from tachiai_shared.games import IllegalAction, InvalidInput
from tachiai_shared.http.billing import BILL_KEY, Bill
from tachiai_shared.http.bodies import parse_json, parse_upload, read_bytes
from tachiai_shared.http.problems import Problem, illegal_action, invalid_request
from tachiai_shared.http.routes import Call, Reply, Route, Service, missing_token
from tachiai_shared.http.schemas import flatten
from tachiai_shared.http.side_thread import run_aside
from tachiai_shared.logs import get_logger

log = get_logger()

#: Up to this size, no request computes for long enough to hold up the others.
_LARGE_BODY = 16 * 1024
_BEARER = re.compile(r"bearer +([\x21-\x7e]{1,512}) *", re.IGNORECASE)
IDEMPOTENCY_KEY = re.compile(r"^[\x20-\x7e]{1,255}$")


class Endpoint:
    """A Flask view. `recall` names a token's account for a service that knows no tokens."""

    def __init__(self, service: Service, route: Route, recall: Callable[[str], str | None]) -> None:
        self._service = service
        self._route = route
        self._recall = recall
        options = route.options
        if options.get("computes") and service.context is not None:
            # A context holds sockets, which belong to gevent's loop and fail on another thread.
            raise TypeError(f"{route.path} has a context, so it needs `prepare`, not `computes`.")
        self._body = options["body"]() if "body" in options else None
        self._query = options["query"]() if "query" in options else None

    def __call__(self, **parts: str) -> Response:
        try:
            return self._serve(request_ctx.request, parts)
        except ValidationError as error:
            return invalid_request(flatten(error.messages)).response()
        except InvalidInput as error:
            return invalid_request({error.field: [error.message]}).response()
        except IllegalAction as refusal:
            return illegal_action(refusal).response()
        except self._service.outages as outage:
            # Only the type: a driver's message can quote a URL or a statement's values.
            log.warning("unavailable", cause=type(outage).__name__)
            detail = "The server's storage is not answering. Send the same request again shortly."
            return Problem("unavailable", detail).response()

    def _serve(self, request: Request, parts: dict[str, str]) -> Response:
        bill: Bill = request.environ[BILL_KEY]
        options, is_heavy = self._route.options, self._is_heavy(request)
        visitor = self._admit(bill, request.environ.get("HTTP_AUTHORIZATION"), is_heavy)
        if any("\0" in part or len(part) > 300 for part in parts.values()):
            raise Problem("not_found", "Nothing has that id. Check the path.")
        data = b""
        if self._route.method in ("POST", "PATCH"):
            data = read_bytes(request, bill.receive)
        call: Call[Any, Any] = Call(self._service.context, {}, {}, visitor, bill.address)
        read = partial(self._read, request, data, call)
        handle = partial(self._route.handler, call, **parts)
        if not (is_heavy or len(data) > _LARGE_BODY):
            read()
        elif options.get("computes"):

            def read_and_handle() -> Response:
                read()
                return _respond(handle())

            return run_aside(read_and_handle)
        else:
            run_aside(read)
        return _respond(handle())

    def _is_heavy(self, request: Request) -> bool:
        formats = self._route.options.get("slow_formats")
        return (
            (request.content_length or 0) > _LARGE_BODY
            or self._has_upload(request)  # A small one can unpack to a large sheet.
            or (formats is not None and request.args.get("format") in formats)
        )

    def _has_upload(self, request: Request) -> bool:
        return "upload" in self._route.options and request.mimetype == "multipart/form-data"

    def _admit(self, bill: Bill, authorization: str | None, is_heavy: bool) -> Any:
        """Returns whom the token names, once it is that account's turn or else the address's."""
        service, route = self._service, self._route
        authenticate = service.authenticate if authorization is not None else None
        bearer = _BEARER.fullmatch(authorization or "")
        visitor = account = None
        try:
            if authenticate and bearer:
                recalled = "confirms_token" in route.options and service.recall(bearer[1])
                visitor = recalled or authenticate(bearer[1])
                account = visitor and service.account_of(visitor)
            elif bearer:
                account = self._recall(bearer[1])
        finally:
            # A bad or a banned token counts against its address.
            if account or visitor is None:
                bill.admit(f"{route.method} {route.path}{' (heavy)' * is_heavy}", account)
        if visitor is None and authenticate is not None:
            detail = "This token is not valid. Send `Authorization: Bearer TOKEN` with one that is."
            raise Problem("unauthorized", detail)
        if visitor is None and route.options.get("token") == "required":
            raise missing_token()
        return visitor

    def _read(self, request: Request, data: bytes, call: Call[Any, Any]) -> None:
        """Fill the call in from the request. This may run on the side thread."""
        if self._query is not None:
            for name in self._query.load_fields:
                if len(request.args.getlist(name)) > 1:
                    raise InvalidInput(name, "It is given more than once. Send one value.")
            call.query = self._query.load(request.args.to_dict())
        if self._has_upload(request):
            call.upload = parse_upload(request, data)
        elif self._body is not None:
            call.body = self._body.load(parse_json(data))
        elif data and parse_json(data) != {}:
            raise InvalidInput("body", "This route takes no fields. Send no body, or {}.")
        if self._route.options.get("idempotent"):
            call.idempotency_key = _idempotency_key(request)
        if prepare := self._route.options.get("prepare"):
            call.prepared = prepare(call.body, call.upload)


def _idempotency_key(request: Request) -> str | None:
    key = request.headers.get("Idempotency-Key")
    if key is not None and not IDEMPOTENCY_KEY.fullmatch(key):
        raise InvalidInput("Idempotency-Key", "Must be 1 to 255 printable ASCII characters.")
    return key


def _respond(reply: Reply) -> Response:
    if isinstance(reply, Response):
        return reply
    body, *status_and_headers = reply if isinstance(reply, tuple) else (reply,)
    return json_response(body, *status_and_headers)


def json_response(body: object, status: Any = 200, headers: Any = None) -> Response:
    return Response(orjson.dumps(body), status, headers, content_type="application/json")
