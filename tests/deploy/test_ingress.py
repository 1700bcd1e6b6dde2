"""The Ingress as a real Traefik serves it, having read it from a real API server."""

import base64
import json
import re
import ssl
import subprocess

import httpx
import pytest

from tachiai_cli.running.conda_forge import fetch_program
from tachiai_cli.running.services import ServiceName, service_module
from tests.deploy.manifests import K8S, backend, read
from tests.harness.http_player import HttpPlayer
from tests.harness.ports import free_port
from tests.harness.process import Process
from tests.harness.waiting import PATIENCE, wait_until

pytestmark = pytest.mark.slow

[INGRESS] = read(K8S / "base" / "ingress.yaml")
[TLS] = INGRESS["spec"]["tls"]
[HOST] = TLS["hosts"]


class Traefik(Process):
    """With the two entry points of its Helm chart, and otherwise its defaults."""

    def __init__(self, api_server, folder):
        self.web, self.websecure = free_port(), free_port()
        self.certificate = folder / "tls.crt"
        options = {
            "global.checkNewVersion": "false",
            "global.sendAnonymousUsage": "false",
            "entryPoints.web.address": f"127.0.0.1:{self.web}",
            "entryPoints.websecure.address": f"127.0.0.1:{self.websecure}",
            "providers.kubernetesIngress.endpoint": f"https://127.0.0.1:{api_server.port}",
            "providers.kubernetesIngress.token": api_server.token,
            "providers.kubernetesIngress.certAuthFilePath": api_server.certificate,
            "providers.kubernetesIngress.allowExternalNameServices": "true",
            "accessLog.format": "json",
        }
        command = [fetch_program("traefik", "traefik"), *(f"--{k}={v}" for k, v in options.items())]
        super().__init__(command, folder / "traefik.log", env={})

    def is_ready(self):
        try:
            with httpx.Client(transport=ByName(self), trust_env=False) as http:
                return http.get(f"https://{HOST}/healthz").is_success
        except httpx.TransportError:
            return False


class ByName(httpx.HTTPTransport):
    """Sends the Ingress's host to Traefik's port on loopback, and trusts only our certificate."""

    def __init__(self, traefik):
        super().__init__(verify=ssl.create_default_context(cafile=traefik.certificate))
        self.ports = {"http": traefik.web, "https": traefik.websecure}

    def handle_request(self, request):
        request.url = request.url.copy_with(host="127.0.0.1", port=self.ports[request.url.scheme])
        request.extensions["sni_hostname"] = HOST
        return super().handle_request(request)


def tls_secret(folder):
    make = f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN={HOST} -keyout tls.key"
    more = f"-out tls.crt -addext subjectAltName=DNS:{HOST}"
    subprocess.run(f"{make} {more}".split(), cwd=folder, check=True, capture_output=True)
    data = {
        name: base64.b64encode((folder / name).read_bytes()).decode()
        for name in ("tls.crt", "tls.key")
    }
    return {"metadata": {"name": TLS["secretName"]}, "type": "kubernetes.io/tls", "data": data}


@pytest.fixture(scope="module")
def traefik(api_server, up, tmp_path_factory):
    """No pods run, so each Service is a name for one `tachiai up`."""
    folder = tmp_path_factory.mktemp("traefik")
    ports = [{"name": "http", "port": up.port}]
    spec = {"type": "ExternalName", "externalName": "localhost", "ports": ports}
    with api_server.client() as client:

        def create(group, kind, manifest):
            client.post(f"{group}/namespaces/default/{kind}", json=manifest).raise_for_status()

        for name in ("rules-api", "matchmaker", "bots-api"):
            create("/api/v1", "services", {"metadata": {"name": name}, "spec": spec})
        create("/api/v1", "secrets", tls_secret(folder))
        create("/apis/networking.k8s.io/v1", "ingresses", INGRESS)
    with Traefik(api_server, folder) as running:
        yield running


@pytest.fixture
def http(traefik):
    options = {"base_url": f"https://{HOST}", "timeout": PATIENCE, "trust_env": False}
    with httpx.Client(transport=ByName(traefik), **options) as client:
        yield client


def test_each_route_reaches_its_service_and_only_over_tls(traefik, http):
    routes = [route for name in ServiceName for route in service_module(name).API.routes]
    paths = {re.sub(r"\{.*?\}", "x", route.path) for route in routes}
    paths |= {"/", "/docs", "/openapi.json", "/static/main.js"}
    for path in paths:
        assert http.options(path).status_code == 204

    def served():
        lines = [json.loads(line) for line in traefik.log().splitlines() if '"OPTIONS"' in line]
        return len(lines) == len(paths) and {
            one["RequestPath"]: one["ServiceName"] for one in lines
        }

    for path, service in wait_until(served).items():
        assert backend(INGRESS, path) in service
    for url in ("/metrics", "/readyz", f"http://{HOST}/v1/games"):
        assert http.get(url).text == "404 page not found\n"


def test_events_arrive_while_their_stream_is_open(traefik):
    player = HttpPlayer(f"https://{HOST}", ByName(traefik))
    match = player.await_turn(player.post("/v1/matches", game="face-to-face", bot="greedy")["id"])
    path, headers = f"/v1/matches/{match['id']}/events", {"Accept": "text/event-stream"}
    with player.http.stream("GET", path, headers=headers) as stream:
        player.act(match)
        assert any(line.startswith("data:") for line in stream.iter_lines())
        assert player.get(f"/v1/matches/{match['id']}")["status"] == "live"


def test_a_body_that_is_too_long_gets_the_services_own_refusal(http):
    answer = http.post("/v1/games/sumo/replay", json={"seed": "x" * (1 << 20)})
    assert (answer.status_code, answer.headers["Content-Type"]) == (413, "application/problem+json")
