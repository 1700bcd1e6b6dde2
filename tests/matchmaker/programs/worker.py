"""The hosted worker's part, played over HTTP."""

from dataclasses import replace

from tachiai_matchmaker.play import hosted_bots
from tachiai_matchmaker.programs import checks
from tachiai_matchmaker.stores.redis.scripts import key
from tests.matchmaker.driving import Visitor
from tests.matchmaker.test_house_bots import tasks

FIRST = "def choose(view, legal_actions, context):\n    return legal_actions[0]\n"
#: The terms of the shortest matches.
SHORT = {"ruleset": {"extends": "standard", "name": "short", "max_bouts": 1}}


class Worker:
    """It takes tasks before they reach the broker."""

    def __init__(self, server):
        self.server, self.context, self._uploads = server, server.context, 0
        self.seconds = 0

    def upload(self, owner, name="mybot", expect=202, key=None, **more):
        """Each upload is a new version, unless it is given its `source`."""
        self._uploads += 1
        asked = {"name": name, "games": ["sumo"], "language": "python"}
        asked["source"] = f"{FIRST}# {self._uploads}\n"
        return owner.post("/v1/programs", asked | more, expect, key)

    def checks(self):
        return checks.claim_checks(self.context)

    def judge(self, check, error=None, seconds=0.1, expect=204):
        verdict = {"error": error, "seconds": seconds}
        path = f"/v1/programs/{check['program']}/verdict"
        self.holding(check["program_token"]).post(path, verdict, expect)

    def submit(self, owner, name="mybot", error=None, **more):
        """Returns the program after its verdict."""
        id = self.upload(owner, name, **more)["id"]
        (check,) = self.checks()
        self.judge(check, error)
        return owner.get(f"/v1/programs/{id}")

    def switch(self, **settings):
        self.context.settings = replace(self.context.settings, **settings)

    def let_lapse(self):
        """As if no task had been seen for a minute."""
        for name in self.server.redis.scan_iter(key("hosted", "*"), _type="hash"):
            self.server.redis.hincrby(name, "seen", -61_000)

    def holding(self, token):
        return Visitor(self.server.anyone.http, token)

    def turns(self, poll=False):
        """What the job would now send, each task with its `priority`."""
        context, found = self.context, []
        if poll:
            hosted_bots.wake_idle(context)
        while not context.hosted_calls.empty():
            if claimed := hosted_bots.claim_turn(context, *context.hosted_calls.get_nowait()):
                found.append(claimed[0] | {"priority": claimed[1]})
        return found

    def decide(self, turn, expect=200, **more):
        seat = self.holding(turn["token"])
        match = seat.match(turn["match"])
        body = {"version": match["version"], "seconds": 0.01, "output": ""}
        body |= {} if "fault" in more else {"actions": match["legal_actions"][:1]}
        return seat.post(f"/v1/matches/{turn['match']}/decisions", body | more, expect)

    def fail(self, turn, **more):
        fault = {"kind": "raised", "detail": "KeyError: 'hand'", "traceback": "main.py, line 2"}
        return self.decide(turn, fault=fault, **more)

    def waiting_match(self, player, bot="mybot", **terms):
        """Returns the id of a new match in which the bot is to move."""
        id = player.post("/v1/challenges", {"game": "sumo", "opponent": bot, **terms})["match"]
        self.answer(player, id)
        return id

    def answer(self, player, id):
        match = player.match(id)
        while match["legal_actions"]:
            match = player.act(match)

    def play_all(self):
        """Plays all bots' turns, with no poll, until none is sent. Returns the hosted ones."""
        played = []
        while True:
            hosted, house = self.turns(), tasks(self.server)
            if not (hosted or house):
                return played
            played += hosted
            for turn in hosted:
                self.decide(turn)
            self._play_house(house)

    def first_turn(self):
        """Returns a hosted bot's turn, once house bots have made those that come before."""
        self._play_house(tasks(self.server))
        (turn,) = self.turns()
        return turn

    def _play_house(self, turns):
        for turn in turns:
            self.answer(self.holding(turn["token"]), turn["match"])
