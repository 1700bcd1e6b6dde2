"""Passwords, signing in, sign-in links, and the limits on guesses."""

import unicodedata

import pytest
import segno
from sqlalchemy import select

from tachiai_matchmaker import admin
from tachiai_matchmaker.players import access, sessions
from tachiai_matchmaker.stores.sql import tables
from tachiai_shared.http.problems import Problem
from tests.matchmaker.access import granting
from tests.matchmaker.access.granting import link_body
from tests.matchmaker.driving import PASSWORD


def guess(visitor, name="ada", password="wrong guess"):
    return visitor.send_once("POST", "/v1/sessions", {"name": name, "password": password})


def all_stored(server):
    with server.context.engine.connect() as connection:
        return str([connection.execute(select(it)).all() for it in tables.metadata.sorted_tables])


@pytest.fixture
def quick_hashes(monkeypatch):
    """For tests of the counting, which make many guesses: only the right password is hashed."""
    aside = sessions.run_aside
    monkeypatch.setattr(sessions, "run_aside", lambda *it: it[-1] == PASSWORD and aside(*it))


def test_a_password_signs_in_with_a_new_token(anyone, ada):
    assert guess(anyone, password=PASSWORD).status_code == 401
    assert not ada.get("/v1/me/access")["has_password"]
    ada.set_password()
    phone = anyone.with_token("a stale token").sign_in("ADA", label="phone")
    assert phone.token != ada.token
    access = phone.get("/v1/me/access")
    assert access["has_password"]
    assert (access["token"]["label"], access["token"]["session"]) == ("phone", True)
    refusals = [guess(anyone, name).json() for name in ("ada", "nobody", "random")]
    assert refusals[0]["status"] == 401
    assert refusals[0] == refusals[1] == refusals[2]


@pytest.mark.parametrize("password", [" " * 8, "nul\0 and\ttab", "🂡" * 1024])
def test_a_password_may_have_any_characters_and_all_count(anyone, ada, password):
    ada.set_password(password)
    assert guess(anyone, password=password[:-1]).status_code == 401
    anyone.sign_in("ada", password)


def test_an_accent_is_the_same_however_a_keyboard_writes_it(anyone, ada):
    ada.set_password(unicodedata.normalize("NFD", "perché città"))
    anyone.sign_in("ada", unicodedata.normalize("NFC", "perché città"))


@pytest.mark.parametrize("password", ["seven 7", "secret" * 200, 12345678, ["secret"]])
def test_a_bad_password_is_refused_without_being_quoted(ada, password):
    refusal = ada.set_password(password, "invalid_request")
    assert list(refusal["errors"]) == ["password"]
    assert not any(part in str(refusal) for part in ("seven", "secret", "12345678"))


def test_only_hashes_are_stored(server, anyone, ada):
    ada.set_password()
    secrets = [PASSWORD, anyone.sign_in("ada").token, granting.allow(ada)]
    secrets += [link_body(ada.post("/v1/me/sign-in-links", {"password": PASSWORD}))["code"]]
    secrets += [granting.new_device(anyone)["device_code"]]
    stored = all_stored(server)
    assert "$argon2id$v=19$m=19456,t=2,p=1$" in stored
    assert [it for it in secrets if it in stored] == []


def test_the_first_password_takes_account_from_all_other_tokens(anyone, ada):
    pasted = [ada.new_token(), ada.new_token(expires_in=600)]
    link, code = pasted[0].post("/v1/me/sign-in-links"), granting.allow(pasted[0])
    ada.set_password()
    for token in pasted:
        assert "account" not in token.get("/v1/me/access")["token"]["scopes"]
        token.delete(f"/v1/tickets/{token.queue()['id']}")
        for method, path, body in [
            ("GET", "/v1/me/tokens", None),
            ("POST", "/v1/me/tokens", {"scopes": []}),
            ("DELETE", f"/v1/me/tokens/{ada.get('/v1/me/access')['token']['id']}", None),
            ("PUT", "/v1/me/password", {"password": PASSWORD, "current": PASSWORD}),
            ("POST", "/v1/me/sign-in-links", {"password": PASSWORD}),
            ("DELETE", "/v1/me", {"password": PASSWORD}),
            ("POST", "/v1/consents/app", granting.query()),
            ("POST", "/v1/consents/device/preview", {"user_code": "x"}),
            ("POST", "/v1/consents/device", {"user_code": "x", "allow": True}),
        ]:
            token.call(method, path, body, "insufficient_scope")
    anyone.post("/v1/sessions", link_body(link), "unauthorized")
    granting.exchange(anyone, code, "invalid_grant")
    assert len(ada.get("/v1/me/tokens")["items"]) == 3


def test_of_two_first_passwords_at_once_only_one_is_set(anyone, ada, monkeypatch):
    pasted, aside = ada.new_token(), access.run_aside

    def overtaken(*arguments):
        monkeypatch.undo()
        ada.set_password()
        return aside(*arguments)

    monkeypatch.setattr(access, "run_aside", overtaken)
    pasted.set_password("the stranger's", "insufficient_scope")
    anyone.sign_in("ada")


def test_a_sign_in_that_a_reset_overtakes_gets_no_token(server, anyone, ada, monkeypatch):
    ada.set_password()
    monkeypatch.setattr(sessions, "run_aside", lambda *_: admin.reset_token(server.settings, "ada"))
    assert guess(anyone, password=PASSWORD).status_code == 401


@pytest.mark.parametrize(
    ("method", "path", "body", "field"),
    [
        ("DELETE", "/v1/me", {}, "password"),
        ("POST", "/v1/me/sign-in-links", {}, "password"),
        ("POST", "/v1/me/tokens", {}, "password"),
        ("POST", "/v1/me/tokens", {"scopes": ["account"]}, "password"),
        ("PUT", "/v1/me/password", {"password": "another one"}, "current"),
    ],
)
def test_once_there_is_a_password_these_need_it(ada, method, path, body, field):
    ada.set_password()
    ada.new_token(scopes=["play"])
    ada.call(method, path, body or None, "password_required")
    ada.call(method, path, body | {field: "wrong guess"}, "wrong_password")
    ada.call(method, path, body | {field: PASSWORD})


def test_changing_the_password_signs_the_others_out_only_if_asked(anyone, ada):
    ada.set_password()
    phone, app = anyone.sign_in("ada"), granting.application(ada)
    ada.set_password("the second", current=PASSWORD)
    assert guess(anyone, password=PASSWORD).status_code == 401
    assert len(phone.get("/v1/me/tokens")["items"]) == 3
    ada.set_password("the third", current="the second", sign_out_others=True)
    for other in (phone, app):
        other.get("/v1/me", "unauthorized")
    assert [token["current"] for token in ada.get("/v1/me/tokens")["items"]] == [True]


def test_signing_in_at_the_limit_drops_the_least_recently_used_session(anyone, ada, later):
    ada.set_password()
    bots = [ada.new_token(scopes=["play"]) for _ in range(17)]
    older, stalest = anyone.sign_in("ada"), anyone.sign_in("ada")
    later(1)
    older.get("/v1/me")
    newest = anyone.sign_in("ada")
    stalest.get("/v1/me", "unauthorized")
    for kept in (ada, older, *bots):
        kept.get("/v1/me")
    assert len(newest.get("/v1/me/tokens")["items"]) == 20


def test_with_no_session_to_drop_signing_in_goes_just_one_over(anyone, ada):
    ada.set_password()
    for _ in range(19):
        ada.new_token(scopes=[])
    for _ in range(2):
        assert len(anyone.sign_in("ada").get("/v1/me/tokens")["items"]) == 21


def test_a_link_signs_in_once_and_keeps_its_secret_in_the_fragment(anyone, ada, bob):
    link = ada.post("/v1/me/sign-in-links", expect=201)
    assert link["url"] == f"http://tachiai/#/sign-in/ada/{link_body(link)['code']}"
    drawn = segno.make_qr(link["url"], error="m", mask=2).matrix
    assert [bytearray(map(int, row)) for row in link["qr"]] == list(drawn)
    anyone.post("/v1/sessions", link_body(link) | {"name": "bob"}, "unauthorized")
    made = anyone.post("/v1/sessions", link_body(link), 201)
    assert anyone.with_token(made["token"]).get("/v1/me")["name"] == "ada"
    anyone.post("/v1/sessions", link_body(link), "unauthorized")


def test_a_link_ends_after_ten_minutes_with_its_maker_or_after_twenty_more(anyone, ada, later):
    laptop = ada.new_token()
    crowded_out = ada.post("/v1/me/sign-in-links")
    later(1)
    kept = [ada.post("/v1/me/sign-in-links") for _ in range(19)]
    orphan = laptop.post("/v1/me/sign-in-links")
    ada.form("/oauth/revoke", token=laptop.token)
    for link in (crowded_out, orphan):
        anyone.post("/v1/sessions", link_body(link), "unauthorized")
    later(540)
    anyone.post("/v1/sessions", link_body(kept[0]), 201)
    later(60)
    anyone.post("/v1/sessions", link_body(kept[1]), "unauthorized")


def test_an_applications_or_a_devices_code_is_no_sign_in_link(anyone, ada):
    granting.answer(ada, device := granting.new_device(anyone))
    for code in (granting.allow(ada), device["device_code"]):
        anyone.post("/v1/sessions", {"name": "ada", "code": code}, "unauthorized")


def test_the_operators_reset_clears_the_password_and_every_code(server, anyone, ada):
    ada.set_password()
    link, code = ada.post("/v1/me/sign-in-links", {"password": PASSWORD}), granting.allow(ada)
    granting.answer(ada, device := granting.new_device(anyone))
    earlier = admin.reset_with_link(server.settings, "ada", "https://play.example")
    url = admin.reset_with_link(server.settings, "ada", "https://play.example")
    ada.get("/v1/me", "unauthorized")
    assert guess(anyone, password=PASSWORD).status_code == 401
    for ended in (link, {"url": earlier}):
        anyone.post("/v1/sessions", link_body(ended), "unauthorized")
    granting.exchange(anyone, code, "invalid_grant")
    granting.poll(anyone, device, "invalid_grant")
    anyone.with_token(anyone.post("/v1/sessions", link_body({"url": url}))["token"]).set_password()


def test_a_banned_account_cannot_sign_in_and_a_deleted_one_leaves_no_password(server, anyone, ada):
    ada.set_password()
    code = granting.allow(ada)
    admin.ban(server.settings, "ada")
    assert guess(anyone, password=PASSWORD).json()["banned"]
    assert "banned" not in guess(anyone).json()
    granting.exchange(anyone, code, "invalid_grant")
    admin.unban(server.settings, "ada")
    ada.call("DELETE", "/v1/me", {"password": PASSWORD}, 204)
    assert not any(left in all_stored(server) for left in ("argon2", "app.example"))
    anyone.sign_up("ada")
    assert guess(anyone, password=PASSWORD).status_code == 401


def test_guesses_from_one_address_are_slowed_and_the_owner_is_not(server, ada, later, quick_hashes):
    ada.set_password()
    stranger = server.visitor_at("192.0.2.1")
    assert [guess(stranger).status_code for _ in range(30)] == [401] * 5 + [429] * 25
    refusal = guess(stranger, password=PASSWORD)
    assert refusal.json()["limit"] == "guesses"
    assert 0 < int(refusal.headers["Retry-After"]) <= 30
    server.visitor_at("192.0.2.2").sign_in("ada")
    later(30)
    assert [guess(stranger).status_code for _ in range(2)] == [401, 429]


def test_guesses_from_many_addresses_get_one_each_and_lock_nobody_out(server, ada, quick_hashes):
    ada.set_password()
    strangers = [server.visitor_at(f"192.0.2.{number}") for number in range(10)]
    tried = [sum(guess(it).status_code == 401 for _ in range(6)) for it in strangers]
    assert tried == [5] * 4 + [1] * 6
    server.visitor_at("198.51.100.1").sign_in("ada")
    at_home = [guess(ada, password=it).status_code for it in ("a typo..", "another.", PASSWORD)]
    assert at_home == [401, 401, 201]


def test_one_address_cannot_try_many_accounts_nor_stop_its_regulars(anyone, ada, quick_hashes):
    ada.set_password()
    names = [anyone.sign_up().name for _ in range(10)]
    statuses = [guess(anyone, name).status_code for name in names * 5]
    assert statuses[:40] == [401] * 40
    assert statuses[40:].count(429) >= 9  # One may have been repaid meanwhile.
    anyone.sign_in("ada")


def test_right_passwords_are_not_counted(server, ada):
    ada.set_password()
    assert {
        guess(server.visitor_at("192.0.2.1"), password=PASSWORD).status_code for _ in range(7)
    } == {201}


def test_a_password_that_the_server_was_too_busy_to_try_is_not_counted(anyone, ada, monkeypatch):
    def busy(*_):
        raise Problem("unavailable", "The work was cut short.")

    ada.set_password()
    monkeypatch.setattr(sessions, "run_aside", busy)
    assert {guess(anyone, password=PASSWORD).status_code for _ in range(7)} == {503}


def test_a_stolen_token_guesses_slowly_and_hinders_no_other(anyone, ada):
    ada.set_password()
    stolen = anyone.sign_in("ada")
    for expected in ["wrong_password"] * 5 + ["rate_limited"]:
        stolen.call("DELETE", "/v1/me", {"password": "wrong guess"}, expected)
    ada.set_password("a new one", current=PASSWORD, sign_out_others=True)
