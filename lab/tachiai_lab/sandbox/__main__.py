"""Builds the runners that are not built yet. The exit status is 3 if one cannot be built."""

import sys
from functools import partial

from tachiai_lab.sandbox.runners import NAMES, NoRunner, runner_file


def main() -> None:
    status = 0
    for language, name in NAMES.items():
        try:
            runner_file(language, partial(print, f"Building the sandbox for {name}", flush=True))
        except NoRunner as error:
            print(error, file=sys.stderr)
            status = error.status
    sys.exit(status)


if __name__ == "__main__":
    main()
