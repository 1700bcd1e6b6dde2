"""Builds the runners that are not built yet. The exit status is 3 if one cannot be built."""

import sys

from tachiai_lab.sandbox.runners import NAMES, NoRunner, await_runner


def main() -> None:
    status = 0
    for language in NAMES:
        try:
            await_runner(language)
        except NoRunner as error:
            print(error, file=sys.stderr)
            status = error.status
    sys.exit(status)


if __name__ == "__main__":
    main()
