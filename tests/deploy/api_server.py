"""A real kube-apiserver on its etcd, both from conda-forge, on loopback."""

import contextlib
import secrets
import ssl
import subprocess

import httpx

from tachiai_operating.conda_forge import fetch_program
from tests.harness.parts import answers
from tests.harness.ports import free_port
from tests.harness.process import Process
from tests.harness.waiting import PATIENCE


class ApiServer(Process):
    def __init__(self, folder, etcd_url):
        self.certificate = folder / "apiserver.crt"
        self.token, self.port = secrets.token_hex(16), free_port()
        (folder / "tokens.csv").write_text(f"{self.token},tester,1,system:masters\n")
        key = folder / "accounts.key"
        subprocess.run(["openssl", "genrsa", "-out", key, "2048"], check=True, capture_output=True)
        options = {
            "etcd-servers": etcd_url,
            "bind-address": "127.0.0.1",
            "advertise-address": "127.0.0.1",
            "endpoint-reconciler-type": "none",
            "secure-port": self.port,
            "cert-dir": folder,
            "token-auth-file": folder / "tokens.csv",
            "service-cluster-ip-range": "10.0.0.0/24",
            "service-account-issuer": "https://127.0.0.1",
            "service-account-key-file": key,
            "service-account-signing-key-file": key,
            # No controller runs here to make the namespace's default account.
            "disable-admission-plugins": "ServiceAccount",
        }
        program = fetch_program("kubernetes-server", "kube-apiserver")
        command = [program, *(f"--{name}={value}" for name, value in options.items())]
        super().__init__(command, folder / "apiserver.log")

    def client(self):
        return httpx.Client(
            base_url=f"https://127.0.0.1:{self.port}",
            headers={"Authorization": f"Bearer {self.token}"},
            verify=ssl.create_default_context(cafile=self.certificate),
            timeout=PATIENCE,
            trust_env=False,
        )

    def is_ready(self):
        with contextlib.suppress(OSError, httpx.TransportError), self.client() as client:
            return client.get("/readyz").is_success
        return False


class Etcd(Process):
    def __init__(self, folder):
        self.url, peer = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
        command = [fetch_program("etcd", "etcd"), f"--data-dir={folder / 'etcd'}"]
        command += [f"--listen-client-urls={self.url}", f"--advertise-client-urls={self.url}"]
        command += [f"--listen-peer-urls={peer}", f"--initial-advertise-peer-urls={peer}"]
        super().__init__([*command, f"--initial-cluster=default={peer}"], folder / "etcd.log")

    def is_ready(self):
        return answers(f"{self.url}/health")
