"""`Client.login` against a server that follows a script, on a clock that only its pauses move."""

from types import SimpleNamespace

import pytest

from tachiai import ApiError, Client, _accounts
from tests.client.scripted_server import HANG_UP, ScriptedServer, problem

OFFER = {
    "device_code": "secret",
    "user_code": "BCDF-GHJK",
    "verification_uri": "https://cards.example/device",
    "expires_in": 600,
    "interval": 2,
}
GRANTED, ME = {"access_token": "tachiai2.new"}, {"name": "ada"}


def oauth_error(code, **more):
    return 400, {"error": code, **more}, {}


PENDING = oauth_error("authorization_pending")


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    pauses = []
    clock = SimpleNamespace(sleep=pauses.append, monotonic=lambda: sum(pauses))
    monkeypatch.setattr(_accounts, "time", clock)
    return pauses


def refusal(*script):
    with ScriptedServer(*script) as server, Client(server.url, "old") as client:
        with pytest.raises(ApiError) as caught:
            client.login()
        assert client.token == "old"
    return caught.value


def test_it_polls_at_the_interval_slows_down_when_told_and_outlasts_an_outage(pauses, capsys):
    outage = (HANG_UP, (404, b"404 page not found", {}))
    script = (OFFER, PENDING, oauth_error("slow_down"), *outage, PENDING, GRANTED, ME)
    with ScriptedServer(*script) as server, Client(server.url, "old") as client:
        assert client.login() == ME
    assert pauses == [2, 2, 7, 7]
    assert capsys.readouterr() == (
        "",
        "Open https://cards.example/device and type the code BCDF-GHJK\n",
    )
    *oauth, me = server.seen
    assert oauth[0].body == {"client_id": "tachiai for Python", "scope": "play"}
    assert not any("Authorization" in seen.headers for seen in oauth)
    assert me.headers["Authorization"] == "Bearer tachiai2.new"


@pytest.mark.parametrize(
    ("code", "says"),
    [("access_denied", "denied"), ("expired_token", "expired"), ("invalid_grant", "used up")],
)
def test_a_denial_or_an_expiry_ends_it_and_keeps_the_old_token(code, says):
    error = refusal(OFFER, PENDING, oauth_error(code))
    assert (error.code, says in error.detail) == (code, True)


def test_it_stops_when_the_code_expires_even_if_the_server_never_says_so(pauses):
    assert refusal(OFFER | {"expires_in": 6}, PENDING).code == "expired_token"
    assert pauses == [2, 2, 2]


@pytest.mark.parametrize(
    "odd",
    [
        {"user_code": "\x1b[2J"},
        {"verification_uri": "https://a.example/\u202e"},
        {"device_code": None},
        {"interval": 0},
        {"interval": "soon"},
        {"expires_in": 1e99},
    ],
)
def test_an_odd_offer_is_refused_before_anything_is_printed(odd, capsys):
    assert refusal(OFFER | odd).code == "bad_answer"
    assert capsys.readouterr() == ("", "")


def test_the_servers_words_in_a_refusal_stay_text():
    error = refusal(oauth_error("invalid_scope", error_description="No\x1b[2J such scope."))
    assert str(error) == "No\ufffd[2J such scope. (invalid_scope)"


def test_a_server_from_before_logins_is_named_as_such():
    assert "too old" in refusal(problem(404, "not_found")).detail


@pytest.mark.parametrize(
    "call", [lambda it: it.sign_in("ada", "password"), lambda it: it.set_password("password")]
)
def test_a_password_that_may_have_arrived_is_not_sent_again(call):
    with ScriptedServer(ME, HANG_UP, {}) as server, Client(server.url, "token") as client:
        client.me()
        with pytest.raises(ApiError, match="unreachable"):
            call(client)
    assert len(server.seen) == 2
