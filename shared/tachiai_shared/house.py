"""What the matchmaker and the bots service both know of the bots that the server runs."""

from dataclasses import dataclass
from typing import Final, TypedDict

PLAY_TASK: Final = "tachiai.play"
HOSTED_PLAY_TASK: Final = "tachiai.play_hosted"
CHECK_TASK: Final = "tachiai.check_program"
LIVE_QUEUE: Final = "live"
HOSTED_QUEUE: Final = "hosted"
SIMULATION_QUEUE: Final = "simulations"


class BotTurn(TypedDict):
    """The one argument of `PLAY_TASK`: a house bot is to move."""

    bot: str
    match: str
    #: Acts for that one seat of that one match.
    token: str
    #: Follows from the server's secret, the match's id and the seat, never from the match's seed.
    seed: str
    request_id: str | None


class ProgramPass(TypedDict):
    """The one argument of `CHECK_TASK`."""

    program: str
    #: Reads that program's source, and gives the verdict on it.
    program_token: str


class HostedTurn(BotTurn, ProgramPass):
    """The one argument of `HOSTED_PLAY_TASK`: a hosted bot is to move."""


@dataclass(frozen=True)
class HouseBot:
    name: str
    #: Changes whenever the bot's play does.
    version: str
    description: str


HOUSE_BOTS: Final = {
    bot.name: bot
    for bot in (
        HouseBot("random", "1", "Plays any legal action."),
        HouseBot("greedy", "1", "A beginner."),
        HouseBot("steady", "1", "Follows a rule of thumb."),
        HouseBot("master", "2", "Searches ahead."),
    )
}
