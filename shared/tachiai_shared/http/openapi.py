"""The OpenAPI document, made from the routes' declarations and their marshmallow schemas."""

import inspect
import re
from collections.abc import Sequence
from http import HTTPStatus
from importlib.metadata import version

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin

from tachiai_shared.games import Json
from tachiai_shared.http import unions
from tachiai_shared.http.bodies import FORM
from tachiai_shared.http.problems import MEDIA_TYPE
from tachiai_shared.http.request_reader import IDEMPOTENCY_KEY
from tachiai_shared.http.routes import Api, Route
from tachiai_shared.http.schemas import ProblemSchema
from tachiai_shared.scopes import OAUTH_SCOPES, SCOPES

_CONVENTIONS = """\
Bodies are JSON in UTF-8, times are RFC 3339 in UTC, and durations are seconds. Outside `/oauth`, \
every error is `application/problem+json`, with a stable `code` and a `detail` that says what to \
do. Later releases add fields and event types: ignore those that you do not know."""

_RETRY_AFTER = {"description": "Seconds to wait.", "schema": {"type": "integer"}}
_BINARY = {"type": "string", "format": "binary"}
_OAUTH = {
    "type": "oauth2",
    "description": "Any `client_id` will do, with no secret. PKCE with S256 is required.",
    "flows": {
        "authorizationCode": {
            "authorizationUrl": "/oauth/authorize",
            "tokenUrl": "/oauth/token",
            "scopes": {scope: SCOPES[scope] for scope in OAUTH_SCOPES},
        }
    },
}


def document(apis: Sequence[Api]) -> Json:
    spec = APISpec(
        title="tachiai" if len(apis) > 1 else f"tachiai {apis[0].name}",
        version=version("tachiai"),
        openapi_version="3.1.0",
        plugins=[MarshmallowPlugin()],
        info={"description": "\n\n".join([*(api.description for api in apis), _CONVENTIONS])},
    )
    spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    spec.components.security_scheme("oauth", _OAUTH)
    for api in apis:
        for route in api.routes:
            spec.path(route.path, operations={route.method.lower(): _operation(route)})
    described = spec.to_dict()
    schemas = described["components"]["schemas"] | unions.game_schemas()
    for group in (group for api in apis for group in api.groups):
        schemas |= group.reshape(schemas)
    described["components"]["schemas"] = {
        name: unions.finished(schema) for name, schema in schemas.items()
    }
    return described


def _operation(route: Route) -> Json:
    summary, _, description = (inspect.getdoc(route.handler) or "").partition("\n\n")
    operation: Json = {
        "operationId": route.handler.__name__,
        "tags": [route.tag],
        "summary": " ".join(summary.split()),
        "description": f"{description}\n\n{_needs(route)}".strip(),
        "security": _security(route),
        "parameters": _parameters(route),
        "responses": _answers(route) | _problems(route),
    }
    if form_schema := route.options.get("form"):
        operation["requestBody"] = {"required": True, "content": {FORM: {"schema": form_schema}}}
    if body := route.options.get("body"):
        content: Json = {"application/json": {"schema": body}}
        if route.options.get("upload"):
            form = {"type": "object", "properties": {"file": _BINARY}, "required": ["file"]}
            content["multipart/form-data"] = {"schema": form}
        operation["requestBody"] = {
            "required": not route.options.get("body_is_optional"),
            "content": content,
        }
    return operation


def _needs(route: Route) -> str:
    if "token" not in route.options:
        return "It takes no token."
    needed = "" if route.options["token"] == "required" else ", if a token is sent"
    return f"Scope: `{route.options['scope']}`{needed}."


def _security(route: Route) -> list[Json]:
    if (scope := route.options.get("scope")) is None:
        return []
    schemes = ("token", "oauth") if scope in OAUTH_SCOPES else ("token",)
    ways: list[Json] = [{scheme: [scope]} for scheme in schemes]
    return ways if route.options["token"] == "required" else [*ways, {}]


def _parameters(route: Route) -> list[Json]:
    shapes = route.options.get("parts", {})
    parameters: list[Json] = [
        {"in": "path", "name": name, "schema": shapes.get(name, {"type": "string"})}
        for name in re.findall(r"{(\w+)}", route.path)
    ]
    if query := route.options.get("query"):
        parameters.append({"in": "query", "schema": query})
    for name, description in route.options.get("headers", {}).items():
        header = {"in": "header", "name": name, "description": description}
        parameters.append(header | {"schema": {"type": "string"}})
    if route.options.get("idempotent"):
        parameters.append(
            {
                "in": "header",
                "name": "Idempotency-Key",
                "description": "A repeat with the same key gets what the first request made.",
                "schema": {"type": "string", "pattern": IDEMPOTENCY_KEY.pattern},
            }
        )
    return parameters


def _answers(route: Route) -> Json:
    answers: Json = {}
    for status, schema in route.answers.items():
        content: Json = {"application/json": {"schema": schema}} if schema else {}
        for media in route.options.get("media", ()) if status == 200 else ():
            plain = {"type": "string"} if "text/" in media else _BINARY
            content[media] = {"schema": route.options.get("streams", {}).get(media, plain)}
        answers[str(status)] = {"description": HTTPStatus(status).phrase}
        if content:
            answers[str(status)]["content"] = content
    return answers


def _problems(route: Route) -> Json:
    statuses = {422, 429, *route.options.get("problems", ())}
    if route.reads_body:
        statuses |= {400, 408, 413}
    if "{" in route.path:
        statuses.add(404)
    if "token" in route.options:
        statuses |= {401, 503} if route.options["scope"] == "read" else {401, 403, 503}
    problems: Json = {"default": _problem("Any other error")}
    for status in sorted(statuses - route.answers.keys()):
        problems[str(status)] = _problem(HTTPStatus(status).phrase)
        if status in (429, 503):
            problems[str(status)]["headers"] = {"Retry-After": dict(_RETRY_AFTER)}
    return problems


def _problem(description: str) -> Json:
    return {"description": description, "content": {MEDIA_TYPE: {"schema": ProblemSchema}}}
