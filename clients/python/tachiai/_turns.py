"""The matches in which a bot is to move, handed out shortest clock first. Any thread may call."""

from collections import deque
from threading import Condition
from time import monotonic

from tachiai_shared.games import Json


class Turns:
    def __init__(self) -> None:
        self._changed = Condition()
        #: By match, when its clock runs out, and the match.
        self._waiting: dict[str, tuple[float, Json]] = {}
        self._taken: set[str] = set()
        self._versions: dict[str, int] = {}
        #: News comes by more than one way, so older news of these may still arrive.
        self._over: deque[str] = deque(maxlen=1000)
        self._closed = False

    def note(self, match: Json) -> None:
        """Take in the match as the server gave it just now, unless a later version is known."""
        id = match["id"]
        with self._changed:
            if match["status"] != "live":
                self.end(id)
            elif id not in self._over and match["version"] > self._versions.get(id, -1):
                self._versions[id] = match["version"]
                self._waiting.pop(id, None)
                if match["to_move"] == match["seat"]:
                    deadline = monotonic() + match["clock"]["remaining"][match["seat"]]
                    self._waiting[id] = deadline, match
                    self._changed.notify()

    def end(self, id: str) -> None:
        with self._changed:
            self._waiting.pop(id, None)
            self._versions.pop(id, None)
            if id not in self._over:
                self._over.append(id)

    def is_over(self, id: str) -> bool:
        with self._changed:
            return id in self._over

    def start_afresh(self) -> None:
        """After a lost connection: clocks may have stood still, and a backup may be restored."""
        with self._changed:
            self._versions.clear()

    def take(self) -> tuple[Json, float] | None:
        """Wait for a turn, and return its match and the seconds left. None once closed."""
        with self._changed:
            while not (self._closed or self._waiting.keys() - self._taken):
                # An endless wait misses a signal that came just before it, or to another thread.
                self._changed.wait(timeout=1)
            if self._closed:
                return None
            id = min(self._waiting.keys() - self._taken, key=lambda id: self._waiting[id][0])
            deadline, match = self._waiting.pop(id)
            self._taken.add(id)
            return match, deadline - monotonic()

    def give_back(self, id: str) -> None:
        """The turn has been answered, so the match's next may be handed out."""
        with self._changed:
            self._taken.discard(id)
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
