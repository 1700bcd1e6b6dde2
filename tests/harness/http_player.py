"""A player who knows nothing but HTTP, and picks among the legal actions at random."""

import random
import secrets
import time

import httpx

from tests.harness.waiting import PATIENCE, wait_until


class HttpPlayer:
    """It signs up at once, and sends a request again whenever the server cannot be reached."""

    def __init__(self, url, transport=None):
        self.http = httpx.Client(
            base_url=url, transport=transport, timeout=PATIENCE, trust_env=False, verify=False
        )
        self.random = random.Random(0)
        #: The actions that got a 200, by match.
        self.accepted = {}
        self.name, self.token = self._sign_up()
        self.http.headers["Authorization"] = f"Bearer {self.token}"

    def send(self, method, path, body=None, **options):
        def attempt():
            answer = self.http.request(method, path, json=body, **options)
            return answer.status_code != 503 and answer

        return wait_until(attempt, f"an answer to {method} {path}", ignoring=httpx.TransportError)

    def get(self, path, **query):
        return _body(self.send("GET", path, params=query))

    def post(self, path, **body):
        headers = {"Idempotency-Key": secrets.token_hex(8)}
        return _body(self.send("POST", path, body, headers=headers))

    def queue(self, game, **terms):
        """The id of the match that the queue gives."""
        ticket = self.post("/v1/tickets", game=game, **terms)
        path = f"/v1/tickets/{ticket['id']}"
        return wait_until(lambda: self.get(path, wait=5)["match"], "an opponent")

    def await_turn(self, match_id):
        """The match, once it is this player's turn or it is over."""
        path = f"/v1/matches/{match_id}"
        match, deadline = self.get(path), time.monotonic() + PATIENCE
        while match["status"] == "live" and not match["legal_actions"]:
            assert time.monotonic() < deadline, f"The opponent does not move: {match}"
            match = self.get(path, after=match["version"], wait=5)
        return match

    def act(self, match, actions=None):
        actions = actions or [self.random.choice(match["legal_actions"])]
        path = f"/v1/matches/{match['id']}/actions"
        after = self.post(path, version=match["version"], actions=actions)
        self.accepted.setdefault(match["id"], []).extend(actions)
        return after

    def play(self, match_id):
        """Plays to the end, and returns the match."""
        match = self.await_turn(match_id)
        while match["status"] == "live":
            match = self.act(match) if match["legal_actions"] else self.await_turn(match_id)
        return match

    def verified_record(self, match):
        """The record of a match that was played out, and holds all that this player sent."""
        assert match["status"] == "finished"
        assert match["result"]["reason"] not in ("timeout", "resigned")
        record = self.get(f"/v1/matches/{match['id']}/record")
        assert self.post(f"/v1/games/{match['game']}/replay", **record)["verified"]
        later = iter(record["actions"])
        assert all(action in later for action in self.accepted.get(match["id"], []))
        return record

    def _sign_up(self):
        def attempt():  # A new name each time, since a lost answer leaves the last one taken.
            answer = self.http.post("/v1/players", json={"name": f"p{secrets.token_hex(6)}"})
            return answer.status_code != 503 and _body(answer)

        player = wait_until(attempt, "signing up", ignoring=httpx.TransportError)
        return player["name"], player["token"]


def _body(answer):
    assert answer.is_success, f"{answer.request.url}: {answer.status_code} {answer.text}"
    return answer.json()
