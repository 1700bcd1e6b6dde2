"""How much one player or address may hold, and the refusal past that."""

from dataclasses import dataclass
from typing import Final

from tachiai_matchmaker.context import Context
from tachiai_shared.http.problems import Problem


@dataclass(frozen=True)
class Quota:
    name: str
    most: int
    advice: str

    def allowed(self, context: Context) -> int:
        """0, for no quota, when rate limits are off."""
        return self.most if context.settings.rate_limits else 0

    def refusal(self, retry_after: float = 30) -> Problem:
        detail = self.advice.format(self.most)
        return Problem("rate_limited", detail, retry_after=retry_after, limit=self.name)


MATCHES: Final = Quota("matches", 50, "You have {} live matches. Finish or resign one first.")
CHALLENGES: Final = Quota("challenges", 20, "You have sent {} open challenges. Cancel one first.")
OPPONENT_CHALLENGES: Final = Quota(
    "opponent_challenges", 100, "That player has {} open challenges. Try again later."
)
TOKENS: Final = Quota("tokens", 20, "You have {} tokens. Delete one first.")
STREAMS: Final = Quota("streams", 100, "You have {} open streams. Close one, or use `?wait=`.")
ADDRESS_STREAMS: Final = Quota(
    "streams", 500, "Your address has {} open streams with no token. Close one, or send a token."
)
SIGN_UPS: Final = Quota(
    "sign_ups", 300, "Your address has had {} sign-ups in an hour. Use an account that you have."
)


def shut_out() -> Problem:
    return Problem("unauthorized", "This account is banned or deleted. Ask the server's operator.")


def raise_if_refused(outcome: bytes) -> None:
    """Raise the refusal that a script's outcome names, if it names one."""
    if outcome == b"shut_out":
        raise shut_out()
    for quota in (MATCHES, CHALLENGES, OPPONENT_CHALLENGES):
        if outcome.decode() == quota.name:
            raise quota.refusal()
