"""The challenges, tables and tournaments that wait for the answer of a bot that is left running."""

import logging
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tachiai._api import Api
from tachiai._terms import Terms
from tachiai.errors import ApiError, may_pass
from tachiai_shared.games import Json
from tachiai_shared.house import HOUSE_BOTS

log = logging.getLogger("tachiai")

#: The most matches at once that a tournament gives an entrant.
_TOURNAMENT_CONCURRENCY = 16


class Offers:
    def __init__(
        self, client: Api, terms: Terms, player_id: str, tell: Callable[[Json], None]
    ) -> None:
        self._client, self._terms, self._player_id, self._tell = client, terms, player_id, tell
        self._challenges: dict[str, Json] = {}
        self._tournaments: dict[str, Json] = {}
        self._joined: deque[str] = deque(maxlen=1000)
        #: The ids of the tables that it has accepted, and that still wait for others.
        self._seated_at: set[str] = set()

    def hear_challenge(self, challenge: Json) -> None:
        seats = challenge["seats"] or [{"player": challenge["opponent"], "accepted": False}]
        awaited = [it["player"]["id"] for it in seats if it["player"] and not it["accepted"]]
        if challenge["status"] != "open":
            self._seated_at.discard(challenge["id"])
        if challenge["status"] == "open" and self._player_id in awaited:
            self._challenges.setdefault(challenge["id"], challenge)
        else:
            self._challenges.pop(challenge["id"], None)

    def hear_tournament(self, tournament: Json) -> None:
        id, entry = tournament["id"], tournament["entry"]
        # Joining again tells the tournament how many matches to give, and ends an absence.
        must_join = entry == "absent" or (entry == "joined" and id not in self._joined)
        is_due = entry == "invited" or (must_join and tournament["game"] in self._terms.games)
        if is_due and tournament["status"] in ("open", "running"):
            self._tournaments[id] = tournament
        else:
            self._tournaments.pop(id, None)

    def answer_challenges(self, has_room: Callable[[], bool]) -> Iterator[str]:
        """Yields each match that starts. A welcome challenge stays open until there is room."""
        for id, challenge in list(self._challenges.items()):
            reason = self._terms.refusal(challenge["game"], *self._senders(challenge))
            if reason:
                with self._answering(self._challenges, id):
                    self._tell({"type": "declined", "challenge": self._client.decline(id, reason)})
            elif has_room():
                accepted = None
                with self._answering(self._challenges, id):
                    accepted = self._client.accept(id)
                if accepted:
                    self._tell({"type": "accepted", "challenge": accepted})
                    if accepted["match"]:
                        yield accepted["match"]
                    else:
                        self._seated_at.add(id)

    def leave_tables(self) -> None:
        """Free its seats at the tables that still wait, since it will start no more matches."""
        for id in list(self._seated_at):
            with self._answering({}, id):
                self._client.leave_table(id)
            self._seated_at.remove(id)

    def answer_tournaments(self) -> None:
        for id, tournament in list(self._tournaments.items()):
            reason = self._terms.reason_against(tournament)
            if tournament["entry"] != "invited" or not reason:
                concurrency = min(self._terms.most_live, _TOURNAMENT_CONCURRENCY)
                with self._answering(self._tournaments, id):
                    self._client.join_tournament(id, concurrency=concurrency)
                    self._joined.append(id)
                    self._tell({"type": "joined", "tournament": tournament})
            else:
                with self._answering(self._tournaments, id):
                    self._client.leave_tournament(id, reason=reason)
                    self._tell({"type": "left", "tournament": tournament, "reason": reason})

    def _senders(self, challenge: Json) -> list[Json]:
        """A table's rematch comes from all its players, whichever of them asked first."""
        seats = (challenge["seats"] if challenge["rematch_of"] else None) or []
        players = [it["player"] for it in seats if it["player"]] or [challenge["challenger"]]
        return [
            it for it in players if it["id"] != self._player_id and it["name"] not in HOUSE_BOTS
        ]

    @contextmanager
    def _answering(self, offers: dict[str, Json], id: str) -> Iterator[None]:
        """The offer is done with, even if the server refuses the answer, but not if it fails."""
        try:
            yield
        except ApiError as error:
            if may_pass(error) or error.code in ("unauthorized", "insufficient_scope"):
                raise
            if error.code not in ("challenge_closed", "not_found"):
                log.warning("%s: %s", id, error.detail)
        offers.pop(id, None)
