"""What the matchmaker and the bots service both know of the house bots."""

from dataclasses import dataclass
from typing import Final, TypedDict

PLAY_TASK: Final = "tachiai.play"
LIVE_QUEUE: Final = "live"
SIMULATION_QUEUE: Final = "simulations"


class BotTurn(TypedDict):
    """The one argument of `PLAY_TASK`: a house bot is to move."""

    bot: str
    match: str
    #: Acts for that one seat of that one match.
    token: str
    #: Follows from the server's secret and the match's id, never from the match's seed.
    seed: str
    request_id: str | None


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
