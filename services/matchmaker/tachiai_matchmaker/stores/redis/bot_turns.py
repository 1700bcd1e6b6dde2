"""The matches in which a house bot is to move, and which of them may have a worker now."""

from collections.abc import Iterable

from tachiai_matchmaker.model.match import Summary, Terms
from tachiai_matchmaker.stores.redis.match_format import read_summary
from tachiai_matchmaker.stores.redis.scripts import Store, key


def share_of(terms: Terms) -> str:
    """Bots' matches in one organiser's tournaments, or one player's, take turns as one."""
    return key("organiser" if terms.organiser else "player", terms.sponsor, "matches")


class BotTurns(Store):
    def due(self, broker_lists: Iterable[str], count: int) -> list[Summary]:
        """Those that have not been claimed, or whose bot has not moved since."""
        return [read_summary(reply) for reply in self._run("bots_due", count, *broker_lists)]

    def claim(self, share: str, at_a_time: int) -> tuple[list[Summary], int]:
        """The share's turns that may be sent now, and how many turns it has in all."""
        claimed, turns = self._run("bots_claim", share, at_a_time)
        return [read_summary(reply) for reply in claimed], turns
