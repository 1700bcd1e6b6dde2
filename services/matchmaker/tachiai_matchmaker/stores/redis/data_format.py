"""The format of what Redis holds, and the processes that serve it."""

from typing import Final, NamedTuple

from tachiai_matchmaker.stores.redis.scripts import FORMAT, Store, key
from tachiai_matchmaker.stores.sql.migrations import SCHEMA

#: Every matchmaker subscribes to the first channel, and to a second that names its formats.
#: Nothing is sent on them: their subscribers are counted.
ROLL_CALL: Final = (key("news"), key("serving", str(FORMAT), SCHEMA.revision))


class Matchmakers(NamedTuple):
    """Counts of the matchmaker processes that are using a Redis."""

    running: int
    on_other_formats: int


class DataFormat(Store):
    def check(self) -> None:
        """Raises `OtherFormat` unless Redis is empty or holds this format."""
        self._run("format_check")

    def upgrade(self) -> None:
        """Brings an earlier format up to date in one step. Raises `OtherFormat` for a later one."""
        self._run("format_upgrade")

    def matchmakers(self) -> Matchmakers:
        (_, every), (_, like_ours) = self._redis.pubsub_numsub(*ROLL_CALL)
        return Matchmakers(every, every - like_ours)
