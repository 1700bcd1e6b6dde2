import io

import pytest
from marshmallow import fields as plain
from prometheus_client.metrics_core import GaugeMetricFamily

from tachiai_shared.games.errors import GameError
from tachiai_shared.http import fields
from tachiai_shared.http.app import create_app
from tachiai_shared.http.bodies import MAX_BODY_BYTES
from tachiai_shared.http.routes import Api, Routes, Service
from tachiai_shared.http.schemas import Answer, Body, WaitQuery
from tachiai_shared.http.side_process import run_aside
from tachiai_shared.settings import Settings


class Corner(Body):
    colour = fields.Choice(["red", "blue"], required=True)


class Order(Body):
    count = fields.Integer(1, 9)
    seconds = fields.Number(0, 60)
    label = fields.Text(5)
    urgent = fields.Boolean()
    corners = fields.Items(plain.Nested(Corner), 3)


routes = Routes("Toy")


@routes.add(
    "POST /v1/orders",
    body=Order,
    answers={200: Answer},
    token="optional",
    scope="play",
    idempotent=True,
)
def order(call):
    return {"body": call.body, "who": call.visitor, "key": call.idempotency_key}


@routes.add("GET /v1/me", query=WaitQuery, answers={200: Answer}, token="required", scope="read")
def me(call):
    return {"who": call.caller, "address": call.address, **call.query}


@routes.add("GET /v1/fail/{how}", answers={200: Answer})
def fail(call, how):
    raise {"outage": ConnectionError, "bug": KeyError}[how]("redis://:hunter2@host")


@routes.add("GET /v1/deal/{where}", answers={200: Answer})
def deal(call, where):
    return run_aside(misdeal) if where == "aside" else misdeal()


def misdeal():
    raise GameError("tricks", "dealing", KeyError("the ace"))


def refuse():
    raise ConnectionError


class Gauge:
    def __init__(self, read):
        self.read = read

    def collect(self):
        yield GaugeMetricFamily("toy_gauge", "A toy.", self.read())


def serve(**settings):
    service = Service(
        Api("toy", "A toy.", [routes]),
        authenticate={"ada-token": "ada", "bob-token": "bob"}.get,
        checks={"redis": refuse, "database": lambda: None},
        outages=(ConnectionError,),
        collectors=[Gauge(refuse), Gauge(lambda: 7)],
    )
    return create_app(Settings(**settings), [service]).test_client()


@pytest.fixture
def client():
    return serve()


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def problem(answer, status):
    assert (answer.status_code, answer.content_type) == (status, "application/problem+json")
    assert answer.json["status"] == status
    assert answer.headers["Access-Control-Allow-Origin"] == "*"
    return answer.json


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("media", ["application/x-www-form-urlencoded", "text/plain", None])
def test_a_body_is_json_whatever_it_is_called(client, encoding, media):
    answer = client.post("/v1/orders", data='{"label": "sì"}'.encode(encoding), content_type=media)
    assert answer.json["body"] == {"label": "sì"}


def test_no_body_means_an_empty_object(client):
    assert client.post("/v1/orders").json["body"] == {}


@pytest.mark.parametrize(
    "data",
    [b"{", b"{'a': 1}", b"\xff\xfe{", b'"\xe9"', b'{"count": NaN}', b'"\\ud800"', b"[" * 100_000],
    ids=range(7),
)
def test_what_is_not_json_is_malformed(client, data):
    assert problem(client.post("/v1/orders", data=data), 400)["code"] == "malformed_json"


@pytest.mark.parametrize(
    ("body", "field"),
    [
        *(({"count": value}, "count") for value in (True, "3", 3.5, 0, 10**30, None, [3])),
        *(({"seconds": value}, "seconds") for value in (True, "3", -1, 61)),
        *(({"label": value}, "label") for value in (3, "", "toolong", "a\0")),
        *(({"urgent": value}, "urgent") for value in (1, "true")),
        ({"corners": "red"}, "corners"),
        ({"corners": [{}] * 4}, "corners"),
        ({"corners": [{"colour": "red"}, {"colour": "pink"}]}, "corners.1.colour"),
        ({"corners": [7]}, "corners.0"),
        ([], "body"),
    ],
)
def test_a_value_of_the_wrong_kind_is_refused_by_its_path(client, body, field):
    refusal = problem(client.post("/v1/orders", json=body), 422)
    assert (refusal["code"], list(refusal["errors"])) == ("invalid_request", [field])
    assert refusal["detail"].startswith(field)


def test_an_unknown_field_gets_the_nearest_known_one(client):
    errors = problem(client.post("/v1/orders", json={"cuont": 1}), 422)["errors"]
    assert errors == {"cuont": ['Unknown field. Did you mean "count"?']}


def test_no_more_than_twenty_errors_are_listed(client):
    answer = client.post("/v1/orders", json={f"field{n}": n for n in range(30_000)})
    assert len(problem(answer, 422)["errors"]) == 20


def test_a_mistyped_parameter_is_refused_and_a_foreign_one_is_ignored(client):
    ada = bearer("ada-token")
    assert '"wait"' in problem(client.get("/v1/me?wiat=3", headers=ada), 422)["detail"]
    assert client.get("/v1/me?wait=3&_=17", headers=ada).json["wait"] == 3


@pytest.mark.parametrize("wait", ["31", "-1", "nan", "soon"])
def test_a_wait_out_of_range_is_refused(client, wait):
    answer = client.get(f"/v1/me?wait={wait}", headers=bearer("ada-token"))
    assert list(problem(answer, 422)["errors"]) == ["wait"]


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_may_be_one_mebibyte_and_no_more(client, chunked):
    def post(size):
        unsized = {"CONTENT_LENGTH": "", "wsgi.input_terminated": True} if chunked else {}
        stream = io.BytesIO(b"{}".ljust(size))
        return client.post("/v1/orders", input_stream=stream, environ_overrides=unsized)

    assert post(MAX_BODY_BYTES).status_code == 200
    assert problem(post(MAX_BODY_BYTES + 1), 413)["code"] == "too_large"


@pytest.mark.parametrize("header", ["Bearer wrong", "ada-token", "Basic ada-token", "Bearer é", ""])
def test_a_bad_token_is_refused_even_where_none_is_needed(client, header):
    answer = client.post("/v1/orders", headers={"Authorization": header})
    assert problem(answer, 401)["code"] == "unauthorized"
    assert answer.headers["WWW-Authenticate"] == "Bearer"


def test_a_route_that_needs_a_token_says_how_to_get_one(client):
    assert "POST /v1/players" in problem(client.get("/v1/me"), 401)["detail"]


def test_the_idempotency_key_reaches_the_handler_if_it_is_sane(client):
    assert client.post("/v1/orders", headers={"Idempotency-Key": "k 1"}).json["key"] == "k 1"
    problem(client.post("/v1/orders", headers={"Idempotency-Key": "k" * 256}), 422)


def test_every_error_is_a_problem_and_none_quotes_an_exception(client):
    assert problem(client.get("/nowhere"), 404)["code"] == "not_found"
    wrong_method = client.put("/v1/orders")
    assert problem(wrong_method, 405)["code"] == "method_not_allowed"
    assert wrong_method.headers["Allow"] == "POST"
    bug, outage = client.get("/v1/fail/bug"), client.get("/v1/fail/outage")
    assert problem(bug, 500)["code"] == "internal_error"
    assert problem(outage, 503)["code"] == "unavailable"
    assert outage.headers["Retry-After"] == "1"
    assert "hunter2" not in bug.text + outage.text


@pytest.mark.parametrize("where", ["here", "aside"])
def test_a_game_that_fails_is_named_and_its_own_message_is_not_shown(client, where):
    answer = problem(client.get(f"/v1/deal/{where}"), 500)
    assert (answer["code"], answer["game"]) == ("game_failed", "tricks")
    assert answer["detail"] == "The game tricks failed while dealing."


def test_any_origin_may_send_a_token(client):
    answer = client.options("/v1/orders", headers={"Origin": "https://example.org"})
    assert answer.status_code == 204
    assert "Authorization" in answer.headers["Access-Control-Allow-Headers"]


def test_a_request_keeps_a_sane_id_and_gets_a_new_one_otherwise(client):
    def id_after(given):
        return client.get("/healthz", headers={"X-Request-Id": given}).headers["X-Request-Id"]

    assert id_after("trace-1") == "trace-1"
    assert id_after('"}{').isalnum()


def test_readyz_says_which_store_is_down(client):
    assert client.get("/healthz").status_code == 200
    assert problem(client.get("/readyz"), 503)["checks"] == {"redis": "down", "database": "ok"}


def test_metrics_count_by_route_and_outlive_an_outage(client):
    client.get("/v1/fail/outage")
    text = client.get("/metrics").text
    assert 'tachiai_http_requests_total{method="GET",route="/v1/fail/<how>",status="503"}' in text
    assert "toy_gauge 7.0" in text


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "192.0.2.9, 192.0.2.1", "192.0.2.1"),
        (1, "2001:db8::1:2", "2001:db8::/64"),
        (1, "::ffff:192.0.2.1", "192.0.2.1"),
    ],
)
def test_only_trusted_proxies_say_who_the_client_is(proxies, forwarded, address):
    headers = bearer("ada-token") | {"X-Forwarded-For": forwarded}
    assert serve(trusted_proxies=proxies).get("/v1/me", headers=headers).json["address"] == address


@pytest.mark.parametrize(
    ("peer", "headers", "status"),
    [
        ("127.0.0.1", {}, 200),
        ("::1", {}, 200),
        ("192.0.2.1", {}, 404),
        ("192.0.2.1", {"X-Forwarded-For": "127.0.0.1"}, 404),
        ("127.0.0.1", {"X-Forwarded-For": "192.0.2.1"}, 404),
        ("127.0.0.1", {"Forwarded": "for=192.0.2.1"}, 404),
    ],
)
def test_local_metrics_are_hidden_from_other_machines(peer, headers, status):
    client = create_app(Settings(trusted_proxies=1), [], local_metrics=True).test_client()
    assert (
        client.get("/metrics", headers=headers, environ_base={"REMOTE_ADDR": peer}).status_code
        == status
    )


def test_a_handler_that_could_do_io_is_never_run_in_the_side_process():
    computing = Routes("Toy")
    computing.add("POST /v1/sums", answers={200: Answer}, computes=True)(order)
    with pytest.raises(TypeError, match="prepare"):
        create_app(Settings(), [Service(Api("toy", "A toy.", [computing]), context=object())])
