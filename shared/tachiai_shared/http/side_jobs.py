"""The side process's program. It answers pickled jobs until the server closes its input or dies."""

import os
import pickle
import signal
import sys
import time
import traceback
from contextlib import suppress
from typing import Final

#: Of processor time. Past this a job ends the process, so that no fault holds up the others.
LONGEST_JOB: Final = 60
#: Below the server and the house bots, and above simulations.
_NICENESS: Final = 5
#: Pickling goes two calls deep for each of the 1,024 levels that a request's JSON may have.
_DEEPEST: Final = 3000


def main() -> None:
    os.nice(_NICENESS)
    sys.setrecursionlimit(_DEEPEST)
    with suppress(EOFError, BrokenPipeError), os.fdopen(os.dup(1), "wb") as answers:
        os.dup2(2, 1)  # Or whatever a library prints would be taken for an answer.
        while True:
            answers.write(_answer())
            answers.flush()


def _answer() -> bytes:
    """Returns the next job's outcome, its error, and the processor time that it took."""
    job = pickle.load(sys.stdin.buffer)
    signal.setitimer(signal.ITIMER_PROF, LONGEST_JOB)
    started = time.thread_time()  # With that timer set, the process's clock is coarse.
    try:
        return pickle.dumps((job(), None, time.thread_time() - started))
    except Exception as error:
        calls = "".join(traceback.format_tb(error.__traceback__))
        error.add_note(f"In the side process:\n{calls}")
        return pickle.dumps((None, error, time.thread_time() - started))


if __name__ == "__main__":
    main()
