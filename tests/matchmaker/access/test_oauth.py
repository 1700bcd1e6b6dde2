"""OAuth's flows. A number in brackets is the section of RFC 9700 that asks for the rule."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from authlib.oauth2.rfc8414 import AuthorizationServerMetadata

from tachiai_matchmaker.oauth.issuing import MOST_TOKENS
from tests.matchmaker.access.granting import (
    CHALLENGE,
    REDIRECT,
    VERIFIER,
    allow,
    answer,
    application,
    exchange,
    exchange_form,
    new_device,
    parameters,
    poll,
    poll_form,
    query,
)

METADATA = "/.well-known/oauth-authorization-server"


def preview(visitor, **changes):
    return visitor.post("/v1/consents/app/preview", query(**changes), 200)


def test_the_metadata_is_valid_and_offers_only_s256(server):
    """[2.6, 2.1.1]"""
    metadata = server.visitor_at(url="https://play.example").get(METADATA)
    AuthorizationServerMetadata(metadata).validate()
    assert metadata["issuer"] == "https://play.example"
    assert metadata["code_challenge_methods_supported"] == ["S256"]
    assert "account" not in metadata["scopes_supported"]


def test_an_application_gets_a_narrow_token_over_plain_http(anyone, ada):
    """[2.3], and the issuer against mix-ups [4.4]."""
    shown = preview(anyone)
    assert shown["application"] == {"name": "Board", "origin": "https://app.example"}
    assert (shown["scopes"], shown["fault"]) == (["read", "play"], None)
    back = {"tab": "1", "state": "a&b", "iss": "http://tachiai"}
    assert parameters(shown["refusal"]).items() >= (back | {"error": "access_denied"}).items()
    given = parameters(ada.post("/v1/consents/app", query())["redirect"])
    response = anyone.http.post("/oauth/token", data=exchange_form(given.pop("code")))
    assert given == back
    assert response.headers["Cache-Control"] == "no-store"
    token = response.json()
    assert token.keys() == {"access_token", "token_type", "scope", "expires_in"}
    assert token["expires_in"] == pytest.approx(365 * 86400, abs=60)
    app = anyone.with_token(token["access_token"])
    app.queue()
    app.post("/v1/me/tokens", expect="insufficient_scope")
    app.delete("/v1/me", "insufficient_scope")
    app.post("/v1/consents/app", query(), "insufficient_scope")
    listed = ada.get("/v1/me/tokens")["items"][0]
    assert (listed["application"], listed["scopes"]) == (shown["application"], shown["scopes"])
    ada.delete(f"/v1/me/tokens/{listed['id']}")
    app.get("/v1/me", "unauthorized")


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"code_challenge": None, "code_challenge_method": None}, "invalid_request"),
        ({"code_challenge_method": None}, "invalid_request"),
        ({"code_challenge_method": ""}, "invalid_request"),
        ({"code_challenge_method": "plain"}, "invalid_request"),
        ({"code_challenge": "short"}, "invalid_request"),
        ({"response_type": "token"}, "unsupported_response_type"),
        ({"response_type": 'code "é'}, "unsupported_response_type"),
        ({"response_type": None}, "invalid_request"),
        ({"scope": "play account"}, "invalid_scope"),
        ({"scope": "everything"}, "invalid_scope"),
    ],
)
def test_a_faulty_request_gets_no_code_and_only_an_address_to_go_back_to(ada, changes, error):
    """PKCE is required [2.1.1], there is no implicit grant [2.1.2], and no redirect [4.11.2]."""
    shown = preview(ada, **changes)
    assert shown["fault"]["error"] == error
    assert shown["application"]["origin"] == "https://app.example"
    assert parameters(shown["refusal"]).items() >= {"error": error, "state": "a&b"}.items()
    ada.post("/v1/consents/app", query(**changes), "invalid_request")


@pytest.mark.parametrize(
    ("redirect", "origin"),
    [
        ("HTTPS://App.Example:443", "https://app.example"),
        ("http://127.0.0.1:5173/@good.example", "http://127.0.0.1:5173"),
        ("http://[::1]:9/?to=https://good.example", "http://[::1]:9"),
        ("com.example.app:/back", "com.example.app:"),
        ("com.example.app://back", "com.example.app:"),
    ],
)
def test_an_application_is_known_by_its_redirects_origin(ada, redirect, origin):
    app = application(ada, redirect_uri=redirect)
    assert app.get("/v1/me/access")["token"]["application"] == {"name": "Board", "origin": origin}


@pytest.mark.parametrize(
    "redirect",
    [
        None,
        "javascript:alert(1)",
        "javascript://a.example/%0aalert(1)",
        "data:text/html,a.b:/",
        "file:///tmp/a",
        "myapp://back",
        "//app.example",
        "/back",
        "https://good.example@app.example/",
        "https://app.example\\@good.example/",
        "https://app.example\\.good.example/",
        "https://app.example\t.good.example/",
        " https://app.example/",
        "https://app.example/\n",
        "https://app.example/#back",
        "https://аpp.example/",
        "https://app.example:99999/",
        "https://[1.2]/",
        "https://1.2.3.4.5/",
        "http://0x7f.1/",
        "com.example.app://[back",
        "https://app.example/" + "a" * 2000,
    ],
)
def test_any_other_redirect_is_refused_with_nowhere_to_go(ada, redirect):
    """[4.1]"""
    for changes in ({}, {"response_type": "token"}):
        shown = preview(ada, redirect_uri=redirect, **changes)
        assert (shown["application"], shown["refusal"]) == (None, None)
    assert "redirect_uri" in preview(ada, redirect_uri=redirect)["fault"]["description"]
    ada.post("/v1/consents/app", query(redirect_uri=redirect), "invalid_request")


@pytest.mark.parametrize("name", [None, " ", "x" * 101, "a\u202eb", "a\0b", "a\nb"])
def test_a_name_that_could_hide_text_is_refused(anyone, name):
    assert preview(anyone, client_id=name)["fault"]["error"] == "invalid_client"
    anyone.form("/oauth/device", "invalid_client", client_id=name, scope="play")


def test_a_repeated_parameter_is_refused(ada):
    twice = {"query": query()["query"] + "&redirect_uri=https://other.example/"}
    assert ada.post("/v1/consents/app/preview", twice)["refusal"] is None
    ada.post("/v1/consents/app", twice, "invalid_request")
    exchange(ada, [allow(ada), "another"], "invalid_request")


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"code_verifier": None}, "invalid_request"),
        ({"code_verifier": CHALLENGE}, "invalid_grant"),
        ({"client_id": "Other"}, "invalid_grant"),
        ({"redirect_uri": REDIRECT + "&b=2"}, "invalid_grant"),
        ({"redirect_uri": None}, "invalid_grant"),
        ({"grant_type": "password", "username": "ada"}, "unsupported_grant_type"),
        ({"grant_type": "client_credentials"}, "unsupported_grant_type"),
        ({"grant_type": 'refresh_token"é'}, "unsupported_grant_type"),
    ],
)
def test_a_code_is_bound_to_its_verifier_client_and_redirect(anyone, ada, changes, error):
    """Injection [4.5], downgrade [4.8], exact matching [4.1.3], and no password grant [2.4]."""
    code = allow(ada)
    exchange(anyone, code, error, **changes)
    assert exchange(anyone, code, scope="play lab")["scope"] == "read play"


def test_a_code_that_comes_again_revokes_its_token(anyone, ada):
    """[4.2.4] Without the verifier it does nothing, or a leaked code would sign the player out."""
    code = allow(ada)
    app = anyone.with_token(exchange(anyone, code)["access_token"])
    exchange(anyone, code, "invalid_grant", code_verifier=VERIFIER[::-1])
    app.get("/v1/me")
    exchange(anyone, code, "invalid_grant")
    app.get("/v1/me", "unauthorized")


def test_codes_expire(anyone, ada, later):
    code, allowed, waiting = allow(ada), new_device(anyone), new_device(anyone)
    answer(ada, allowed)
    later(121)
    exchange(anyone, code, "invalid_grant")
    later(480)
    poll(anyone, allowed, "expired_token")
    answer(ada, waiting, expect="not_found")
    later(600)
    new_device(anyone)
    poll(anyone, allowed, "invalid_grant")
    assert len(ada.get("/v1/me/tokens")["items"]) == 1


def test_of_many_requests_at_once_with_one_code_one_gets_a_token(anyone, ada):
    answer(ada, device := new_device(anyone))
    for form in (exchange_form(allow(ada)), poll_form(device)):
        with ThreadPoolExecutor(8) as pool:
            sent = [pool.submit(anyone.http.post, "/oauth/token", data=form) for _ in range(8)]
        assert sorted(it.result().status_code for it in sent) == [200] + [400] * 7


def test_a_token_counts_only_in_its_header(anyone, ada):
    """[4.3.2]"""
    anyone.get(f"/v1/me?access_token={ada.token}", "unauthorized")


def test_a_library_may_name_its_client_in_the_header_but_not_send_json(anyone, ada):
    form = exchange_form(allow(ada), client_id=None)
    assert "urlencoded" in anyone.http.post("/oauth/token", json=form).json()["error_description"]
    assert anyone.http.post("/oauth/token", data=form, auth=("Board", "")).status_code == 200


def test_a_devices_code_is_typed_and_gives_one_token(anyone, ada, bob):
    device = new_device(anyone)
    assert device["verification_uri"] == "http://tachiai/device"
    assert "verification_uri_complete" not in device
    poll(anyone, device, "authorization_pending")
    typed = {"user_code": f" {device['user_code'].lower().replace('-', ' ')}"}
    shown = ada.post("/v1/consents/device/preview", typed)
    assert shown == {"application": {"name": "Bridge", "origin": None}, "scopes": ["read", "play"]}
    answer(ada, device)
    answer(bob, device, expect="not_found")
    poll(anyone, device, "invalid_grant", client_id="Other")
    exchange(anyone, device["device_code"], "invalid_grant", client_id="Bridge")
    bridge = anyone.with_token(poll(anyone, device)["access_token"])
    poll(anyone, device, "invalid_grant")
    assert bridge.get("/v1/me")["name"] == "ada"
    bridge.delete("/v1/me", "insufficient_scope")


def test_a_device_can_be_denied_and_never_gets_account(anyone, ada):
    new_device(anyone, "invalid_scope", scope="account")
    answer(ada, device := new_device(anyone), allow=False)
    poll(anyone, device, "access_denied")
    answer(ada, device, expect="not_found")


def test_guesses_at_a_devices_code_are_limited_by_account_and_address(server, anyone, ada):
    device = new_device(anyone)

    def guesses(player):
        sent = ("POST", "/v1/consents/device/preview", {"user_code": "AAAA-AAAA"})
        return [player.send_once(*sent).status_code for _ in range(11)].count(404)

    assert guesses(ada) == 10
    answer(ada, device, expect="rate_limited")
    assert sum(guesses(anyone.sign_up()) for _ in range(5)) in (30, 31)  # One may be repaid.
    answer(server.visitor_at("192.0.2.1").sign_up(), device)


def test_an_address_may_have_a_hundred_device_codes(server, anyone):
    for _ in range(100):
        new_device(anyone)
    assert new_device(anyone, 429)["limit"] == "device_codes"
    new_device(server.visitor_at("192.0.2.1"))


def test_a_holder_revokes_its_token_and_any_other_text_does_nothing(anyone, ada):
    app = application(ada)
    for text in ("nonsense", ada.token + "0", "tachiai1.p_\0.a"):
        anyone.form("/oauth/revoke", token=text)
    anyone.form("/oauth/revoke", "invalid_request", client_id="Board")
    anyone.form("/oauth/revoke", token=app.token, client_id="Board", token_type_hint="any")
    app.get("/v1/me", "unauthorized")
    ada.get("/v1/me")


def test_an_application_that_signs_in_often_drops_only_its_own_tokens(ada, later):
    other, first = application(ada, client_id="Other"), application(ada)
    later(1)
    for _ in range(MOST_TOKENS - 1):
        application(ada)
    first.get("/v1/me", "unauthorized")
    other.get("/v1/me")
    assert len(ada.new_token().get("/v1/me/tokens")["items"]) == MOST_TOKENS + 2
