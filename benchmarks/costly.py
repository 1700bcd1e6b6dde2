"""How long the most expensive requests take, which others' heavy work has to wait for."""

import argparse
import time

from tachiai_rules.service import build
from tachiai_shared.http.app import create_app
from tachiai_shared.logs import configure_logs
from tachiai_shared.settings import Settings
from tests.system.costly_requests import content_type, costly_requests

TARGET_SECONDS = 0.25


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="one try of each")
    tries = 1 if parser.parse_args().quick else 5
    configure_logs("warning")
    settings = Settings(rate_limits=False)
    client = create_app(settings, [build(settings)]).test_client()
    for name, (path, body, status) in costly_requests().items():
        if not path.startswith("/v1/games"):
            continue
        spent = []
        for _ in range(tries):
            started = time.perf_counter()
            answer = client.post(path, data=body, content_type=content_type(body))
            spent.append(time.perf_counter() - started)
            assert answer.status_code == status, answer.text
        seconds = sorted(spent)[tries // 2]
        print(
            f"{name}: {seconds * 1000:.0f} ms, {seconds / TARGET_SECONDS:.2f} of the"
            f" {TARGET_SECONDS} s allowed ({'met' if seconds <= TARGET_SECONDS else 'MISSED'})"
        )


if __name__ == "__main__":
    main()
