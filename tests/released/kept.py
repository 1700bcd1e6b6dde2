"""The files that each release left, and how today's answers are held to them."""

import io
import json
import tarfile
from dataclasses import dataclass
from pathlib import Path

from tests.harness.http_player import HttpPlayer


@dataclass(frozen=True)
class Release:
    version: str
    commit: str

    def __str__(self):
        return self.version

    @property
    def folder(self):
        return Path(__file__).with_name(self.commit)

    def read(self, name):
        return json.loads((self.folder / name).read_text(encoding="utf-8"))


RELEASES = FIRST, SECOND = Release("0.1.0", "feb0d0a"), Release("0.2.0", "758000d")
#: The oldest files, which have the most migrations to pass.
KEPT = FIRST.folder
SURFACE = Path(__file__).with_name("surface.py")
BOT = "def choose(view, legal_actions):\n    return legal_actions[0]\n"
#: Each report in `reports/`, and the command that printed it.
REPORTS = {
    "duel": "eval steady random --game face-to-face --games 8 --seed kept --jobs 1 --json",
    "playtest": "playtest standard overtime --bot steady --games 8 --seed kept --jobs 1 --json",
}
#: The reports that 0.1.0 did not have.
LATER_REPORTS = {
    "balance": "balance --goal drawn_bout_rate<35% --lock cards --max-changes 1 --second-bot greedy"
    " --games 3000 --seed kept --jobs 1 --json",
}
LEAGUE = (
    "league firstbot.py:choose greedy random --game sumo --games 8 --jobs 1"
    " --history history.jsonl --json"
)
#: Fields that change with the time of asking.
_CHANGING = {"remaining", "deviation", "seconds_per_decision"}


def unpack(tar, folder):
    with tarfile.open(fileobj=io.BytesIO(tar)) as packed:
        for member in filter(tarfile.TarInfo.isfile, packed):
            (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
            (folder / member.name).write_bytes(packed.extractfile(member).read())


class NamedPlayer(HttpPlayer):
    """A player who has an account already."""

    def __init__(self, url, name, token):
        self._account = name, token
        super().__init__(url)

    def _sign_up(self):
        return self._account


def play_out(match_id, players):
    """Moves for each of the players in turn, and returns the finished match."""
    while True:
        seen = [player.get(f"/v1/matches/{match_id}") for player in players]
        if seen[-1]["status"] != "live":
            return seen[-1]
        movers = [pair for pair in zip(players, seen, strict=True) if pair[1]["legal_actions"]]
        for player, match in movers:
            while match["legal_actions"]:
                match = player.act(match)
        if not movers:
            players[0].get(f"/v1/matches/{match_id}", after=seen[0]["version"], wait=5)


def differences(then, now, ignoring=(), path=""):
    """Where `now` has lost or changed something of `then`. It may have more fields."""
    if isinstance(then, dict) and isinstance(now, dict):
        found = [f"{path}.{name} is gone" for name in then if name not in now]
        for name in then.keys() & now.keys() - _CHANGING - set(ignoring):
            found += differences(then[name], now[name], ignoring, f"{path}.{name}")
        return found
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        pairs = enumerate(zip(then, now, strict=True))
        return [each for at, pair in pairs for each in differences(*pair, ignoring, f"{path}.{at}")]
    return [] if then == now else [f"{path} was {then!r:.200}, and is {now!r:.200}"]


def fields(value, path=""):
    """The path of every field in some JSON, whatever its value."""
    if isinstance(value, list):
        return {each for item in value for each in fields(item, f"{path}[]")}
    if isinstance(value, dict):
        inner = (fields(item, f"{path}.{name}") for name, item in value.items())
        return {f"{path}.{name}" for name in value}.union(*inner)
    return set()
