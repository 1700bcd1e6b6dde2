"""How much one player or address may hold, and the refusal past that."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Final

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.ids import signature
from tachiai_matchmaker.model.match import MATCH_BYTES, Player
from tachiai_matchmaker.model.programs import LOG_BYTES
from tachiai_matchmaker.stores.redis import Holder, Quotas, Refused, Room
from tachiai_shared.http.problems import Problem


@dataclass(frozen=True)
class Quota:
    name: str
    most: int
    advice: str

    def allowed(self, context: Context) -> int:
        """0, for no quota, when rate limits are off."""
        return self.most if context.settings.rate_limits else 0

    def check(self, context: Context, held: int, retry_after: float = 30) -> None:
        """Raises the refusal if whoever has that many may have no more."""
        if 0 < self.allowed(context) <= held:
            raise self.refusal(retry_after)

    def count(self, context: Context, who: str, seconds: int) -> None:
        """Counts one more in a period of so many seconds, and raises the refusal past the quota."""
        allowed = self.allowed(context)
        if allowed and (wait := context.players.count_sign_up(who, allowed, seconds)):
            raise self.refusal(wait)

    def refusal(self, retry_after: float = 30) -> Problem:
        detail = self.advice.format(self.most)
        return Problem("rate_limited", detail, retry_after=retry_after, limit=self.name)


MATCHES: Final = Quota("matches", 50, "You have {} live matches. Finish or resign one first.")
CHALLENGES: Final = Quota("challenges", 20, "You have sent {} open challenges. Cancel one first.")
OPPONENT_CHALLENGES: Final = Quota(
    "opponent_challenges", 100, "That player has {} open challenges. Try again later."
)
OPPONENT_BYTES: Final = Quota(
    OPPONENT_CHALLENGES.name,
    2**20,
    "That player's open challenges have no room for this ruleset, within their {:,} bytes. "
    "Try again later, or use a smaller or a built-in one.",
)
TABLES: Final = Quota(
    "tables", OPPONENT_CHALLENGES.most, "You have a seat at {} open tables. Leave one first."
)
OPPONENT_MATCHES: Final = Quota(
    "opponent_matches", MATCHES.most, "That player has {} live matches. Try again later."
)
ACCOUNT_BYTES: Final = Quota(
    "stored_bytes",
    80 * 2**20,
    "Your matches, challenges and tournaments have used your {:,} bytes of storage. "
    "End one, or wait.",
)
ADDRESS_BYTES: Final = Quota(
    "stored_bytes",
    256 * 2**20,
    "The matches, challenges and tournaments from your address have used its {:,} bytes of "
    "storage. End one, or wait.",
)
#: What a match or a challenge holds of those while it is in Redis, besides its ruleset's bytes:
#: all that it can grow to, with its state and Redis's overhead.
MATCH_ROOM: Final = MATCH_BYTES * 5 // 4
#: The same for a built-in ruleset.
BUILT_IN_ROOM: Final = 64 * 1024
LINKS: Final = Quota("links", 20, "You have {} open links. Close one first.")
TOKENS: Final = Quota("tokens", 20, "You have {} tokens. Delete one first.")
DEVICE_CODES: Final = Quota(
    "device_codes", 100, "Your address has had {} device codes in ten minutes. Wait a while."
)
SIGN_UPS: Final = Quota(
    "sign_ups", 300, "Your address has had {} sign-ups in an hour. Use an account that you have."
)


def for_scripts(context: Context) -> Quotas:
    return Quotas(*(quota.allowed(context) for quota in (*_in_scripts(), OPPONENT_BYTES)))


def hashed(context: Context, address: str, *scope: str) -> str:
    """Returns what is stored in place of an address. Each scope has hashes of its own."""
    return signature(context.secret, "address", *scope, address)[:16]


def room(
    context: Context,
    player_id: str,
    address_hash: str | None,
    ruleset: bytes,
    players: Iterable[Player | None] = (),
) -> Room | None:
    """Returns the room that whoever starts a match on that ruleset, which is JSON, holds for it."""
    if not context.settings.rate_limits:
        return None
    holders = _holders(player_id, address_hash)
    logs = LOG_BYTES * sum(player.is_hosted for player in players if player)
    # An option that is set in a name, as in `target=1000`, can make a match as long as any.
    if ruleset.startswith(b"{") or b"=" in ruleset:
        return Room(MATCH_ROOM + len(ruleset) + logs, holders)
    return Room(BUILT_IN_ROOM + logs, holders, is_built_in=True)


def spend(
    context: Context, player_id: str, address_hash: str, size: int, kept_free: int = 0
) -> None:
    """Charges an account for stored bytes. Raises `Refused` unless `kept_free` are left."""
    if context.settings.rate_limits:
        context.matches.spend(Room(size + kept_free, _holders(player_id, address_hash)), size)


def shut_out() -> Problem:
    detail = "This account is banned or deleted. Ask the server's operator."
    return Problem("unauthorized", detail, banned=True)


def link_closed() -> Problem:
    return Problem("link_closed", "Its owner has closed this link. Ask for a new one.")


@contextmanager
def enforced() -> Iterator[None]:
    """Turns a store's `Refused` into the answer that the client gets."""
    try:
        yield
    except Refused as refused:
        if refused.reason == "shut_out":
            raise shut_out() from None
        if refused.reason == "link_closed":
            raise link_closed() from None
        if refused.reason == "cooldown":
            raise _cooling_down(math.ceil(refused.wait_ms / 1000)) from None
        by_name = {quota.name: quota for quota in (*_in_scripts(), OPPONENT_MATCHES, TABLES)}
        by_name |= {"account_bytes": ACCOUNT_BYTES, "address_bytes": ADDRESS_BYTES}
        by_name |= {"opponent_bytes": OPPONENT_BYTES}
        raise by_name[refused.reason].refusal(refused.wait_ms / 1000 or 30) from None


def _holders(player_id: str, address_hash: str | None) -> list[Holder]:
    address = [Holder(address_hash, ADDRESS_BYTES.most)] if address_hash else []
    return [Holder(player_id, ACCOUNT_BYTES.most), *address]


def _in_scripts() -> tuple[Quota, ...]:
    """In the order of `Quotas`."""
    return MATCHES, CHALLENGES, OPPONENT_CHALLENGES


def _cooling_down(seconds: int) -> Problem:
    detail = (
        "Several of your matches were aborted because you did not fetch them within 30 s. "
        f"You can queue again in {seconds} s."
    )
    return Problem("rate_limited", detail, retry_after=seconds, limit="aborts")
