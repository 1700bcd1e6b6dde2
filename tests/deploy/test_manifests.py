"""The manifests as files, against Kubernetes' schemas and against the code."""

import os
import re
import subprocess
import time

import kubernetes_validate
import pytest

from tachiai_operating import pulse
from tachiai_operating.redis_server import DURABLE
from tachiai_operating.services import ServiceName, build_app, service_module
from tachiai_shared.settings import Settings
from tests.deploy.manifests import K8S, backend, of_kind, read

#: The oldest release that docs/kubernetes.md promises.
OLDEST = "1.30"
SERVICES = {"rules-api": "rules-api", "matchmaker": "matchmaker", "bots": "bots-api"}
# A patch is no whole object. The server's dry run sees what the patches make.
FILES = [
    path
    for path in sorted(K8S.rglob("*.yaml"))
    if path.name != "kustomization.yaml" and path.parent.name != "patches"
]
[INGRESS] = read(K8S / "base" / "ingress.yaml")


@pytest.mark.parametrize("path", FILES, ids=lambda path: str(path.relative_to(K8S)))
def test_each_manifest_fits_its_schema_and_is_used(path):
    for manifest in read(path):
        kubernetes_validate.validate(manifest, OLDEST, strict=True)
        assert manifest["kind"] != "Secret"
    [kustomization] = read(path.parent / "kustomization.yaml")
    assert path.name in kustomization["resources"]


@pytest.mark.parametrize("name", ServiceName)
def test_the_ingress_sends_each_route_to_the_service_that_has_it(name):
    paths = {re.sub(r"\{.*?\}", "x", route.path) for route in service_module(name).API.routes}
    assert {backend(INGRESS, path) for path in paths} == {SERVICES[name]}


def test_the_ingress_has_no_rule_for_a_route_that_is_gone():
    prefixes = {prefix for name in ServiceName for prefix in service_module(name).API.prefixes}
    rules = {entry["path"] for entry in INGRESS["spec"]["rules"][0]["http"]["paths"]}
    assert {path for path in rules if path.startswith("/v1/")} <= prefixes


def test_the_ingress_serves_the_page_and_the_reference_and_hides_the_metrics():
    app, _ = build_app([ServiceName.RULES_API], Settings())
    paths = {re.sub(r"<.*?>", "x", rule.rule) for rule in app.url_map.iter_rules()}
    hidden = {path for path in paths if backend(INGRESS, path) != "rules-api"}
    assert hidden == {"/metrics", "/readyz"}
    assert {backend(INGRESS, path) for path in hidden} == {None}


def test_the_clusters_redis_is_as_durable_as_that_of_tachiai_up():
    redis = of_kind("StatefulSet", read(K8S / "overlays" / "self-hosted" / "redis.yaml"))["redis"]
    words = redis["spec"]["template"]["spec"]["containers"][0]["args"]
    options = dict(zip(words[::2], words[1::2], strict=True))
    assert {name: options[f"--{name}"] for name in DURABLE} == DURABLE


@pytest.mark.parametrize(("age", "lives"), [(None, True), (1, True), (pulse.PATIENCE + 1, False)])
def test_a_worker_is_restarted_only_when_its_ready_file_has_gone_stale(tmp_path, age, lives):
    [patch] = read(K8S / "base" / "patches" / "pulse.yaml")
    probe = patch["spec"]["template"]["spec"]["containers"][0]["livenessProbe"]["exec"]["command"]
    if age is not None:
        (tmp_path / "ready").touch()
        os.utime(tmp_path / "ready", (0, time.time() - age))
    status = subprocess.call([word.replace("/tmp/", f"{tmp_path}/") for word in probe])
    assert (status == 0) is lives
