"""Players who use the API directly, to set a scene for a browser or to sit opposite it."""

import secrets

import httpx

from tests.harness.waiting import PATIENCE, wait_until

# No connection is kept, since a test may restart the server.
HTTP = httpx.Client(timeout=PATIENCE, limits=httpx.Limits(max_keepalive_connections=0))


def new_name(stem="ada"):
    return f"{stem}-{secrets.token_hex(4)}"


class Spectator:
    def __init__(self, server):
        self._url, self._headers = server.url, {}

    def call(self, method, path, body=None, **query):
        url = self._url + path
        response = HTTP.request(method, url, json=body, params=query, headers=self._headers)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def get(self, path, **query):
        return self.call("GET", path, **query)

    def post(self, path, **body):
        return self.call("POST", path, body)

    def match(self, id):
        return self.get(f"/v1/matches/{id}")

    def next_version(self, match):
        def moved_on():
            latest = self.get(f"/v1/matches/{match['id']}", after=match["version"], wait=20)
            return latest["version"] > match["version"] and latest

        return wait_until(moved_on, "the match to move on")


class Player(Spectator):
    def __init__(self, server, name=None):
        super().__init__(server)
        self.name = name or new_name()
        self.token = self.post("/v1/players", name=self.name)["token"]
        self._headers = {"Authorization": f"Bearer {self.token}"}

    def meet(self, other, game, **terms):
        """An unrated match between the two, as this player sees it."""
        challenge = self.post("/v1/challenges", game=game, **terms)
        return self.match(other.post(f"/v1/challenges/{challenge['id']}/accept")["match"])

    def act(self, match, *actions):
        path = f"/v1/matches/{match['id']}/actions"
        return self.post(path, version=match["version"], actions=list(actions))

    def resign(self, match):
        return self.post(f"/v1/matches/{match['id']}/resign")


def deal_until(server, game, suits, name=new_name, **terms):
    """(mover, other, the mover's match) of the first deal that `suits` the mover."""
    pair = [Player(server, name()), Player(server, name())]
    for _ in range(60):
        match = pair[0].meet(pair[1], game, **terms)
        mover, other = pair if match["to_move"] == match["seat"] else reversed(pair)
        match = mover.match(match["id"])
        if suits(match):
            return mover, other, match
        mover.resign(match)
    raise AssertionError("No deal suited.")


def play_until(server, game, suits, name=new_name, **terms):
    """As `deal_until`, but any position of a match may suit. Nobody parries or offers a draw."""
    pair = [Player(server, name()), Player(server, name())]
    for _ in range(60):
        match = pair[0].meet(pair[1], game, **terms)
        by_seat = pair if match["seat"] == 0 else pair[::-1]
        while match["status"] == "live":
            mover = by_seat[match["to_move"]]
            if match["seat"] != match["to_move"]:
                match = mover.match(match["id"])
            if suits(match):
                return mover, next(one for one in pair if one is not mover), match
            match = mover.act(match, meekest(match))
    raise AssertionError("No position suited.")


def four_at_a_table(server, name=new_name, **terms):
    """Four players by seat, and their match of Tag Sumo as a spectator sees it."""
    players = [Player(server, name()) for _ in range(4)]
    table = players[0].post("/v1/challenges", game="sumo-tag", **terms)
    for player in players[1:]:
        table = player.post(f"/v1/challenges/{table['id']}/accept")
    return players, Spectator(server).match(table["match"])


def meekest(match):
    order = ["pass", "attack", "exchange", "decline_draw", "end_turn", "play", "tag"]
    meek = (action for kind in order for action in match["legal_actions"] if action["type"] == kind)
    return next(meek)


def paired(one, other, game="sumo"):
    """A rated match between the two, which both have fetched."""
    tickets = [each.post("/v1/tickets", game=game, bot_after=None) for each in (one, other)]
    id = wait_until(lambda: one.get(f"/v1/tickets/{tickets[0]['id']}", wait=20)["match"])
    other.match(id)
    return one.match(id)


def against_a_bot(player, game="sumo"):
    """A rated match."""
    ticket = player.post("/v1/tickets", game=game, bot_after=0)
    return player.match(
        wait_until(lambda: player.get(f"/v1/tickets/{ticket['id']}", wait=20)["match"])
    )


def own(match):
    return match["view"]["players"][match["seat"]]
