"""Makes one Flask app of one service, or of several behind one origin."""

from collections.abc import Sequence
from functools import partial
from wsgiref.types import WSGIApplication

from flask import Flask, Response, current_app, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound
from werkzeug.middleware.proxy_fix import ProxyFix

from tachiai_shared.games.errors import GameError
from tachiai_shared.http.billing import BILL_KEY, Billing
from tachiai_shared.http.budget import Budget
from tachiai_shared.http.dispatch import Endpoint
from tachiai_shared.http.envelope import PREFLIGHT, ROUTE_KEY, Envelope
from tachiai_shared.http.probes import probes
from tachiai_shared.http.problems import Problem
from tachiai_shared.http.reference import reference
from tachiai_shared.http.routes import Api, Service
from tachiai_shared.logs import get_logger
from tachiai_shared.settings import Settings

log = get_logger()


def create_app(
    settings: Settings,
    services: Sequence[Service],
    documented: Sequence[Api] | None = None,
    local_metrics: bool = False,
) -> Flask:
    """`documented` is what `/openapi.json` covers, if that is more than these services.

    With `local_metrics`, only this machine gets `/metrics`.
    """
    app = Flask("tachiai", static_folder=None)
    app.url_map.merge_slashes = False
    budget = Budget(settings.rate_limits)
    for service in services:
        service.use_budget(budget)
        for route in service.api.routes:
            app.add_url_rule(
                route.path.replace("{", "<").replace("}", ">"),
                f"{service.api.name}:{route.handler.__name__}",
                Endpoint(service, route, partial(_recalled_account, services)),
                methods=[route.method],
                provide_automatic_options=False,
            )
    app.register_blueprint(probes(services, local_metrics))
    app.register_blueprint(reference(documented or [service.api for service in services]))
    elsewhere = {prefix for api in documented or () for prefix in api.prefixes}
    elsewhere -= {prefix for service in services for prefix in service.api.prefixes}
    app.register_error_handler(NotFound, lambda _: _unrouted(elsewhere).response())
    app.before_request(_begin)
    app.register_error_handler(Problem, Problem.response)
    app.register_error_handler(HTTPException, _refused)
    app.register_error_handler(GameError, _game_failed)
    app.register_error_handler(Exception, _crashed)
    inner: WSGIApplication = Billing(app.wsgi_app, budget)
    if settings.trusted_proxies:
        inner = ProxyFix(inner, x_for=settings.trusted_proxies, x_proto=1)
    app.wsgi_app = Envelope(inner)  # type: ignore[method-assign]
    return app


def _recalled_account(services: Sequence[Service], token: str) -> str | None:
    found = (it.account_of(visitor) for it in services if (visitor := it.recall(token)))
    return next(found, None)


def _begin() -> Response | None:
    """Admits any request that is not for an `Endpoint`, which first finds out who is asking."""
    environ, rule = request.environ, request.url_rule
    if request.method == "OPTIONS":
        environ[BILL_KEY].admit("OPTIONS")
        return Response(status=204, headers=PREFLIGHT)
    if rule is None:
        environ[BILL_KEY].admit("other")
        return None
    environ[ROUTE_KEY] = rule.rule
    if not isinstance(current_app.view_functions[rule.endpoint], Endpoint):
        environ[BILL_KEY].admit(f"GET {rule.rule}")
    return None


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


def _game_failed(error: GameError) -> Response:
    """Only the log gets the game's own message, which may name a hidden card."""
    log.error("game_failed", game=error.game, exc_info=error)
    return Problem("game_failed", error.public, game=error.game).response()


def _crashed(error: Exception) -> Response:
    log.error("crashed", exc_info=error)
    detail = "The server failed. Tell its operator the `X-Request-Id` of this answer."
    return Problem("internal_error", detail).response()
