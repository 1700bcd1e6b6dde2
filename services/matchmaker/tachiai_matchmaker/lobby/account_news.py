"""The events of an account's stream. They follow from how things are, so none can be lost."""

from collections.abc import Iterator

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.lobby.challenges import challenge_json
from tachiai_matchmaker.lobby.tickets import ticket_json
from tachiai_matchmaker.model.callers import Account, playing_id_of, seat_of
from tachiai_matchmaker.model.ids import is_id
from tachiai_matchmaker.play import lookup
from tachiai_matchmaker.play.match_answers import show
from tachiai_matchmaker.stores.redis.news import ANYTHING
from tachiai_shared.games import Json
from tachiai_shared.recent import Recent


class AccountNews:
    """One stream's memory of what it has told."""

    def __init__(self, context: Context, account: Account) -> None:
        self._context = context
        self._account = account
        #: By id, the version or the status that was told last.
        self._told: Recent[object] = Recent(1000)
        #: The matches, challenges and tickets whose end is still to be told.
        self._open: set[str] = set()

    def events(self, subjects: list[str]) -> Iterator[Json]:
        ids = [*subjects, *self._changed_ids()] if ANYTHING in subjects else subjects
        readers = {"t": self._ticket, "c": self._challenge, "m": self._match}
        for id in dict.fromkeys(ids):
            kind = id[:1]
            if kind in readers and is_id(id, kind) and (event := readers[kind](id)):
                yield event

    def _changed_ids(self) -> list[str]:
        """All that may have news. With `play`, this also keeps the player's ticket alive."""
        account = self._account
        _, ticket, challenges, matches = self._context.players.activity(
            account.player.id, account.plays
        )
        matches.sort(key=lambda match: match.remaining_ms[match.to_move or 0])
        now: dict[str, object] = {ticket.id: ticket.status} if ticket else {}
        now |= {match.terms.id: match.version for match in matches}
        now |= {it.id: (it.version, it.created_at) for it in challenges}
        ended, self._open = self._open - now.keys(), self._open & now.keys()
        return [*ended, *(id for id, state in now.items() if self._told.get(id) != state)]

    def _match(self, id: str) -> Json | None:
        if (match := lookup.find(self._context, id, self._account)) is None:
            return None
        summary, was_known = match.summary, id in self._open
        seat = summary.terms.seat_of(self._account.player.id)
        if not self._is_news(id, summary.version, not summary.is_over):
            return None
        if summary.is_over or summary.to_move == seat:
            kind = "match_over" if summary.is_over else "your_turn"
        elif was_known:
            return None
        else:
            kind = "match_live"
        return {
            "type": kind,
            "match": show(self._context, match, seat_of(summary.terms, self._account)),
        }

    def _challenge(self, id: str) -> Json | None:
        if (challenge := self._context.challenges.find(id)) is None:
            return None
        is_open = challenge.status == "open"
        if not self._is_news(id, (challenge.version, challenge.created_at), is_open):
            return None
        kind = "challenge" if is_open else "challenge_closed"
        return {"type": kind, "challenge": challenge_json(challenge)}

    def _ticket(self, id: str) -> Json | None:
        ticket = self._context.tickets.renew(id, playing_id_of(self._account))
        if ticket is None or not self._is_news(id, ticket.status, ticket.status == "waiting"):
            return None
        return {"type": "ticket", "ticket": ticket_json(ticket)}

    def _is_news(self, id: str, state: object, is_open: bool) -> bool:
        (self._open.add if is_open else self._open.discard)(id)
        is_news = self._told.get(id) != state
        self._told.keep(id, state)
        return is_news
