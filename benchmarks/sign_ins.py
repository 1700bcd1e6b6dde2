"""A class signs in at once, and then goes on doing so while others play, all at one address.

Right passwords are not counted as guesses, so only the budget holds these back.
"""

import argparse
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx

from benchmarks.greedy_account import compare
from tests.harness.club import Club
from tests.harness.up import Up

CLASS = 40
_PASSWORD = {"password": "correct horse"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="10 s, not 30")
    seconds = 10 if parser.parse_args().quick else 30
    with (
        tempfile.TemporaryDirectory() as folder,
        Up(folder) as server,
        httpx.Client(base_url=server.url, timeout=60) as http,
        ThreadPoolExecutor(CLASS) as pool,
    ):

        def sign_in(name: str) -> int:
            return http.post("/v1/sessions", json=_PASSWORD | {"name": name}).status_code

        def keep_signing_in(name: str) -> Counter[int]:
            answers: Counter[int] = Counter()
            while time.monotonic() < until:
                answers[sign_in(name)] += 1
            return answers

        names = [f"pupil-{number}" for number in range(CLASS)]
        for name in names:
            token = http.post("/v1/players", json={"name": name}).json()["token"]
            signed = {"Authorization": f"Bearer {token}"}
            http.put("/v1/me/password", json=_PASSWORD, headers=signed).raise_for_status()
        idle, busy = Club(server.port, seconds).play(), Club(server.port, seconds)
        started = time.monotonic()
        at_once = Counter(pool.map(sign_in, names))
        print(f"{CLASS} at once: {dict(at_once)} in {time.monotonic() - started:.1f} s")
        until = time.monotonic() + seconds
        flood = pool.map(keep_signing_in, names)
        busy.play()
        print(f"In {seconds} s more: {dict(sum(flood, Counter[int]()))}")
    compare("A player's request", *([taken for taken, _ in it.requests] for it in (idle, busy)))


if __name__ == "__main__":
    main()
