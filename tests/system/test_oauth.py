"""OAuth on a real server, through a stock library and through the client guide's own example."""

import re
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest
from authlib.integrations.requests_client import OAuth2Session

from tests.harness.up import Up
from tests.matchmaker.access import granting
from tests.matchmaker.driving import PASSWORD, Visitor

GUIDE = Path(__file__).parents[2] / "docs" / "client-guide.md"

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Up(tmp_path_factory.mktemp("oauth"), log_level="debug", trusted_proxies="1") as up:
        yield up


@pytest.fixture
def player(server):
    with httpx.Client(base_url=server.url, timeout=60) as http:
        yield Visitor(http).sign_up()


def test_a_stock_library_signs_in_and_out_and_no_secret_reaches_even_a_debug_log(server, player):
    metadata = player.get("/.well-known/oauth-authorization-server")
    terms = {"scope": "play", "redirect_uri": granting.REDIRECT, "code_challenge_method": "S256"}
    proof = {"code_verifier": granting.VERIFIER}
    with OAuth2Session("Board", **terms) as app:
        url, state = app.create_authorization_url(metadata["authorization_endpoint"], **proof)
        back = player.post("/v1/consents/app", {"query": urlsplit(url).query})["redirect"]
        token = app.fetch_token(
            metadata["token_endpoint"], authorization_response=back, state=state, **proof
        )["access_token"]
        assert app.get(f"{server.url}/v1/me").json()["name"] == player.name
        app.revoke_token(metadata["revocation_endpoint"], token)
        assert app.get(f"{server.url}/v1/me").status_code == 401
    player.set_password()
    session = player.sign_in(player.name).token
    player.post("/v1/sessions", {"name": player.name, "password": f"{PASSWORD}!"}, 401)
    player.post("/v1/sessions", {"name": player.name, "password": [PASSWORD]}, 422)
    logs = "".join(server.logs().values())
    assert "/oauth/token" in logs
    secrets = (token, session, PASSWORD, granting.VERIFIER, granting.parameters(back)["code"])
    assert [secret for secret in secrets if secret in logs] == []


def test_behind_a_trusted_proxy_the_issuer_is_the_address_that_players_use(player):
    passed_on = {"Host": "play.example", "X-Forwarded-Proto": "https"}
    metadata = player.http.get("/.well-known/oauth-authorization-server", headers=passed_on).json()
    assert metadata["issuer"] == "https://play.example"


def test_the_guides_device_example_gets_a_token(server, player):
    (example,) = re.findall(r"```bash\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)
    script = example.replace("http://127.0.0.1:8000", server.url) + 'echo "$TOKEN"'
    with subprocess.Popen(["bash", "-ec", script], stdout=subprocess.PIPE, text=True) as shell:
        _, code, _, address = shell.stdout.readline().split()
        assert address == f"{server.url}/device"
        granting.answer(player, {"user_code": code})
        token = shell.stdout.readline().strip()
    assert player.with_token(token).get("/v1/me")["name"] == player.name
