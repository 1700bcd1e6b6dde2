"""The overlays as kustomize renders them, and as a real API server judges them."""

import copy

import pytest

from tests.deploy.manifests import OVERLAYS, of_kind, render
from tests.harness.waiting import wait_until

pytestmark = pytest.mark.slow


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
        assert chosen({"matchLabels": service["spec"]["selector"]}) == [name]
        [port] = pods(overlay)[name]["spec"]["containers"][0]["ports"]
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
        for target in of_kind("Service", render(overlay))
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
    needed |= {(name, "matchmaker") for name in ("bots-api", "live-worker", "simulation-worker")}
    if "sentinel" in every:
        needed |= {("redis", "redis"), ("sentinel", "redis")}
        needed |= {(source, "sentinel") for source, target in needed if target == "redis"}
    assert allowed == needed


def test_the_replicated_overlay_names_its_own_pods_and_waits_for_a_replica():
    objects, every = render("replicated"), pods("replicated")

    def addresses(name):
        spec = of_kind("StatefulSet", objects)[name]["spec"]
        assert of_kind("Service", objects)[spec["serviceName"]]["spec"]["clusterIP"] == "None"
        port = every[name]["spec"]["containers"][0]["ports"][0]["containerPort"]
        hosts = [f"{name}-{n}.{spec['serviceName']}:{port}" for n in range(spec["replicas"])]
        own = variables(name)
        assert f"{own['HOST']}:{own['PORT']}".replace("$(POD)", f"{name}-0") == hosts[0]
        assert list(own).index("POD") < list(own).index("HOST")  # Or it is not filled in.
        return hosts

    def variables(name):
        return {
            one["name"]: one.get("value") for one in every[name]["spec"]["containers"][0]["env"]
        }

    assert variables("redis")["SENTINELS"].split() == addresses("sentinel")
    assert variables("sentinel")["FIRST_PRIMARY"] == addresses("redis")[0]
    maps = of_kind("ConfigMap", objects)
    [source] = every["matchmaker"]["spec"]["containers"][0]["envFrom"]
    assert maps[source["configMapRef"]["name"]]["data"]["TACHIAI_REDIS_REPLICAS"] == "1"
    for name in ("redis", "sentinel"):
        [volume] = every[name]["spec"]["volumes"]
        script = every[name]["spec"]["containers"][0]["command"][1]
        assert script.removeprefix("/scripts/") in maps[volume["configMap"]["name"]]["data"]
