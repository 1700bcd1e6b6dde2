"""What a token may do, and for how long."""

import pytest

from tachiai_matchmaker.model.times import now_ms
from tachiai_matchmaker.stores.sql.token_uses import TokenUses
from tachiai_shared.scopes import SCOPES
from tests.matchmaker.access.granting import application
from tests.matchmaker.driving import challenge, mover_first


def listed(player):
    return {token["label"]: token for token in player.get("/v1/me/tokens")["items"]}


def test_a_token_with_fewer_scopes_or_an_expiry_has_the_new_prefix(ada):
    assert ada.new_token().token.startswith("tachiai1.")
    assert ada.new_token(scopes=list(SCOPES)).token.startswith("tachiai1.")
    for terms in ({"scopes": ["play"]}, {"scopes": []}, {"expires_in": 60}):
        assert ada.new_token(**terms).token.startswith("tachiai2.")


def test_the_list_shows_scopes_expiry_and_last_use_to_every_process(server, ada, monkeypatch):
    bot = ada.new_token(label="bot", scopes=["lab", "play", "lab"], expires_in=60)
    assert listed(ada)[None]["scopes"] == list(SCOPES)
    shown = listed(ada)["bot"]
    assert shown["scopes"] == ["read", "play", "lab"]
    assert shown["expires_at"] > shown["created_at"]
    assert (shown["last_used_at"], shown["application"]) == (None, None)
    bot.get("/v1/queues")
    assert (used := listed(ada)["bot"]["last_used_at"]) >= shown["created_at"]
    server.context.token_uses.write(server.context.engine)
    monkeypatch.setattr(server.context, "token_uses", TokenUses())
    assert listed(ada)["bot"]["last_used_at"] == used


def test_editing_a_tokens_text_widens_nothing(ada):
    token = ada.new_token(scopes=["play"], expires_in=60).token
    _, id, scopes, expires, secret = token.split(".")
    for edited in (
        token.replace(scopes, "read-play-account"),
        token.replace(expires, "0"),
        f"tachiai1.{id}.{secret}",
    ):
        ada.with_token(edited).get("/v1/me", "unauthorized")


def test_no_token_makes_a_wider_one(ada):
    manager = ada.new_token(scopes=["account", "lab"])
    assert manager.post("/v1/me/tokens", {"scopes": ["lab"]})["scopes"] == ["read", "lab"]
    for body in ({}, {"scopes": ["play"]}):
        assert manager.post("/v1/me/tokens", body, "insufficient_scope")["scope"] == "play"
    manager.post("/v1/me/sign-in-links", expect="insufficient_scope")
    manager.set_password(expect="insufficient_scope")
    manager.post("/v1/sessions/cookie", expect=403)
    with pytest.raises(AssertionError, match="insufficient_scope"):
        application(manager)


def test_no_token_makes_a_longer_lived_one(ada):
    brief = ada.new_token(label="brief", expires_in=60)
    ends = listed(ada)["brief"]["expires_at"]
    for body in ({}, {"expires_in": 61}):
        assert brief.post("/v1/me/tokens", body)["expires_at"] == ends
    assert brief.post("/v1/me/tokens", {"expires_in": 10})["expires_at"] < ends
    assert application(brief).get("/v1/me/access")["token"]["expires_at"] == ends
    brief.post("/v1/me/sign-in-links", expect="forbidden")
    brief.set_password(expect="forbidden")


def test_an_expired_token_cannot_even_move_and_frees_its_place(ada, bob, later):
    id = challenge(ada, bob)
    mover = mover_first(id, ada, bob)[0]
    brief = [mover.new_token(expires_in=60) for _ in range(19)][-1]
    match = brief.match(id)
    mover.post("/v1/me/tokens", expect="rate_limited")
    later(61)
    brief.act(match, expect="unauthorized")
    assert len(mover.get("/v1/me/tokens")["items"]) == 1
    mover.new_token()


def test_an_expired_token_is_deleted_but_not_for_a_wrong_clock(server, ada, later, monkeypatch):
    gone, kept = ada.new_token(expires_in=60), ada.new_token(expires_in=600)
    right = now_ms()
    monkeypatch.setattr(server.context.steady_clock, "now_ms", lambda: right + 61_000)
    later(86_400)
    ada.new_token()
    later(-86_400)
    gone.get("/v1/me", "unauthorized")
    kept.get("/v1/me")


@pytest.mark.parametrize("scopes", [[], ["organise", "lab", "programs", "account"]])
def test_without_play_a_token_sees_its_own_match_as_a_spectator(anyone, ada, bob, scopes):
    id = challenge(ada, bob, "face-to-face")
    mover = mover_first(id, ada, bob)[0]
    reader = mover.new_token(scopes=scopes)
    for part in ("seat", "view", "legal_actions"):
        assert reader.match(id)[part] == anyone.match(id)[part] != mover.match(id)[part]
    assert reader.events(id) == anyone.events(id) != mover.events(id)
    assert [match["id"] for match in reader.get("/v1/me")["matches"]] == [id]


def test_a_read_token_renews_no_ticket_and_no_presence(server, anyone, ada, bob):
    readers = [player.new_token(scopes=[]) for player in (ada, bob)]
    tickets = [ada.queue("sumo"), bob.queue("face-to-face")]
    server.context.presence.flush()
    server.redis.delete(*server.redis.keys("*:seen:*"))
    for _ in range(2):
        server.pass_time(20)
        readers[0].get("/v1/me")
        bob.get("/v1/me")
    assert [anyone.get(f"/v1/players/{name}")["online"] for name in ("ada", "bob")] == [False, True]
    assert ada.ticket(tickets[0])["status"] == "expired"
    assert bob.ticket(tickets[1])["status"] == "waiting"


def test_a_read_token_does_not_count_as_showing_up(server, ada, bob):
    reader = ada.new_token(scopes=[])
    tickets = [player.queue() for player in (ada, bob)]
    server.pass_time(1)
    id = bob.ticket(tickets[1])["match"]
    bob.match(id)
    reader.match(id)
    reader.events(id)
    server.pass_time(31)
    assert bob.match(id)["status"] == "aborted"


@pytest.mark.parametrize("path", ["?after=0&wait=1", "/events?wait=1"])
def test_a_token_that_is_revoked_while_it_waits_gets_no_cards(server, ada, bob, monkeypatch, path):
    id, app, wait = challenge(ada, bob), application(ada), server.context.news.wait

    def revoked_meanwhile(*arguments):
        ada.form("/oauth/revoke", token=app.token)
        return wait(*arguments)

    monkeypatch.setattr(server.context.news, "wait", revoked_meanwhile)
    app.get(f"/v1/matches/{id}{path}", "unauthorized")
