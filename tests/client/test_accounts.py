"""A `Client`'s login, tokens and password, on a real server."""

import pytest

from tachiai import ApiError, Client
from tests.cli.connected import new_player

PASSWORD = "correct horse ☃"


def refusal(call, *arguments, **options):
    with pytest.raises(ApiError) as caught:
        call(*arguments, **options)
    return caught.value


@pytest.mark.slow
def test_a_login_plays_for_the_account_but_cannot_manage_it(up):
    def approve(address, code):
        assert address == f"{up.url}/device"
        owner.request("POST", "/v1/consents/device", {"user_code": code, "allow": True})

    with new_player(up.url) as owner, Client(up.url) as client:
        assert client.login(application="Zoë's bridge", show=approve)["name"] == owner.name
        assert client.practice("sumo", "random")["seat"] is not None
        [listed] = [it for it in owner.tokens() if it["application"]]
        assert (listed["application"]["name"], listed["scopes"]) == (
            "Zoë's bridge",
            ["read", "play"],
        )
        for call in (client.new_token, client.delete_account):
            error = refusal(call)
            assert (error.code, error.problem["scope"]) == ("insufficient_scope", "account")
        client.logout()
        assert (client.token, len(owner.tokens())) == (None, 1)
        assert refusal(client.login, "account").code == "invalid_scope"


def test_a_password_signs_in_and_guards_new_tokens_and_the_account(up):
    with new_player(up.url) as owner, Client(up.url) as other:
        owner.set_password(PASSWORD)
        assert refusal(other.sign_in, owner.name, "not this one").code == "unauthorized"
        assert other.sign_in(owner.name, PASSWORD, label="laptop")["label"] == "laptop"
        assert refusal(other.new_token).code == "password_required"
        assert "account" in other.new_token(password=PASSWORD)["scopes"]
        narrow = other.new_token("ci", scopes=["lab"], expires_in=60)
        assert (narrow["scopes"], bool(narrow["expires_at"])) == (["read", "lab"], True)
        other.revoke_token(narrow["id"])
        assert narrow["id"] not in [it["id"] for it in other.tokens()]
        other.set_password("another one", current=PASSWORD, sign_out_others=True)
        assert refusal(owner.me).code == "unauthorized"
        assert refusal(other.delete_account, password=PASSWORD).code == "wrong_password"
        other.delete_account(password="another one")
        assert refusal(other.request, "GET", f"/v1/players/{owner.name}").code == "not_found"
