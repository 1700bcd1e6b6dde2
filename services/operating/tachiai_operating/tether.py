"""Starts a process that cannot outlive this one, nor leave any of its own behind."""

import gc
import os
import signal
import sys
import traceback
from collections.abc import Callable, Collection
from pathlib import Path

from tachiai_shared.watchdog import start_watchdog


def fork_tethered(
    run: Callable[[], object], log: int, inherits: Collection[int]
) -> tuple[int, int]:
    """Returns the new process's id, and a descriptor whose closing kills its whole group."""
    watched, tether = os.pipe()
    sys.stdout.flush()
    pid = os.fork()
    if pid == 0:
        status = 1
        try:
            _set_apart(watched, log, inherits)
            run()
            status = 0
        except SystemExit as end:
            status = end.code if isinstance(end.code, int) else int(end.code is not None)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(status)  # Never back into our caller, whose cleaning up is the parent's.
    os.close(watched)
    return pid, tether


def _set_apart(watched: int, log: int, inherits: Collection[int]) -> None:
    # A group of its own keeps Ctrl-C from it. A session of its own would also keep `nice` from
    # working, since Linux shares the processor between sessions first.
    os.setpgid(0, 0)
    for signum in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(signum, signal.SIG_DFL)
    gc.freeze()  # Or a collection would copy every page that it shares with its parent.
    os.dup2(log, 1)
    os.dup2(log, 2)
    start_watchdog(os.getpid(), watched)
    # Replaced and not closed, since objects of the parent's still name them.
    nothing = os.open(os.devnull, os.O_RDONLY)
    for descriptor in {int(path.name) for path in Path("/dev/fd").iterdir()} - {1, 2, nothing}:
        if descriptor in inherits:
            os.set_inheritable(descriptor, True)
        else:
            os.dup2(nothing, descriptor, inheritable=descriptor == 0)
