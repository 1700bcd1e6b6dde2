"""`/openapi.json`, and `/docs`, which shows it with Swagger UI from this server alone."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from flask import Blueprint, Response, send_from_directory

from tachiai_shared.games import Json
from tachiai_shared.http.dispatch import json_response
from tachiai_shared.http.openapi import document
from tachiai_shared.http.routes import Api

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>tachiai API</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/docs/swagger-ui.css">
<div id="reference"></div>
<script src="/docs/swagger-ui-bundle.js"></script>
<script src="/docs/start.js"></script>
</html>
"""
# With no `validatorUrl: null`, Swagger UI would send the document's address to its makers.
_START = """SwaggerUIBundle({
  url: "/openapi.json", dom_id: "#reference", deepLinking: true, validatorUrl: null,
});
"""
_POLICY = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'"


def reference(apis: Sequence[Api]) -> Blueprint:
    blueprint = Blueprint("reference", __name__)

    @cache
    def spec() -> Json:
        return document(apis)

    @blueprint.get("/openapi.json")
    def openapi() -> Response:
        return json_response(spec())

    @blueprint.get("/docs", strict_slashes=False)
    def docs() -> Response:
        return Response(_PAGE, headers={"Content-Security-Policy": _POLICY}, mimetype="text/html")

    @blueprint.get("/docs/start.js")
    def start() -> Response:
        return Response(_START, mimetype="text/javascript")

    @blueprint.get("/docs/<any('swagger-ui.css', 'swagger-ui-bundle.js'):name>")
    def swagger_ui(name: str) -> Response:
        return send_from_directory(str(files("flask_swagger_ui") / "dist"), name)

    return blueprint
