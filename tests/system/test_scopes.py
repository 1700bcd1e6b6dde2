"""Every route of every service, with every scope, on a real server."""

import re

import httpx
import pytest

from tachiai_shared.http.routes import Routes
from tachiai_shared.scopes import SCOPES
from tests.matchmaker.driving import AccountStream, Visitor, challenge, mover_first

#: The first that fits a route is its scope. This is written apart from the routes' own.
EXPECTED = {
    r".* /v1/games.*|.* /oauth/.*|GET /\.well-known/.*": None,
    r"POST /v1/sessions|POST /v1/consents/app/preview|GET /v1/socket": None,
    r".* /v1/me/(tokens.*|password|sign-in-links)|DELETE /v1/me": "account",
    r"POST /v1/sessions/cookie|POST /v1/consents/.*": "account",
    r".* /v1/uploads.*|(POST|PATCH|DELETE) /v1/simulations.*|(PUT|DELETE) /v1/goals.*": "lab",
    r"(GET|POST) /v1/links|DELETE /v1/links.*|.* /v1/real-matches.*": "lab",
    r"POST /v1/links/{id}/play": "play",
    r".* /v1/programs.*": "programs",
    r".* /v1/tickets.*|POST /v1/tournaments/{id}/(join|leave)": "play",
    r"GET .*|POST /v1/players.*": "read",
    r".* /v1/tournaments.*": "organise",
    r"PATCH /v1/me|.* /v1/(matches|challenges|reviews).*": "play",
}


@pytest.fixture(scope="module")
def anyone(up):
    with httpx.Client(base_url=up.url, timeout=60) as http:
        yield Visitor(http)


@pytest.fixture(scope="module")
def operations(anyone):
    return {
        f"{method.upper()} {path}": operation
        for path, methods in anyone.http.get("/openapi.json").json()["paths"].items()
        for method, operation in methods.items()
    }


def expected(route):
    return next(scope for pattern, scope in EXPECTED.items() if re.fullmatch(pattern, route))


def test_the_document_shows_every_routes_scope(operations):
    assert len(operations) > 80
    for route, operation in operations.items():
        ways = {name: scopes for way in operation["security"] for name, scopes in way.items()}
        scope = expected(route)
        schemes = {None: [], "account": ["token"]}.get(scope, ["token", "oauth"])
        assert ways == {scheme: [scope] for scheme in schemes}, route


@pytest.mark.parametrize("scope", SCOPES)
def test_a_token_gets_past_only_the_routes_of_its_scopes(anyone, operations, scope):
    player = anyone.sign_up().new_token(scopes=[scope])
    for route in operations:
        method, path = re.sub(r"{\w+}", "x", route).split()
        # The unknown field stops a request that is let in, so that none changes anything.
        sent = {"json": {"unknown": 1} if method != "GET" else None, "headers": player.headers()}
        with anyone.http.stream(method, path, **sent) as answer:
            problem = answer.is_error and answer.read() and answer.json()
        assert answer.status_code not in (401, 429, 500, 503), route
        if (needed := expected(route)) in (None, "read", scope):
            assert answer.status_code != 403, route
        else:
            assert (problem["code"], problem["scope"]) == ("insufficient_scope", needed), route
            assert f'scope="{needed}"' in answer.headers["WWW-Authenticate"]
    mine = anyone.http.get("/v1/simulations?mine=true", headers=player.headers())
    assert mine.status_code == (200 if scope == "lab" else 403)


def test_a_route_that_takes_a_token_cannot_leave_its_scope_out():
    with pytest.raises(TypeError, match="scope"):
        Routes("Any").add("GET /v1/any", answers={}, token="required")


def test_a_read_tokens_stream_has_no_hand(anyone):
    ada, bob = anyone.sign_up(), anyone.sign_up()
    id = challenge(ada, bob, "face-to-face")
    mover = mover_first(id, ada, bob)[0]
    with AccountStream(mover.new_token(scopes=[])) as stream:
        match = stream.until("your_turn")["match"]
    assert (match["view"], match["legal_actions"]) == (anyone.match(id)["view"], [])


def test_another_origin_may_put(anyone):
    allowed = anyone.http.options("/v1/me/password").headers["Access-Control-Allow-Methods"]
    assert "PUT" in allowed.split(", ")
