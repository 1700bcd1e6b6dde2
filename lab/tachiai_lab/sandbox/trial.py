"""The trial games that a program must get through before a server lets it play."""

from collections.abc import Sequence
from typing import Final

from tachiai_lab.sandbox import decisions, limits
from tachiai_lab.sandbox.decisions import Decision
from tachiai_lab.seats.game_loop import play_game
from tachiai_lab.seats.players import Contestant, Fault, HousePlayer
from tachiai_lab.seats.sandboxed import SandboxPlayer
from tachiai_shared.games import Game
from tachiai_shared.programs import Program

GAMES_EACH: Final = 4
#: A bot that has done so much work without a fault is let off the rest of one game's trials.
MOST_FUEL: Final = 5 * limits.DECISION_SECONDS * limits.FUEL_PER_SECOND
#: The same for a bot that does little, in a game that is very long.
MOST_DECISIONS: Final = 400
_SHOWN_OUTPUT, _LONGEST_ERROR = 2000, 8000


class _Enough(Exception):
    pass


class _Candidate(SandboxPlayer):
    fuel = decisions = 0
    seconds, output = 0.0, ""

    def note(self, decision: Decision) -> None:
        self.fuel += decision.fuel
        self.decisions += 1
        self.seconds += decision.seconds
        self.output = decision.output
        if not decision.fault and (self.fuel > MOST_FUEL or self.decisions > MOST_DECISIONS):
            raise _Enough


def try_out(program: Program, games: Sequence[Game]) -> tuple[str | None, float]:
    """Returns why the program is rejected, if it is, and the processor seconds that it took.

    The deals are always the same, so the same program always gets the same verdict.
    """
    loaded = decisions.load(program)
    seconds = loaded.seconds
    if loaded.fault:
        return _error("It does not load.", loaded.fault, loaded.output), seconds
    for game in games:
        candidate = _Candidate("", program)
        failure = _first_failure(candidate, game)
        seconds += candidate.seconds
        if failure:
            return failure, seconds
    return None, seconds


def _first_failure(candidate: _Candidate, game: Game) -> str | None:
    for number in range(GAMES_EACH):
        players: list[Contestant] = [HousePlayer("random", game.id) for _ in range(game.seats)]
        players[seat := number % game.seats] = candidate
        try:
            played = play_game(game, None, players, "trial", number, 0)
        except _Enough:
            break
        if played.fault:
            where = f"game {number + 1} of {game.name}, at its decision {played.decisions[seat]}"
            return _error(f"It failed in trial {where}.", played.fault[1], candidate.output)
    return None


def _error(heading: str, fault: Fault, output: str) -> str:
    printed = output and f"It had printed:\n{output[-_SHOWN_OUTPUT:]}"
    parts = f"{heading} {fault.detail}", (fault.traceback or "")[-4000:], printed
    return "\n\n".join(part.rstrip() for part in parts if part)[:_LONGEST_ERROR]
