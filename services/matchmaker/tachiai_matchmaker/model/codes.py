"""A code that gives one token, once: a sign-in link's, an application's or a device's."""

from dataclasses import dataclass
from typing import Final, Literal

from tachiai_matchmaker.model.times import now_ms

LIFE_SECONDS: Final = 600


@dataclass(frozen=True)
class Code:
    sha256: str
    kind: Literal["link", "app", "device"]
    #: Only a device's code waits, and it has no player until then.
    status: Literal["waiting", "allowed", "denied", "used"]
    expires_ms: int
    player_id: str | None = None
    #: The token that allowed it, with which it ends.
    maker_id: str | None = None
    #: The token that it gave, and when that one expires.
    token_id: str | None = None
    token_expires_ms: int | None = None
    scope: str | None = None
    client_id: str | None = None
    redirect_uri: str | None = None
    code_challenge: str | None = None
    user_code: str | None = None
    #: The hash of the address that asked for a device's code.
    address: str | None = None

    def is_expired(self) -> bool:
        return self.expires_ms <= now_ms()
