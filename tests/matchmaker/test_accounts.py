from urllib.parse import quote

import pytest

from tachiai_matchmaker import admin
from tachiai_matchmaker.model.names import read_name
from tachiai_matchmaker.players.keyring import Keyring
from tachiai_matchmaker.stores.sql import tables
from tachiai_shared.games import InvalidInput
from tachiai_shared.games.registry import GAMES
from tests.matchmaker.driving import Visitor, challenge, verified_record


@pytest.mark.parametrize("name", ["ab", "Niccolò", "白鵬", "हिन्दी", "a_b-9", "x" * 24, "สมชาย"])
def test_a_name_may_be_in_any_script(name):
    assert read_name(name) == name


@pytest.mark.parametrize(
    "name",
    ["a", "x" * 25, "a b", "a/b", "<b>", "ada\n", "a\u200db", "a\u3164", "\u0301a", "a\ufdfa"],
)
def test_a_name_holds_nothing_else(name):
    with pytest.raises(InvalidInput):
        read_name(name)


def test_names_are_unique_whatever_their_case_or_form(anyone):
    player = anyone.sign_up("Straße-é")
    for twin in ("STRASSE-É", "Straße-e\u0301", "Ｓtraße-é"):
        anyone.post("/v1/players", {"name": twin}, "name_taken")
        assert anyone.get(f"/v1/players/{quote(twin)}")["id"] == player.id
    anyone.post("/v1/players", {"name": "Steady"}, "name_taken")
    assert "name" in anyone.post("/v1/players", {"name": "a b"}, "invalid_request")["errors"]


def test_a_newcomer_is_provisional_and_a_house_bot_is_not(anyone, ada):
    assert ada.rating() == {"rating": 1500, "deviation": 350, "games": 0, "provisional": True}
    house = anyone.get("/v1/players/master")
    assert house["bot"]
    assert house["ratings"]["sumo"]["rating"] == GAMES["sumo"].ratings["master"]
    assert not house["ratings"]["sumo"]["provisional"]
    anyone.get("/v1/players/nobody", "not_found")


def test_a_token_is_stored_only_as_a_hash(server, ada):
    ada.queue()
    secret = ada.token.split(".")[-1]
    with server.context.engine.connect() as connection:
        assert secret not in str(connection.execute(tables.tokens.select()).all())
    hashes = [server.redis.hgetall(name) for name in server.redis.scan_iter(_type="hash")]
    assert ada.id in str(hashes)
    assert secret not in str(hashes)


def test_a_bad_token_is_refused_even_where_none_is_needed(anyone, ada, bob):
    for token in ("nonsense", ada.token + "0", ada.token.replace(ada.id, bob.id), "seat1.m.0.0"):
        Visitor(anyone.http, token).get("/v1/queues", "unauthorized")
    anyone.get("/v1/me", "unauthorized")


def test_each_device_has_a_token_that_is_revoked_at_once(ada, bob):
    made = ada.post("/v1/me/tokens", {"label": "phone"}, 201)
    phone = Visitor(ada.http, made["token"])
    listed = {item["label"]: item["current"] for item in phone.get("/v1/me/tokens")["items"]}
    assert listed == {"phone": True, None: False}
    bob.delete(f"/v1/me/tokens/{made['id']}", "not_found")
    ada.delete(f"/v1/me/tokens/{made['id']}", 204)
    phone.get("/v1/me", "unauthorized")
    assert ada.get("/v1/me")["name"] == "ada"


def test_a_request_that_read_a_token_before_its_revocation_does_not_revive_it(server, ada):
    with server.context.engine.connect() as connection:
        Keyring(server.context, connection, ada.id).clear()
        ada.get("/v1/me", "unauthorized")  # SQL still shows the token: nothing is committed.


def test_deleting_an_account_resigns_its_matches_and_erases_its_name(server, anyone, ada, bob):
    old = challenge(ada, bob)
    bob.resign(old)
    live = server.rated_match(ada, bob)
    offer = ada.post("/v1/challenges", {"game": "sumo", "opponent": "bob"})
    ada.queue("face-to-face")
    ada.delete("/v1/me", 204)

    ada.get("/v1/me", "unauthorized")
    anyone.get("/v1/players/ada", "not_found")
    match = bob.match(live)
    assert match["result"] == {"winners": [match["seat"]], "reason": "resigned"}
    assert match["players"][match["seat"]]["rating_change"] > 0
    assert bob.get(f"/v1/challenges/{offer['id']}")["status"] == "cancelled"
    assert not any(queue["waiting"] for queue in anyone.get("/v1/queues")["items"])
    bob.post(f"/v1/matches/{live}/rematch", expect="not_found")
    assert anyone.sign_up("ada").rating()["games"] == 0
    for shown in (verified_record(bob, old), *anyone.get("/v1/matches")["items"]):
        assert {player["name"] for player in shown["players"]} == {None, "bob"}


def test_the_operator_resets_a_lost_token(server, ada):
    ada.get("/v1/me")
    token = admin.reset_token(server.settings, "ADA")
    ada.get("/v1/me", "unauthorized")
    assert Visitor(ada.http, token).get("/v1/me")["id"] == ada.id
    for name in ("nobody", "steady"):
        with pytest.raises(admin.AdminError, match=name):
            admin.reset_token(server.settings, name)


def test_a_ban_shuts_a_player_out_until_it_is_lifted(server, anyone, ada, bob):
    id = challenge(server.set_standing(ada), bob)
    admin.ban(server.settings, "ada")
    assert bob.match(id)["result"]["reason"] == "resigned"
    assert "banned" in ada.get("/v1/me", "unauthorized")["detail"]
    server.redis.flushall()
    ada.queue(expect="unauthorized")
    anyone.post("/v1/players", {"name": "ada"}, "name_taken")
    bob.post("/v1/challenges", {"game": "sumo", "opponent": "ada"}, "not_found")
    assert anyone.get("/v1/leaderboards/sumo")["items"] == []
    admin.unban(server.settings, "ada")
    assert ada.queue()["status"] == "waiting"


def test_the_operator_aborts_a_match_unrated(server, ada, bob):
    id = server.rated_match(ada, bob)
    admin.abort(server.settings, id)
    assert ada.match(id)["abort_reason"] == "operator"
    assert ada.rating()["games"] == 0
    for match_id, said in ((id, "over already"), ("m_none", "No match")):
        with pytest.raises(admin.AdminError, match=said):
            admin.abort(server.settings, match_id)


def test_me_has_a_new_version_for_each_piece_of_news(server, ada, bob):
    versions = []

    def me():
        versions.append((found := ada.get("/v1/me"))["version"])
        assert ada.get("/v1/me")["version"] == found["version"]
        return found

    me()
    ticket = ada.queue()
    assert me()["ticket"] == ticket
    offer = bob.post("/v1/challenges", {"game": "sumo", "opponent": "ada"})
    assert me()["challenges"] == [offer]
    id = ada.post(f"/v1/challenges/{offer['id']}/accept")["match"]
    (listed,) = me()["matches"]
    assert listed.items() <= ada.match(id).items()
    bob.resign(id)
    assert me()["matches"] == []
    assert versions == sorted(set(versions))


@pytest.mark.parametrize(
    "name", ["m\u0430ster", "\u041cASTER", "rnaster", "Anonymous", "an0nimo", "\u0456van", "lvan"]
)
def test_a_name_that_passes_for_another_is_refused(anyone, name):
    anyone.sign_up("Ivan")
    anyone.post("/v1/players", {"name": name}, "name_taken")
    anyone.get(f"/v1/players/{name}", "not_found")


def test_names_that_merely_resemble_each_other_are_all_free(anyone):
    for name in ("ali", "all", "rene", "rené", "Мария", "maria", "山田", "علي"):
        anyone.sign_up(name)


def test_a_deleted_accounts_name_leaves_its_challenges_and_is_free(anyone, ada, bob):
    offers = [
        ada.post("/v1/challenges", {"game": "sumo", "opponent": "bob"}),
        bob.post("/v1/challenges", {"game": "sumo", "opponent": "ada"}),
        bob.post("/v1/challenges", {"game": "sumo"}),
    ]
    ada.post(f"/v1/challenges/{offers[2]['id']}/accept")
    ada.delete("/v1/me")
    for offer in offers:
        closed = anyone.get(f"/v1/challenges/{offer['id']}")
        assert {closed[role]["name"] for role in ("challenger", "opponent")} == {None, "bob"}
    assert anyone.post("/v1/players/by-id/deleted", {"ids": [ada.id, bob.id]}) == {
        "deleted": [ada.id]
    }
    anyone.sign_up("\u0430da")


def test_a_sign_up_with_a_long_key_can_be_repeated(anyone):
    body, key = {"name": "ada", "label": "phone"}, "5d0c" * 8
    made = anyone.post("/v1/players", body, key=key)
    assert anyone.post("/v1/players", body, key=key) == made
    anyone.post("/v1/players", body, "name_taken", key="f" + key)
    ada = Visitor(anyone.http, made["token"])
    (token,) = ada.get("/v1/me/tokens")["items"]
    assert token["label"] == "phone"
    ada.delete(f"/v1/me/tokens/{token['id']}")
    anyone.post("/v1/players", body, "name_taken", key=key)
    for expect in (201, "name_taken"):
        anyone.post("/v1/players", {"name": "bob"}, expect, key="easy to guess")
