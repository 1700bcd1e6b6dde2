"""No route escapes the budget. A new one fails here until `every_route.py` has a request for it."""

import pytest

from tachiai_shared.http import budget
from tachiai_shared.http.dispatch import Endpoint
from tests.harness.up import Up
from tests.system.every_route import Walker, app_beside

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Up(tmp_path_factory.mktemp("routes")) as up:
        yield up


@pytest.fixture(scope="module")
def walker(server):
    walker = Walker(app_beside(server), server.secret)
    walker.walk()
    return walker


def test_every_route_is_charged_for_the_time_and_the_bytes_of_its_dearest_request(walker):
    assert set(walker.costs) == set(walker.routes)
    for operation, cost in walker.costs.items():
        time_charged = cost.loop - cost.size / budget.BYTES_A_SECOND
        # The test's own share of the time is not charged, nor is a body's last 16 KiB.
        assert time_charged > max(0, 0.8 * cost.seconds - 0.005), (operation, cost)
    for operation in ("export_ruleset", "check_ruleset", "create_upload", "create_review"):
        assert walker.costs[operation].heavy > 0, operation
    for operation in ("set_password", "create_session", "create_sign_in_link", "delete_me"):
        assert walker.costs[operation].heavy > 0, operation


def test_every_route_and_file_refuses_a_client_that_has_nothing_left(server, walker, monkeypatch):
    monkeypatch.setattr(budget, "LOOP", (1e-9, 1e-9))
    monkeypatch.setattr(budget, "OWN", (0, 0))
    monkeypatch.setattr(budget, "LONGEST_WAIT", 0.01)
    app = app_beside(server)
    others = [
        {"path": rule.build(dict.fromkeys(rule.arguments, "swagger-ui.css"))[1]}
        for rule in app.url_map.iter_rules()
        if not isinstance(app.view_functions[rule.endpoint], Endpoint)
    ]
    assert {"path": "/healthz"} in others
    unrouted = [{"path": "/nowhere"}, {"path": "/v1/me", "method": "OPTIONS"}]
    for request in (*walker.requests.values(), *others, *unrouted):
        assert app.test_client().open(**request).json["limit"] == "budget", request["path"]
