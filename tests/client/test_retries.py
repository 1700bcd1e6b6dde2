from concurrent.futures import ThreadPoolExecutor

import pytest

from tachiai import ApiError, Client
from tests.client.scripted_server import CUT_SHORT, HANG_UP, STALL, ScriptedServer, problem
from tests.harness.ports import free_port
from tests.harness.waiting import wait_until

ME = {"name": "ada"}


def refusal(call):
    with pytest.raises(ApiError) as caught:
        call()
    return caught.value


def acquainted(server, **options):
    client = Client(server.url, "token", **options)
    client.me()
    return client


@pytest.mark.parametrize(
    "failure",
    [
        HANG_UP,
        CUT_SHORT,
        problem(503, "unavailable"),
        (502, b"<h1>Bad Gateway</h1>", {}),
        (404, b"404 page not found", {}),
    ],
)
def test_a_failed_request_is_sent_again_unchanged(failure):
    with ScriptedServer(ME, failure, {"id": "m_1"}) as server:
        assert acquainted(server).practice("sumo", "steady") == {"id": "m_1"}
    _, first, second = server.seen
    assert first.body == second.body == {"game": "sumo", "bot": "steady"}
    assert first.headers["Idempotency-Key"] == second.headers["Idempotency-Key"]


def test_two_calls_are_two_requests():
    with ScriptedServer({}) as server, Client(server.url) as client:
        client.practice("sumo", "steady")
        client.practice("sumo", "steady")
    assert len({seen.headers["Idempotency-Key"] for seen in server.seen}) == 2


def test_a_stalled_answer_is_given_up_and_asked_for_again():
    with ScriptedServer(ME) as server:
        client = Client(server.url, timeout=0.5)
        wait_until(client.me, "a first answer", ignoring=(ApiError,))
        server.script[:] = [STALL, {"name": "again"}]
        assert client.me() == {"name": "again"}
    assert len(server.seen) >= 3


def test_retry_after_is_honoured_even_from_a_proxy():
    with ScriptedServer((429, b"Slow down", {"Retry-After": "2"}), ME) as server:
        assert Client(server.url).me() == ME
    assert server.seen[1].at - server.seen[0].at >= 2


@pytest.mark.parametrize("when", ["3600", "Fri, 01 Jan 2100 00:00:00 GMT"])
def test_a_wait_past_the_clients_patience_is_raised_at_once(when):
    with ScriptedServer(problem(429, "rate_limited", {"Retry-After": when})) as server:
        assert refusal(Client(server.url).me).code == "rate_limited"
    assert len(server.seen) == 1


def test_a_sign_up_that_may_have_arrived_is_not_sent_again():
    with ScriptedServer(ME, HANG_UP, problem(409, "name_taken")) as server:
        assert refusal(lambda: acquainted(server).register("ada")).code == "unreachable"
    assert len(server.seen) == 2


def test_a_refused_sign_up_is_sent_again():
    with ScriptedServer(problem(503, "unavailable"), {"token": "new"}) as server:
        client = Client(server.url)
        client.register("ada")
    assert client.token == "new"


def test_a_server_that_has_answered_is_waited_for_through_a_restart(caplog):
    with ScriptedServer(ME, port=free_port()) as before:
        client = acquainted(before, patience=60)
    with ThreadPoolExecutor() as pool:
        asked = pool.submit(client.me)
        wait_until(lambda: "Trying again" in caplog.text, "the notice of a long outage")
        with ScriptedServer({"name": "back"}, port=before.port):
            assert asked.result() == {"name": "back"}


def test_an_address_that_never_answered_is_not_waited_for():
    url = f"http://127.0.0.1:{free_port()}"
    error = refusal(Client(url, patience=10**6).me)
    assert (error.code, error.status) == ("unreachable", None)
    assert url in error.detail


def test_a_servers_bug_is_not_waited_out():
    with ScriptedServer(ME, problem(500, "internal")) as server:
        assert refusal(acquainted(server, patience=10**6).me).status == 500


def test_a_refusal_carries_the_whole_problem_and_is_not_repeated():
    with ScriptedServer(problem(422, "illegal_action", rule="must_attack")) as server:
        error = refusal(lambda: Client(server.url).act({"id": "m", "version": 3}, {"type": "pass"}))
    assert (error.status, error.code) == (422, "illegal_action")
    assert (error.detail, error.problem["rule"]) == ("About illegal_action.", "must_attack")
    assert [seen.body for seen in server.seen] == [{"version": 3, "actions": [{"type": "pass"}]}]


@pytest.mark.parametrize(
    ("answer", "says"),
    [
        ((200, b"<html>", {}), "not a tachiai server"),
        ((404, {"message": "?"}, {}), "not a tachiai server"),
        ((301, b"", {"Location": "/elsewhere"}), "redirects to /elsewhere"),
    ],
)
def test_another_kind_of_server_is_named_as_such(answer, says):
    with ScriptedServer(answer) as server:
        error = refusal(Client(server.url).me)
    assert error.code == "bad_answer"
    assert says in error.detail
    assert len(server.seen) == 1


@pytest.mark.parametrize(
    "url",
    ["", "localhost:8000", "ftp://x", "http://", "http://x:99999", "http://a..b", "http://a:b@x"],
)
def test_what_is_no_address_is_refused_before_any_request(url):
    assert refusal(lambda: Client(url)).code == "bad_url"


def test_a_token_or_an_id_cannot_change_the_request_around_it():
    with ScriptedServer({}) as server:
        assert refusal(Client(server.url, "a\r\nX-Other: b").me).code == "unauthorized"
        Client(server.url + "/", " token\n").match("../me?x")
    (seen,) = server.seen
    assert seen.path == "/v1/matches/..%2Fme%3Fx"
    assert seen.headers["Authorization"] == "Bearer token"
