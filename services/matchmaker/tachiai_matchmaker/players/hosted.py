"""Which program a hosted bot plays with, and why it will not play."""

from collections.abc import Iterable, Sequence
from typing import Final

from sqlalchemy import Connection

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.model.programs import Upload
from tachiai_matchmaker.stores.sql import programs
from tachiai_shared.http.problems import Problem

#: With so many live matches, a hosted bot takes only its owner's challenges.
BUSY_WITH: Final = 50


def require_willing(
    context: Context, players: Iterable[Player | None], game: str, askers: Sequence[Player]
) -> None:
    """Raises unless each hosted bot among them takes that game from one of the askers."""
    if not (bots := [it for it in players if it and it.is_hosted]):
        return
    with context.engine.connect() as connection:
        playing = willing(context, connection, bots, game, askers)
    for bot in bots if context.settings.rate_limits else ():
        is_own = any(it.id == playing[bot.id].owner_id for it in askers)
        if not is_own and context.matches.count_of(bot.id) >= BUSY_WITH:
            raise refusal(bot, "busy", f"has {BUSY_WITH} live matches. Try again later.")


def willing(
    context: Context,
    connection: Connection,
    bots: Sequence[Player],
    game: str,
    askers: Sequence[Player],
) -> dict[str, Upload]:
    """Returns each bot's playing program by the bot's id. Raises if one would decline."""
    playable, found = programs.playable(connection, [bot.id for bot in bots]), {}
    for bot in bots:
        program = next(iter(playable[bot.id].values()), None)
        if not context.settings.hosting:
            raise refusal(
                bot, "offline", "is offline: this server's operator has switched hosting off."
            )
        if program is None:
            raise refusal(
                bot, "offline", "is offline: it has no program. Its owner can upload one."
            )
        if game not in program.games:
            raise refusal(bot, "game", f"plays only {', '.join(program.games)}.")
        if not program.welcomes(askers):
            advice = "does not accept you. Its owner can add your name to `accept`."
            raise refusal(bot, "not_accepted", advice)
        found[bot.id] = program
    return found


def refusal(bot: Player, reason: str, words: str) -> Problem:
    return Problem("bot_declines", f"{bot.name} {words}", player=bot.name, reason=reason)
