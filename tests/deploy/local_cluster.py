"""An overlay's Deployments as local processes, with stand-ins for its Services and its Ingress."""

import contextlib
import random
import subprocess

import httpx

from tests.deploy.manifests import backend, of_kind
from tests.harness.forwarder import Forwarder
from tests.harness.parts import TACHIAI, answers, environment
from tests.harness.ports import free_port
from tests.harness.process import Process
from tests.harness.waiting import PATIENCE


class Pod(Process):
    """A Deployment's own arguments and environment. Only its address and its /tmp differ."""

    def __init__(self, deployment, folder, env_of):
        self.spec = deployment["spec"]["template"]["spec"]
        [self.container] = self.spec["containers"]
        self.port, self.env_of = free_port(), env_of
        self.tmp = folder / f"{deployment['metadata']['name']}-{self.port}"
        self.tmp.mkdir()
        env = env_of(self.container) | {"TMPDIR": str(self.tmp)}
        command = [*TACHIAI, *map(self._local, self.container["args"])]
        super().__init__(command, self.tmp.with_suffix(".log"), env=env)

    def start(self, wait=True):
        for step in self.spec.get("initContainers", []):
            command = [*TACHIAI, *step["args"]]
            subprocess.run(command, env=self.env_of(step), check=True, timeout=PATIENCE)
        return super().start(wait)

    def is_ready(self):
        probe = self.container["readinessProbe"]
        if "httpGet" in probe:
            return answers(f"http://127.0.0.1:{self.port}{probe['httpGet']['path']}")
        return subprocess.call(list(map(self._local, probe["exec"]["command"]))) == 0

    def _local(self, word):
        word = word.replace("/tmp/", f"{self.tmp}/").replace("=0.0.0.0", "=127.0.0.1")
        return word.replace("--port=8000", f"--port={self.port}")


class Ingress(httpx.HTTPTransport):
    def __init__(self, cluster):
        super().__init__(verify=False)
        self.cluster = cluster

    def handle_request(self, request):
        pod = random.choice(self.cluster.pods[backend(self.cluster.ingress, request.url.path)])
        request.url = request.url.copy_with(host="127.0.0.1", port=pod.port)
        request.headers["X-Forwarded-For"] = "127.0.0.1"
        return super().handle_request(request)


class LocalCluster(contextlib.ExitStack):
    def __init__(self, objects, secret, folder):
        super().__init__()
        self.deployments = of_kind("Deployment", objects)
        self.ingress = of_kind("Ingress", objects)["tachiai"]
        #: The ready ones, by Deployment.
        self.pods = {name: [] for name in self.deployments}
        self._config, self._secret, self._folder = of_kind("ConfigMap", objects), secret, folder
        self._services = {}
        for name in of_kind("Service", objects):
            # Like kube-proxy, it gives each new connection to one of the ready pods.
            service = Forwarder(lambda name=name: random.choice(self.pods[name]).port)
            self.enter_context(service)
            self._services[f"http://{name}"] = f"http://127.0.0.1:{service.port}"

    def add(self, name):
        pod = Pod(self.deployments[name], self._folder, self._env_of)
        self.pods[name].append(self.enter_context(pod))

    def replace_oldest(self, name):
        """A step of a rolling update. Returns the old pod's exit status."""
        self.add(name)
        return self.pods[name].pop(0).stop()

    def _env_of(self, container):
        env = environment()
        for source in container.get("envFrom", []):
            values = self._config[source["configMapRef"]["name"]]["data"]
            env |= {name: self._services.get(value, value) for name, value in values.items()}
        for variable in container.get("env", []):
            env[variable["name"]] = self._secret[variable["valueFrom"]["secretKeyRef"]["key"]]
        return env
