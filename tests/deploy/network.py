"""A network namespace that reaches nothing, with a cluster's addresses and a DNS of its own."""

import contextlib
import ctypes
import os
import re
import socket
import socketserver
import subprocess
import threading
import time
from pathlib import Path

import pytest

PODS, SERVICES = "10.244.0", "10.96.0"
DOMAIN = "tachiai.svc.cluster.local"
#: How the kubelet sets a pod's resolver up. The last domain stands for the node's own.
POD_RESOLVER = {
    "LOCALDOMAIN": f"{DOMAIN} svc.cluster.local cluster.local node.test",
    "RES_OPTIONS": "ndots:5",
}
_CLONE_NEWNET = 0x40000000
_NO_ERROR, _SERVER_FAILURE, _NO_SUCH_NAME = 0, 2, 3


@contextlib.contextmanager
def own_network():
    """Moves this thread, and all that it starts, into a new namespace. It yields the `Dns`."""
    libc = ctypes.CDLL(None, use_errno=True)
    if os.geteuid() != 0 or not hasattr(libc, "unshare"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("a namespace needs root on Linux")
    # The mock takes the usual resolver's address, which inside the namespace is ours to give.
    resolver = re.findall(r"(?m)^nameserver\s+([\d.]+)\s", Path("/etc/resolv.conf").read_text())[0]
    with Path("/proc/thread-self/ns/net").open() as outside:
        assert libc.unshare(_CLONE_NEWNET) == 0, os.strerror(ctypes.get_errno())
        try:
            subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
            for block in (f"{PODS}.0/24", f"{SERVICES}.0/24", f"{resolver}/32"):
                subprocess.run(["ip", "address", "replace", block, "dev", "lo"], check=True)
            with Dns(resolver) as dns:
                yield dns
        finally:
            assert libc.setns(outside.fileno(), _CLONE_NEWNET) == 0


class Dns(socketserver.ThreadingUDPServer):
    """It knows `names`. Outside the cluster's domain, any other name fails after two seconds."""

    daemon_threads = True

    def __init__(self, address):
        self.names, self.is_silent = {}, False
        super().__init__((address, 53), None)
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def finish_request(self, request, client):
        if self.is_silent:
            return
        query, labels, end = request[0], [], 12
        while length := query[end]:
            labels.append(query[end + 1 : end + 1 + length].decode())
            end += 1 + length
        name, question, record = ".".join(labels), query[12 : end + 5], b""
        # The tests' own process has no search list, so the domain is added for it here.
        if address := self.names.get(name) or self.names.get(f"{name}.{DOMAIN}"):
            status = _NO_ERROR
            if question.endswith(b"\0\1\0\1"):  # It asks for an IPv4 address.
                record = b"\xc0\x0c\0\1\0\1\0\0\0\0\0\4" + socket.inet_aton(address)
        elif name.endswith(".cluster.local"):
            status = _NO_SUCH_NAME
        else:
            time.sleep(2)
            status = _SERVER_FAILURE
        head = query[:2] + bytes([0x85, 0x80 | status, 0, 1, 0, bool(record), 0, 0, 0, 0])
        with contextlib.suppress(OSError):
            self.socket.sendto(head + question + record, client)
