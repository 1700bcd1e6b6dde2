"""Loopback ports that stay free while their server is down."""

import fcntl
import os
import random
import socket
import tempfile
from pathlib import Path

# Below the range from which the kernel gives ports to outgoing connections.
PORTS = range(20_000, 32_000)


def free_port():
    """A port that no other test process is given for as long as this one lives."""
    claims = Path(tempfile.gettempdir()) / f"tachiai-test-ports-{os.getuid()}"
    claims.mkdir(exist_ok=True)
    while True:
        port = random.SystemRandom().choice(PORTS)
        claim = os.open(claims / str(port), os.O_CREAT | os.O_RDWR)
        try:
            fcntl.flock(claim, fcntl.LOCK_EX | fcntl.LOCK_NB)
            with socket.socket() as probe:
                probe.bind(("127.0.0.1", port))
        except OSError:
            os.close(claim)
        else:
            return port
