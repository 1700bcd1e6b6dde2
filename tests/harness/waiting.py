"""Waiting for a condition, with a deadline that a loaded machine can meet."""

import time

PATIENCE = 120


def wait_until(condition, what="the condition", timeout=PATIENCE, ignoring=()):
    """The first true value of `condition()`. Exceptions in `ignoring` count as false."""
    deadline = time.monotonic() + timeout
    pause, last = 0.01, None
    while time.monotonic() < deadline:
        try:
            if last := condition():
                return last
        except ignoring as error:
            last = error
        time.sleep(pause)
        pause = min(pause * 1.5, 0.25)
    raise AssertionError(f"Waited {timeout} s for {what}; last saw {last!r}")
