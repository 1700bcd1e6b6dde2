"""Which matches a bot that is left running takes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from unicodedata import normalize

from tachiai_shared.games import Game, InvalidInput, Json
from tachiai_shared.games.reading import read_int

USUAL_CONCURRENCY = 8
MAX_CONCURRENCY = 200


@dataclass(frozen=True)
class Terms:
    """The fields are the arguments of `Client.play_many`."""

    games: Mapping[str, Game]
    accept: Sequence[str]
    queue: bool
    concurrency: int | None
    matches: int | None
    clock: str
    bot_after: float | None
    keep_going: bool

    def __post_init__(self) -> None:
        read_int(self.most_live, "concurrency", 1, MAX_CONCURRENCY)
        if self.queue and not (self.queued_games or self.accept):
            advice = "Give `accept` to take tables, or `queue=False`."
            raise InvalidInput(
                "queue", f"{next(iter(self.games))} is unrated, and has no queue. {advice}"
            )

    @property
    def queued_games(self) -> list[str]:
        return [id for id, game in self.games.items() if self.queue and game.ranked]

    @property
    def most_live(self) -> int:
        return USUAL_CONCURRENCY if self.concurrency is None else self.concurrency

    @property
    def most_ranked(self) -> int:
        """Where challenges are accepted, the queue leaves room for one."""
        return max(1, (self.concurrency or 1) - bool(self.accept))

    def refusal(self, game: str, *senders: Json) -> str | None:
        """Why a challenge from these players is declined, if it is."""
        if not self.accept:
            return "This bot takes no challenges."
        if not any(map(self._welcomes, senders)):
            whose = "other bots'" if list(self.accept) == ["bots"] else "certain players'"
            return f"This bot takes only {whose} challenges."
        if game not in self.games:
            return f"This bot plays only {' and '.join(self.games)}."
        return None

    def reason_against(self, tournament: Json) -> str | None:
        """Returns the API's `reason` for declining that invitation, if it is declined."""
        if not self._welcomes(tournament["organiser"]):
            return "not_accepted"
        return None if tournament["game"] in self.games else "game"

    def _welcomes(self, sender: Json) -> bool:
        welcome = set(map(_folded, self.accept))
        if "anyone" in welcome or (sender["bot"] and "bots" in welcome):
            return True
        return _folded(sender["name"] or "") in welcome - {"bots", ""}


def _folded(name: str) -> str:
    return normalize("NFKC", name).strip().casefold()
