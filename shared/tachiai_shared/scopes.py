"""What a token may do. A narrowed token says so in its own text, which its hash covers.

So a service that has had a token checked knows its scopes, and needs no further read.
"""

from collections.abc import Collection
from typing import Final, Literal, NamedTuple

Scope = Literal["read", "play", "organise", "lab", "programs", "account"]

SCOPES: Final[dict[str, str]] = {
    "read": "`/v1/me` and one's lists. Every token has it.",
    "play": "One's own hand, tickets, challenges, matches, actions, joining tournaments, reviews "
    "and `bot_version`.",
    "organise": "Making and directing tournaments.",
    "lab": "Uploads, goals, simulations, play links and the records of their matches.",
    "programs": "One's hosted bots, their source and their logs.",
    "account": "Tokens, the password, and deleting the account.",
}
#: OAuth never grants `account`.
OAUTH_SCOPES: Final = tuple(scope for scope in SCOPES if scope != "account")


class Rights(NamedTuple):
    scopes: tuple[str, ...] = tuple(SCOPES)
    expires_ms: int | None = None


WHOLE: Final = Rights()


def in_order(scopes: Collection[str]) -> tuple[str, ...]:
    """Returns each of the scopes once, and `read` among them."""
    return tuple(scope for scope in SCOPES if scope == "read" or scope in scopes)


def token_text(player_id: str, rights: Rights, secret: str) -> str:
    """A narrowed token begins `tachiai2.`, so a release that knows no scopes refuses it."""
    if rights == WHOLE:
        return f"tachiai1.{player_id}.{secret}"
    return f"tachiai2.{player_id}.{'-'.join(rights.scopes)}.{rights.expires_ms or 0}.{secret}"


def rights_of(token: str) -> Rights:
    """Returns what a token was made with. This says nothing of whether it is genuine."""
    match token.split("."):
        case ["tachiai2", _, scopes, expires, _] if expires.isascii() and expires.isdigit():
            return Rights(tuple(scopes.split("-")), int(expires) or None)
    return WHOLE
