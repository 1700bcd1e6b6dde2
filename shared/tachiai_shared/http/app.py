"""Makes one Flask app of one service, or of several behind one origin."""

from collections.abc import Sequence

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound
from werkzeug.middleware.proxy_fix import ProxyFix

from tachiai_shared.http.dispatch import Endpoint
from tachiai_shared.http.envelope import ROUTE_KEY, Envelope
from tachiai_shared.http.probes import probes
from tachiai_shared.http.problems import Problem
from tachiai_shared.http.rate_limits import NoLimit, RateLimiter
from tachiai_shared.http.reference import reference
from tachiai_shared.http.routes import Api, Service
from tachiai_shared.logs import get_logger
from tachiai_shared.settings import Settings

log = get_logger()


def create_app(
    settings: Settings, services: Sequence[Service], documented: Sequence[Api] | None = None
) -> Flask:
    """`documented` is what `/openapi.json` covers, if that is more than these services."""
    app = Flask("tachiai", static_folder=None)
    app.url_map.merge_slashes = False
    limiter = RateLimiter() if settings.rate_limits else NoLimit()
    for service in services:
        for route in service.api.routes:
            app.add_url_rule(
                route.path.replace("{", "<").replace("}", ">"),
                f"{service.api.name}:{route.handler.__name__}",
                Endpoint(service, route, limiter),
                methods=[route.method],
                provide_automatic_options=False,
            )
    app.register_blueprint(probes(services))
    app.register_blueprint(reference(documented or [service.api for service in services]))
    app.before_request(_note_route)
    elsewhere = {prefix for api in documented or () for prefix in api.prefixes}
    elsewhere -= {prefix for service in services for prefix in service.api.prefixes}
    app.register_error_handler(NotFound, lambda _: _unrouted(elsewhere).response())
    app.register_error_handler(HTTPException, _refused)
    app.register_error_handler(Exception, _crashed)
    inner = app.wsgi_app
    if settings.trusted_proxies:
        inner = ProxyFix(inner, x_for=settings.trusted_proxies, x_proto=0)
    app.wsgi_app = Envelope(inner)  # type: ignore[method-assign]
    return app


def _note_route() -> None:
    if (rule := request.url_rule) is not None:
        request.environ[ROUTE_KEY] = rule.rule


def _unrouted(elsewhere: set[str]) -> Problem:
    """Traefik sends another service's paths here while that service has no ready pod."""
    if "/".join(request.path.split("/")[:3]) in elsewhere:
        return Problem("unavailable", "That part of the server is not ready. Try again soon.")
    return Problem("not_found", "There is no such route. `/docs` lists them.")


def _refused(error: HTTPException) -> Response:
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        response = Problem("method_not_allowed", f"This route takes {allowed}.").response()
        response.headers["Allow"] = allowed
        return response
    return Problem("bad_request", error.description or "", status=error.code).response()


def _crashed(error: Exception) -> Response:
    log.error("crashed", exc_info=error)
    detail = "The server failed. Tell its operator the `X-Request-Id` of this answer."
    return Problem("internal_error", detail).response()
