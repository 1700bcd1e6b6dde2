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
    #: Fixed, by game. They come from the duels in docs/house-bots.md, and anchor the scale.
    ratings: dict[str, int]


def _ratings(face_to_face: int, sumo: int, sumo_tag: int) -> dict[str, int]:
    return {"face-to-face": face_to_face, "sumo": sumo, "sumo-tag": sumo_tag}


HOUSE_BOTS: Final = {
    bot.name: bot
    for bot in (
        HouseBot("random", "1", "Plays any legal action.", _ratings(470, 1000, 1000)),
        HouseBot("greedy", "1", "A beginner.", _ratings(1325, 1260, 1320)),
        HouseBot("steady", "1", "Follows a rule of thumb.", _ratings(1500, 1420, 1590)),
        HouseBot("master", "2", "Searches ahead.", _ratings(1840, 1710, 1840)),
    )
}
