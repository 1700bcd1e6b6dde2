"""The bots of a league, each of which is loaded once before any game is played."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from tachiai_lab.sandbox.sources import SANDBOX, is_sandboxed, program_of
from tachiai_lab.seats.game_loop import OfflineGame
from tachiai_lab.seats.isolation import isolated_player
from tachiai_lab.seats.loading import check_bot, is_command
from tachiai_lab.seats.players import Fault
from tachiai_shared.games import Game, InvalidInput, Json
from tachiai_shared.house import HOUSE_BOTS

MAX_ERROR: Final = 4000


@dataclass(frozen=True)
class Entrant:
    #: What reports, records and the history call it.
    name: str
    #: The bot, as the command line would name it.
    spec: str
    on_roster: bool = False
    #: Why it does not load.
    error: str | None = None


def named_entrant(spec: str) -> Entrant:
    """Raises `InvalidInput` for a word that can name no bot, such as a misspelt house bot."""
    if ":" not in spec and not spec.lower().endswith(".py"):
        check_bot(spec)
    return Entrant(spec, spec)


@contextmanager
def loaded(
    entrants: Sequence[Entrant], game: Game, ruleset: str | Json, move_time: float
) -> Iterator[list[Entrant]]:
    """Gives the entrants, each with an `error` if it does not load.

    A sandboxed bot plays from a copy, which lasts for the block, so that no edit changes it.
    """

    def checked(entrant: Entrant, copy: Path) -> Entrant:
        if entrant.error or entrant.spec in HOUSE_BOTS:
            return entrant
        try:
            spec = _copied(entrant.spec, copy) if is_sandboxed(entrant.spec) else entrant.spec
            _load(spec, OfflineGame(game, ruleset, "trial"), move_time)
        except InvalidInput as error:
            return replace(entrant, error=error.message[-MAX_ERROR:])
        return replace(entrant, spec=spec)

    with TemporaryDirectory(prefix="tachiai-league-") as folder:
        yield [checked(it, Path(folder, str(place))) for place, it in enumerate(entrants)]


def _copied(spec: str, folder: Path) -> str:
    for name, text in program_of(spec).files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return f"{SANDBOX}{folder}"


def _load(spec: str, trial: OfflineGame, move_time: float) -> None:
    check_bot(spec)
    with closing(isolated_player(spec, move_time)) as player:
        if not is_command(spec) or trial.to_move is None:
            player.prepare()
            return
        # A command shows that it has loaded only by reading a question.
        player.begin("trial")
        with suppress(Fault):
            trial.ask(player, "trial")
