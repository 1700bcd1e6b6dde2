"""Aborts the matches of a game that raises, or is no longer installed."""

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.events import GAME_FAILED
from tachiai_matchmaker.model.match import Terms
from tachiai_shared.games.errors import GameError
from tachiai_shared.games.registry import installed
from tachiai_shared.logs import get_logger

log = get_logger()


def abort(context: Context, terms: Terms, error: GameError) -> None:
    """Aborts the match if it is live. Only the log gets the error, which may name hidden cards."""
    if context.matches.abort(terms.id, GAME_FAILED):
        log.error("game_failed", game=terms.game, match=terms.id, exc_info=error)


def abort_matches_of_missing_games(context: Context) -> None:
    """A process does this before clocks run, or a player who cannot move would lose on time."""
    for ids in context.matches.live_ids():
        for terms in context.matches.live_terms(ids):
            try:
                installed(terms.game)
            except GameError as error:
                abort(context, terms, error)
