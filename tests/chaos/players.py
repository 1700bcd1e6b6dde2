"""Clients that play ranked matches, and remember each action that the server acknowledged."""

import threading
from collections import defaultdict
from random import Random

import tachiai
from tachiai_bots.strategies import house_bot
from tachiai_matchmaker.house_bots import nearest_house_seat
from tachiai_shared.games.registry import GAMES

#: A few seconds in the queue usually find another client; none always finds a house bot.
BOT_AFTER = (0, 4, 4)


class Ledger:
    """What all the clients saw."""

    def __init__(self):
        #: The actions that got a 200, in order, by match and seat.
        self.acknowledged = defaultdict(list)
        self.answered = 0
        self.started = set()
        self.ended = set()
        self.errors = []
        self.closing = threading.Event()


class Player(tachiai.Client):
    def __init__(self, url, ledger, name, seed):
        super().__init__(url)
        self.ledger, self.name, self.rng = ledger, name, Random(f"{seed}:{name}")
        self.register(name)
        self.thread = threading.Thread(target=self._keep_playing, daemon=True)

    def act(self, match, actions):
        answer = super().act(match, actions)
        listed = actions if isinstance(actions, list) else [actions]
        self.ledger.acknowledged[match["id"], match["seat"]] += listed
        self.ledger.answered += 1
        return answer

    def _keep_playing(self):
        try:
            while not self.ledger.closing.is_set():
                self._play_one()
        except Exception as error:
            self.ledger.errors.append(f"{self.name} had to give up: {error!r}")

    def _play_one(self):
        game = self.rng.choice(list(GAMES))
        rating = self.me()["ratings"][game]["rating"]
        if nearest_house_seat(game, rating).player.name != "master":
            id = self.find_match(game, bot_after=self.rng.choice(BOT_AFTER))["id"]
        elif not (id := self._find_client(game)):
            return
        self.ledger.started.add(id)
        bot = house_bot(self.rng.choice(("random", "greedy")), game)
        self.play_match(id, bot, seed=str(self.rng.random()))
        self.ledger.ended.add(id)

    def _find_client(self, game):
        """`master` would spend the run's time on thinking, so the strong meet only clients."""
        ticket = self.request("POST", "/v1/tickets", {"game": game, "bot_after": None})
        path = f"/v1/tickets/{ticket['id']}"
        if id := self.request("GET", path, wait=max(BOT_AFTER))["match"]:
            return id
        try:
            self.request("DELETE", path)
        except tachiai.ApiError as error:
            if error.code != "already_matched":
                raise
        return self.request("GET", path)["match"]
