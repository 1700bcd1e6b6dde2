"""Kills a process group once its owner has ended, even if the owner ended by SIGKILL."""

import os
import subprocess
from typing import Final

_SCRIPT: Final = """trap '' HUP INT TERM; read -r _; kill -s KILL -- "-$0" 2>/dev/null"""


def start_watchdog(group: int, pipe: int = subprocess.PIPE) -> subprocess.Popen[bytes]:
    """Starts a process that waits for the pipe to close. Only the owner may hold its other end.

    Unless it guards the caller's own group, it leaves that, so that no signal ends both at once.
    """
    return subprocess.Popen(
        ["/bin/sh", "-c", _SCRIPT, str(group)],
        stdin=pipe,
        stdout=subprocess.DEVNULL,
        start_new_session=group != os.getpgrp(),
    )
