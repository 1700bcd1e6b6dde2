"""One game between two players, with every answer checked as a server would check it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from time import perf_counter

from tachiai_bots.lab.players import Fault, Player
from tachiai_shared.games import Game, IllegalAction, InvalidInput, Json, State
from tachiai_shared.games.referee import read_actions, require_one_decision

#: Sees the events of the set-up and of each action, with the state that they led to.
Watcher = Callable[[list[Json], State], None]


@dataclass
class Outcome:
    """A game that was played. The lists of two are by seat."""

    seed: str
    result: Json = field(default_factory=dict)
    actions: list[Json] = field(default_factory=list)
    decisions: list[int] = field(default_factory=lambda: [0, 0])
    seconds: list[float] = field(default_factory=lambda: [0.0, 0.0])
    #: The seat that forfeited, and why.
    fault: tuple[int, Fault] | None = None

    def half_points(self, seat: int) -> int:
        winners = self.result["winners"]
        return 1 if len(winners) != 1 else 2 * (seat in winners)


def derived_seed(seed: str, *labels: object) -> str:
    """A seed that tells nothing of the one it came from, nor of its siblings."""
    return sha256(":".join(map(str, (seed, *labels))).encode()).hexdigest()[:32]


def play_game(
    game: Game,
    ruleset: object,
    players: Sequence[Player],
    run_seed: str,
    number: int,
    leg: int,
    watch: Watcher | None = None,
) -> Outcome:
    """Play a run's deal of that number. Each `leg` has the same cards and new luck for bots."""
    outcome = Outcome(derived_seed(run_seed, "deal", number))
    state, events = game.start(outcome.seed, ruleset)
    if watch:
        watch(events, state)
    for place, player in enumerate(players):
        player.begin(derived_seed(run_seed, "bot", number, leg, place))
    while (seat := state.to_move) is not None:
        try:
            _decide(game, state, seat, players[seat], outcome, watch)
        except Fault as fault:
            outcome.fault = seat, fault
            break
    outcome.result = state.result or {"winners": [1 - (seat or 0)], "reason": "forfeit"}
    return outcome


def _decide(
    game: Game, state: State, seat: int, player: Player, outcome: Outcome, watch: Watcher | None
) -> None:
    """Ask the player until its decision is whole."""
    outcome.decisions[seat] += 1
    before = outcome.seconds[seat]
    while True:
        view, legal_actions = state.view(seat), state.legal_actions()
        started = perf_counter()
        try:
            answer = player.choose(view, legal_actions, outcome.seconds[seat] - before)
        finally:
            outcome.seconds[seat] += perf_counter() - started
        for action in _read_answer(game, answer):
            try:
                events = state.apply(action)
            except IllegalAction as refusal:
                raise Fault("illegal_action", f"{refusal.detail} ({refusal.rule})") from None
            outcome.actions.append(action)
            if watch:
                watch(events, state)
        if state.to_move is None or game.ends_decision(outcome.actions[-1]):
            return


def _read_answer(game: Game, answer: object) -> list[Json]:
    if answer is None or answer == []:
        raise Fault("illegal_action", f"It returned {answer}. Return one of legal_actions.")
    try:
        if not isinstance(answer, list):
            return [game.read_action(answer, "action")]
        actions = read_actions(game, answer)
        require_one_decision(game, actions)
    except (InvalidInput, IllegalAction) as refusal:
        raise Fault("illegal_action", str(refusal)) from None
    return actions
