"""Outside tools read the OpenAPI documents, and find the server to be as they say."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from openapi_spec_validator import validate

from tachiai_operating.services import ServiceName, service_module
from tachiai_shared.games.components import component_name
from tachiai_shared.games.registry import GAMES
from tachiai_shared.http.openapi import document
from tests.harness.http_player import HttpPlayer
from tests.harness.up import Up

BIN = Path(sys.executable).parent
NODE_MODULES = Path(__file__).parents[2] / "node_modules"
APIS = {name.value: service_module(name).API for name in ServiceName}
CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance"
)


def run(*command, cwd):
    env = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout[-8000:] + done.stderr[-4000:]
    return done.stdout


def test_one_origin_has_one_valid_document_for_all_three_services(up):
    served = httpx.get(f"{up.url}/openapi.json", trust_env=False).json()
    validate(served)
    operations = [operation for path in served["paths"].values() for operation in path.values()]
    routes = [route for api in APIS.values() for route in api.routes]
    assert len({operation["operationId"] for operation in operations}) == len(routes)
    assert all(operation["summary"] for operation in operations)


@pytest.mark.slow
def test_a_generated_client_plays_a_match(up, tmp_path):
    generate = ["generate", "--url", f"{up.url}/openapi.json", "--meta", "none"]
    # The generator knows no images, and a tournament's QR code is one.
    config = {"post_hooks": [], "content_type_overrides": {"image/svg+xml": "text/plain"}}
    (tmp_path / "config.json").write_text(json.dumps(config))
    options = ["--config", "config.json", "--output-path", "generated", "--fail-on-warning"]
    run("openapi-python-client", *generate, *options, cwd=tmp_path)
    script = Path(__file__).with_name("generated_client_match.py").read_text()
    assert run(sys.executable, "-c", script, up.url, cwd=tmp_path).split() == ["finished", "True"]


@pytest.mark.slow
def test_a_typescript_client_compiles_strictly_and_plays_a_match(up, tmp_path):
    if not (NODE_MODULES.is_dir() or os.environ.get("CI")):
        pytest.skip("this needs Node and npm, and then `make install`")
    (tmp_path / "node_modules").symlink_to(NODE_MODULES)
    shutil.copy(Path(__file__).with_name("typed_client.mts"), tmp_path)
    (tmp_path / "api.json").write_text(httpx.get(f"{up.url}/openapi.json", trust_env=False).text)
    run(NODE_MODULES / ".bin/openapi-typescript", "api.json", "-o", "api.d.ts", cwd=tmp_path)
    options = ["--strict", "--module", "nodenext", "--target", "es2022", "--types", "node"]
    run(NODE_MODULES / ".bin/tsc", *options, "typed_client.mts", cwd=tmp_path)
    played = run("node", "typed_client.mjs", up.url, cwd=tmp_path)
    assert played.split() == ["finished", "true", "match_over", "resigned"]


@pytest.fixture(scope="module")
def target(tmp_path_factory):
    with Up(tmp_path_factory.mktemp("schemathesis"), rate_limits="off") as server:
        yield server


def real_ids(player):
    """Things that exist, by the start of their path, so that requests get past the 404."""
    ended = player.post("/v1/matches", game="face-to-face", bot="random")
    player.post(f"/v1/matches/{ended['id']}/resign")
    duel = {"kind": "duel", "game": "sumo", "bots": ["random", "random"], "games": 2}
    return {
        "/v1/matches/.*/(record|rematch)": ended["id"],
        "/v1/matches/[^/]*(/actions|/events|/resign)?$": player.post(
            "/v1/matches", game="sumo", bot="random"
        )["id"],
        "/v1/challenges/": player.post("/v1/challenges", game="sumo")["id"],
        "/v1/tickets/": player.post("/v1/tickets", game="sumo", bot_after=None)["id"],
        "/v1/simulations/": player.post("/v1/simulations", **duel)["id"],
        "/v1/reviews/": player.post("/v1/reviews", match=ended["id"])["id"],
    }


def narrow(content, spec, game):
    """A game's own path takes only its shapes. The path for any game has all the others."""
    name = content["schema"]["$ref"].rpartition("/")[2]
    text = json.dumps(spec["components"]["schemas"][name])
    for shape in ("State", "View", "Action"):
        text = text.replace(f'/{shape}"', f'/{component_name(game, shape)}"')
    content["schema"] = json.loads(text)


def with_real_bodies(spec):
    """Examples of states and views, which no generator would hit on by itself."""
    for game in GAMES.values():
        state = game.new("example")
        actions = state.legal_actions()[:1]
        for verb, body in {
            "apply": {"state": state.to_json(), "actions": actions},
            "view": {"state": state.to_json(), "seat": 0},
            "check": {"view": state.view(state.to_move), "actions": actions},
            "sample": {"view": state.view(None)},
        }.items():
            if path := spec["paths"].get(f"/v1/games/{{game}}/{verb}"):
                own = spec["paths"][f"/v1/games/{game.id}/{verb}"] = json.loads(json.dumps(path))
                own["post"] |= {"parameters": [], "operationId": f"{verb} {game.id}"}
                own["post"]["requestBody"]["content"]["application/json"]["example"] = body
                narrow(own["post"]["requestBody"]["content"]["application/json"], spec, game)
    return spec


@pytest.mark.slow
@pytest.mark.timeout(900)
@pytest.mark.parametrize("service", APIS)
def test_schemathesis_finds_no_500_and_no_answer_off_its_schema(target, tmp_path, service):
    player = HttpPlayer(target.url)
    (tmp_path / "openapi.json").write_text(json.dumps(with_real_bodies(document([APIS[service]]))))
    config = ['[parameters]\n"query.wait" = 0'] + [
        f'[[operations]]\ninclude-path-regex = "^{path}"\nparameters = {{ "path.id" = "{id}" }}'
        for path, id in real_ids(player).items()
    ]
    (tmp_path / "schemathesis.toml").write_text("\n".join(config))
    command = ["schemathesis", "run", "openapi.json", "--url", target.url, "--checks", CHECKS]
    command += ["--header", f"Authorization: Bearer {player.token}", "--seed", "1"]
    command += ["--max-examples", "30", "--phases", "examples,coverage,fuzzing"]
    command += ["--generation-database", "none", "--suppress-health-check", "all"]
    # Deleting the account goes last, or all else would get 401.
    # The account's stream never ends.
    left_out = ["--exclude-name", "DELETE /v1/me", "--exclude-name", "GET /v1/me/events"]
    run(*command, *left_out, cwd=tmp_path)
    if service == "matchmaker":
        run(*command, "--include-name", "DELETE /v1/me", cwd=tmp_path)
    assert '"crashed"' not in target.logs()["server"]
