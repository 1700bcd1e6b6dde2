"""The overlays as kustomize renders them, and as a real API server judges them."""

import copy

import pytest

from tests.deploy.manifests import OVERLAYS, of_kind, render
from tests.harness.waiting import wait_until

pytestmark = pytest.mark.slow

POD_NAME = "statefulset.kubernetes.io/pod-name"


@pytest.fixture(scope="module")
def cluster(api_server):
    with api_server.client() as client:
        namespace = of_kind("Namespace", render("managed"))["tachiai"]
        client.post("/api/v1/namespaces", json=namespace).raise_for_status()
        wait_until(lambda: not complaints(client, pod_of(deployments()["beat"])), "the namespace")
        yield client


def complaints(cluster, manifest):
    """The errors and warnings of a server-side dry run."""
    version = manifest["apiVersion"]
    group = f"/apis/{version}" if "/" in version else f"/api/{version}"
    resources = cluster.get(group).json()["resources"]
    plural = next(each["name"] for each in resources if each["kind"] == manifest["kind"])
    answer = cluster.post(
        f"{group}/namespaces/{manifest['metadata']['namespace']}/{plural}",
        params={"dryRun": "All", "fieldValidation": "Strict"},
        json=manifest,
    )
    return answer.headers.get_list("warning") + ([] if answer.is_success else [answer.text])


def deployments(overlay="managed"):
    return of_kind("Deployment", render(overlay))


def pod_of(deployment):
    spec = copy.deepcopy(deployment["spec"]["template"]["spec"])
    metadata = {"name": "pod", "namespace": "tachiai"}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}


def pods(overlay):
    kinds = ("Deployment", "StatefulSet")
    found = [each for each in render(overlay) if each["kind"] in kinds]
    return {each["metadata"]["name"]: each["spec"]["template"] for each in found}


def selects(selector, pod):
    labels = pod["metadata"]["labels"]
    return selector.get("matchLabels", {}).items() <= labels.items() and all(
        labels.get(term["key"]) in term["values"] for term in selector.get("matchExpressions", [])
    )


@pytest.mark.parametrize("overlay", OVERLAYS)
def test_the_api_server_takes_every_object_without_a_warning(cluster, overlay):
    objects = [each for each in render(overlay) if each["kind"] != "Namespace"]
    objects += map(pod_of, deployments(overlay).values())
    assert [said for each in objects for said in complaints(cluster, each)] == []


def test_the_namespace_refuses_a_pod_that_may_run_as_root(cluster):
    pod = pod_of(deployments()["beat"])
    pod["spec"]["securityContext"]["runAsNonRoot"] = False
    assert "violates PodSecurity" in complaints(cluster, pod)[-1]


@pytest.mark.parametrize("overlay", OVERLAYS)
def test_each_service_budget_and_autoscaler_finds_its_pods(overlay):
    def chosen(selector):
        return [name for name, pod in pods(overlay).items() if selects(selector, pod)]

    for name, service in of_kind("Service", render(overlay)).items():
        labels = dict(service["spec"]["selector"])
        owner = name.rpartition("-")[0] if labels.pop(POD_NAME, None) else name
        assert chosen({"matchLabels": labels}) == [owner]
        [port] = pods(overlay)[owner]["spec"]["containers"][0]["ports"]
        assert service["spec"]["ports"][0]["targetPort"] == port["name"]
    for name, budget in of_kind("PodDisruptionBudget", render(overlay)).items():
        assert chosen(budget["spec"]["selector"]) == [name]
    for scaler in of_kind("HorizontalPodAutoscaler", render(overlay)).values():
        # Or each `kubectl apply` would undo the autoscaler's work.
        assert (
            "replicas" not in deployments(overlay)[scaler["spec"]["scaleTargetRef"]["name"]]["spec"]
        )


@pytest.mark.parametrize("overlay", ["self-hosted", "replicated"])
def test_the_network_policies_allow_the_connections_that_the_parts_make_and_no_others(overlay):
    every = pods(overlay)
    policies = [each["spec"] for each in of_kind("NetworkPolicy", render(overlay)).values()]

    def allows(own, direction, side, other):
        port = (other if side == "to" else own)["spec"]["containers"][0]["ports"][0]
        return any(
            selects(policy["podSelector"], own)
            and {"port": port["containerPort"]} in rule["ports"]
            and any("podSelector" in p and selects(p["podSelector"], other) for p in rule[side])
            for policy in policies
            for rule in policy.get(direction, [])
        )

    allowed = {
        (source, target)
        for source in every
        for target in of_kind("Service", render(overlay)).keys() & every.keys()
        if allows(every[source], "egress", "to", every[target])
        and allows(every[target], "ingress", "from", every[source])
    }
    stores = {"TACHIAI_REDIS_URL": "redis", "TACHIAI_DATABASE_URL": "postgres"}
    needed = {
        (name, stores[variable["name"]])
        for name, pod in every.items()
        for variable in pod["spec"]["containers"][0].get("env", [])
        if variable["name"] in stores
    }
    callers = ("bots-api", "live-worker", "hosted-worker", "simulation-worker")
    needed |= {(name, "matchmaker") for name in callers}
    if "sentinel" in every:
        needed |= {("redis", "redis"), ("sentinel", "redis")}
        needed |= {(source, "sentinel") for source, target in needed if target == "redis"}
    assert allowed == needed


def test_the_replicated_overlay_waits_for_a_replica():
    [source] = pods("replicated")["matchmaker"]["spec"]["containers"][0]["envFrom"]
    settings = of_kind("ConfigMap", render("replicated"))[source["configMapRef"]["name"]]
    assert settings["data"]["TACHIAI_REDIS_REPLICAS"] == "1"


def test_each_redis_and_sentinel_pod_has_an_address_before_it_is_ready():
    services = of_kind("Service", render("replicated"))
    for name in (f"{kind}-{n}" for kind in ("redis", "sentinel") for n in range(3)):
        spec = services[name]["spec"]
        assert spec["selector"][POD_NAME] == name
        assert spec["publishNotReadyAddresses"]
        assert "clusterIP" not in spec
