"""What holds for every route of a real server."""

import re

import httpx
import pytest
import requests

import tachiai
from tests.cli.connected import new_player


def test_every_query_parameter_of_every_route_is_refused_when_repeated(up):
    player, asked = new_player(up.url), 0
    http = httpx.Client(base_url=up.url, headers={"Authorization": f"Bearer {player.token}"})
    for template, methods in player.request("GET", "/openapi.json")["paths"].items():
        path = re.sub(r"{\w+}", "sumo", template)
        for method, operation in methods.items():
            for name in (
                it["name"] for it in operation.get("parameters", ()) if it["in"] == "query"
            ):
                answer = http.request(method, f"{path}?{name}=1&{name}=2")
                assert answer.status_code == 422, (method, path, name)
                assert "more than once" in answer.json()["errors"][name][0]
                asked += 1
    http.close()
    assert asked > 50
    with pytest.raises(tachiai.ApiError, match="more than once"):
        player.request("GET", f"/v1/matches?player={player.name}&player=random")
    assert "items" in player.request("GET", "/v1/matches?from_a_proxy=1&from_a_proxy=2")


def test_a_second_file_is_refused_and_not_dropped(up):
    files = [("file", (name, b"name,colour\n")) for name in ("a.csv", "b.csv")]
    answer = httpx.post(f"{up.url}/v1/games/sumo/rulesets/check", files=files)
    assert "more than once" in answer.json()["errors"]["file"][0]


def test_text_and_streams_name_their_charset_so_that_requests_reads_them(up):
    player = new_player(up.url)
    ruleset = {"extends": "standard", "name": "città"}
    over, _live = (player.practice("sumo", "random", ruleset=ruleset)["id"] for _ in range(2))
    player.resign(over)
    export = f"/v1/records?player={player.name}"

    def opened(path, media):
        headers = {"Authorization": f"Bearer {player.token}", "Accept": media}
        answer = requests.get(up.url + path, headers=headers, stream=True, timeout=60)
        assert answer.headers["Content-Type"].startswith(media), path
        assert answer.headers["Content-Type"].endswith("; charset=utf-8"), path
        return answer

    for path, media in [
        ("/v1/me/events", "text/event-stream"),
        (export, "application/x-ndjson"),
        (export, "text/plain"),
    ]:
        with opened(path, media) as answer:
            assert "città" in next(
                line for line in answer.iter_lines(decode_unicode=True) if "citt" in line
            )
    for path, media in {
        f"/v1/matches/{over}/events": "text/event-stream",
        "/v1/games/sumo/rulesets/standard?format=csv": "text/csv",
        "/": "text/html",
        "/static/main.js": "text/javascript",
        "/static/icon.svg": "image/svg+xml",
        "/docs": "text/html",
        "/docs/swagger-ui.css": "text/css",
        "/metrics": "text/plain",
    }.items():
        opened(path, media).close()
