"""The `replicated` overlay's Redis and Sentinel pods, as processes in `own_network`."""

import contextlib
import itertools
import os
import re
import subprocess

import redis

from tachiai_operating.conda_forge import fetch_program
from tests.deploy.manifests import of_kind
from tests.deploy.network import DOMAIN, POD_RESOLVER, PODS, SERVICES
from tests.harness.process import Process
from tests.harness.waiting import PATIENCE, wait_until

SERVERS, SENTINELS = ([f"{kind}-{n}" for n in range(3)] for kind in ("redis", "sentinel"))
# No address is given twice, so every start of a pod changes its own.
_numbers = itertools.count(1)


def valkey_folder():
    return fetch_program("valkey-server", "valkey-server").parent


class StatefulPod(Process):
    """It has its manifest's command, environment and probes, and listens at `addresses`."""

    def __init__(self, name, objects, password, folder, addresses):
        spec = of_kind("StatefulSet", objects)[name.rpartition("-")[0]]["spec"]["template"]["spec"]
        [self.container], [volume], self.addresses = spec["containers"], spec["volumes"], addresses
        self.folder = folder / name
        for part in ("data", "scripts"):
            (self.folder / part).mkdir(parents=True, exist_ok=True)
        for file, text in of_kind("ConfigMap", objects)[volume["configMap"]["name"]][
            "data"
        ].items():
            (self.folder / "scripts" / file).write_text(text)
        self.env = {"PATH": f"{valkey_folder()}:{os.environ['PATH']}", **POD_RESOLVER}
        for variable in self.container["env"]:
            source = name if "fieldRef" in variable.get("valueFrom", {}) else password
            self.env[variable["name"]] = self._local(variable.get("value", "")) or source
        words = map(self._local, self.container["command"] + self.container.get("args", []))
        super().__init__([*words, "--bind", *addresses], folder / f"{name}.log", env=self.env)
        port = self.container["ports"][0]["containerPort"]
        self.client = redis.Redis(addresses[0], port, password=password, retry=None)

    def is_ready(self):
        probe = self.container["readinessProbe"]["exec"]["command"]
        # A pod's own loopback is shared here.
        own = [word.replace("valkey-cli", f"valkey-cli -h {self.addresses[0]}") for word in probe]
        done = subprocess.run(own, env=self.env, capture_output=True, timeout=PATIENCE, check=False)
        return done.returncode == 0

    def close(self):
        self.client.close()
        super().close()

    def _local(self, word):
        word = re.sub(r"^/(data|scripts)", rf"{self.folder}/\1", word)
        return re.sub(r"\$\((\w+)\)", lambda found: self.env[found[1]], word)


class StatefulSets(contextlib.ExitStack):
    """In place of kube-proxy, a pod also listens at the address of the Service with its name."""

    def __init__(self, dns, folder):
        super().__init__()
        self.dns, self.folder, self.pods = dns, folder, {}
        self.make_services()

    def make_services(self):
        for name in SERVERS + SENTINELS:
            self.dns.names[f"{name}.{DOMAIN}"] = f"{SERVICES}.{next(_numbers)}"

    def start(self, names, objects, password):
        """Starts these pods together, on their old volumes, and does not wait for them."""
        for name in names:
            self.dns.names[_headless(name)] = f"{PODS}.{next(_numbers)}"
        for name in names:
            addresses = [self.dns.names[each] for each in (_headless(name), f"{name}.{DOMAIN}")]
            pod = StatefulPod(name, objects, password, self.folder, addresses)
            self.callback(pod.close)
            self.pods[name] = pod.start(wait=False)

    def delete(self, *names, gently=True):
        for name in names:
            pod = self.pods.pop(name)
            pod.stop() if gently else pod.kill()
            del self.dns.names[_headless(name)]

    def primary(self):
        """Returns the name of the one running server that is a primary, or else None."""
        running = self.pods.keys() & SERVERS
        names = [name for name in running if self.pods[name].client.role()[0] == b"master"]
        return names[0] if len(names) == 1 else None

    def wait_until_whole(self):
        def knows_all(sentinel):
            # It would look for replicas only every ten seconds.
            sentinel.execute_command("SENTINEL", "DEBUG", "info-period", 200)
            primary, *others = (
                sentinel.execute_command(f"SENTINEL {about}", "tachiai")
                for about in ("MASTER", "SLAVES", "SENTINELS")
            )
            flags = [each["flags"] for each in itertools.chain([primary], *others)]
            # A Sentinel's last vote in a failover stays among its flags.
            flags = [each.removesuffix(",master_down") for each in flags]
            return flags == ["master", "slave", "slave", "sentinel", "sentinel"]

        for pod in self.pods.values():
            pod.wait_ready()
        for client in (self.pods[name].client for name in SENTINELS):
            wait_until(lambda client=client: knows_all(client), "a Sentinel to know the others")
            client.execute_command("SENTINEL", "DEBUG", "info-period", 10_000)


def _headless(name):
    return f"{name}.{name.rpartition('-')[0]}.{DOMAIN}"
