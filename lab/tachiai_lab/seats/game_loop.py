"""One game between two sides, with every answer checked as a server would check it."""

from collections.abc import Callable, Iterator, Sequence
from hashlib import sha256
from typing import TypeVar

from tachiai_lab.seats.players import Fault, Player, Question
from tachiai_shared.games import Game, IllegalAction, InvalidInput, Json, State
from tachiai_shared.games.referee import read_actions, require_one_decision

#: Sees the events of the set-up and of each action, with the state that they led to.
Watcher = Callable[[list[Json], State], None]
Seated = TypeVar("Seated")


class Outcome:
    """A game that was played. `decisions` and `seconds` are by seat."""

    def __init__(self, seed: str, seats: int) -> None:
        self.seed = seed
        self.result: Json = {}
        self.actions: list[Json] = []
        self.decisions = [0] * seats
        self.seconds = [0.0] * seats
        #: The seat that forfeited, and why.
        self.fault: tuple[int, Fault] | None = None

    def half_points(self, seat: int) -> int:
        winners = self.result["winners"]
        return 1 if len(winners) in (0, len(self.decisions)) else 2 * (seat in winners)


def side_of(seat: int) -> int:
    """The lab sets two sides against each other, and their seats alternate."""
    return seat % 2


def swapped(seated: Sequence[Seated]) -> list[Seated]:
    """The same players, each in a seat of the other side."""
    return [seated[seat ^ 1] for seat in range(len(seated))]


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
    outcome = Outcome(derived_seed(run_seed, "deal", number), game.seats)
    state, events = game.start(outcome.seed, ruleset)
    if watch:
        watch(list(events), state)
    seats = [
        _Seat(game, place, player, derived_seed(run_seed, "bot", number, leg, place), events)
        for place, player in enumerate(players)
    ]
    while (seat := state.to_move) is not None:
        outcome.decisions[seat] += 1
        try:
            for action in seats[seat].decide(state, outcome):
                happened = _apply(state, action)
                events += happened
                outcome.actions.append(action)
                if watch:
                    watch(happened, state)
        except Fault as fault:
            # Whatever went wrong may have left the bot, or a process of its own, out of step.
            players[seat].forget()
            outcome.fault = seat, fault
            break
    outcome.result = state.result or game.result_on_leaving(seat, "forfeit")
    return outcome


class _Seat:
    """A player in one game. `events` is the game's own list, which grows and hides nothing."""

    def __init__(
        self, game: Game, place: int, player: Player, seed: str, events: list[Json]
    ) -> None:
        self._game, self._place, self._player, self._events = game, place, player, events
        self._match = f"g{derived_seed(seed, 'match')[:12]}"
        self._seen: list[Json] = []
        player.begin(seed)

    def decide(self, state: State, outcome: Outcome) -> Iterator[Json]:
        """Ask the player until its decision is whole. Apply each action before taking the next."""
        spent = 0.0
        while True:
            view, legal_actions = state.view(self._place), state.legal_actions()
            question = Question(view, legal_actions, self._seen_events, self._match, None, spent)
            try:
                answer = self._player.choose(question)
            finally:
                outcome.seconds[self._place] += question.spent - spent
            spent = question.spent
            actions = read_answer(self._game, answer)
            yield from actions
            if state.to_move is None or self._game.ends_decision(actions[-1]):
                return

    def _seen_events(self) -> list[Json]:
        new = self._events[len(self._seen) :]
        self._seen += [self._game.event_for(event, self._place) for event in new]
        return self._seen


def _apply(state: State, action: Json) -> list[Json]:
    try:
        return state.apply(action)
    except IllegalAction as refusal:
        raise Fault("illegal_action", f"{refusal.detail} ({refusal.rule})") from None


def read_answer(game: Game, answer: object) -> list[Json]:
    """The actions of a well-formed answer. Raises `Fault` for any other."""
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
