"""The one loop that plays a game offline. It checks every answer as a server would."""

from collections.abc import Callable, Sequence
from functools import partial
from hashlib import sha256

from tachiai_lab.seats.players import Contestant, Fault, Prompt, sides_of
from tachiai_shared.games import Game, IllegalAction, InvalidInput, Json, State
from tachiai_shared.games.guard import GuardedGame
from tachiai_shared.games.interface import MAX_ACTIONS
from tachiai_shared.games.records import make_record
from tachiai_shared.games.referee import read_actions, require_one_decision

#: Sees the events of the set-up and of each action, with the state that they led to.
Watcher = Callable[[list[Json], State], None]
#: A house bot that chooses from the state as it would from its view, several times as fast.
Shortcut = Callable[[State], Json]


class OfflineGame:
    """A game that is played in this process. `decisions` and `seconds` are by seat."""

    def __init__(
        self, game: Game, ruleset: str | Json | None, seed: str, watch: Watcher | None = None
    ) -> None:
        self.game, self.seed, self._ruleset, self._watch = game, seed, ruleset, watch
        self.state, self._events = game.start(seed, ruleset)
        #: As the state has it, but None after an interruption too.
        self.to_move = self.state.to_move
        self.actions: list[Json] = []
        self.decisions = [0] * game.seats
        self.seconds = [0.0] * game.seats
        #: The seat that forfeited, and why.
        self.fault: tuple[int, Fault] | None = None
        self._seen: list[list[Json]] = [[] for _ in range(game.seats)]
        #: A result that comes from outside the rules.
        self._interruption: Json = {}
        # Nothing makes sure that an outside game ends, so it is drawn where a server would draw it.
        self._most_actions = MAX_ACTIONS if isinstance(game, GuardedGame) else None
        if watch:
            watch(list(self._events), self.state)

    @property
    def result(self) -> Json:
        """It is empty while the game goes on."""
        return self.state.result or self._interruption

    def apply(self, action: Json) -> None:
        events = self.state.apply(action)
        self._events += events
        self.actions.append(action)
        self.to_move = self.state.to_move
        if self._most_actions and len(self.actions) == self._most_actions:
            self.to_move, self._interruption = None, {"winners": [], "reason": "action_limit"}
        if self._watch:
            self._watch(events, self.state)

    def seen_by(self, seat: int) -> list[Json]:
        """Returns all the events so far, as that seat may see them."""
        seen = self._seen[seat]
        seen += [self.game.event_for(event, seat) for event in self._events[len(seen) :]]
        return seen

    def ask(self, player: Contestant, match: str) -> None:
        """Has the player make the next decision whole. Raises `Fault` if it fails to."""
        state, seat, spent = self.state, self.state.to_move, 0.0
        assert seat is not None
        while self.to_move == seat:
            events = partial(self.seen_by, seat)
            prompt = Prompt(state.view(seat), state.legal_actions(), events, match, None, spent)
            try:
                actions = read_answer(self.game, player.choose(prompt))
                for action in actions:
                    if self._interruption:
                        return
                    self.apply(action)
            except IllegalAction as refusal:
                raise Fault("illegal_action", f"{refusal.detail} ({refusal.rule})") from None
            finally:
                self.seconds[seat] += prompt.spent - spent
            spent = prompt.spent
            if self.game.ends_decision(actions[-1]):
                return

    def leave(self, seat: int, reason: str) -> None:
        self.to_move, self._interruption = None, self.game.result_on_leaving(seat, reason)

    def record(self, players: list[Json]) -> Json:
        ruleset, result = self.game.ruleset_reference(self._ruleset), self.result or None
        record = make_record(self.game.id, ruleset, self.seed, players, self.actions, result)
        if self.fault:
            seat, fault = self.fault
            record["fault"] = {"seat": seat, **fault.to_json()}
        return record

    def half_points(self, side: int) -> int:
        """Returns 2 if only that side won, 0 if only the other did, and else 1."""
        sides = sides_of(self.game)
        if self.fault:
            return 2 * (sides[self.fault[0]] != side)
        winners = {sides[seat] for seat in self.result["winners"]}
        return 2 * (side in winners) if len(winners) == 1 else 1


def derived_seed(seed: str, *labels: object) -> str:
    """Returns a seed that tells nothing of the one it came from, nor of its siblings."""
    return sha256(":".join(map(str, (seed, *labels))).encode()).hexdigest()[:32]


def play_game(
    game: Game,
    ruleset: str | Json | None,
    players: Sequence[Contestant],
    run_seed: str,
    number: int,
    leg: int,
    watch: Watcher | None = None,
    shortcut_for: Callable[[int, str], Shortcut | None] = lambda seat, seed: None,
) -> OfflineGame:
    """Plays a run's deal of that number. Each `leg` has the same cards and new luck for bots.

    A bot's `Fault` forfeits the game. A `GameError` is nobody's forfeit, and is raised.
    """
    played = OfflineGame(game, ruleset, derived_seed(run_seed, "deal", number), watch)
    seeds = [derived_seed(run_seed, "bot", number, leg, seat) for seat in range(game.seats)]
    for player, seed in zip(players, seeds, strict=True):
        player.begin(seed)
    shortcuts, state = list(map(shortcut_for, range(game.seats), seeds)), played.state
    is_whole = True
    while (seat := played.to_move) is not None:
        played.decisions[seat] += is_whole
        if shortcut := shortcuts[seat]:
            played.apply(action := shortcut(state))
            is_whole = game.ends_decision(action) or played.to_move != seat
            continue
        try:
            played.ask(players[seat], f"g{derived_seed(seeds[seat], 'match')[:12]}")
        except Fault as fault:
            # Whatever went wrong may have left the bot, or a process of its own, out of step.
            players[seat].forget()
            played.fault = seat, fault
            played.leave(seat, "forfeit")
    return played


def read_answer(game: Game, answer: object) -> list[Json]:
    """Returns the actions of a well-formed answer. Raises `Fault` for any other."""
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
