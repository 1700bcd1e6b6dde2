"""Seats an author's bot in a process of its own, where it can hang, crash or print at no cost.

This guards against accidents. It is no sandbox: the bot has all the rights of its user.
"""

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from hashlib import sha256
from itertools import count
from math import inf
from time import perf_counter
from typing import Final

from tachiai_lab.sandbox.runners import await_runner
from tachiai_lab.sandbox.sources import is_sandboxed, program_of
from tachiai_lab.seats.conversation import Conversation
from tachiai_lab.seats.loading import command_of, is_command
from tachiai_lab.seats.players import Fault, Prompt
from tachiai_lab.seats.sandboxed import SandboxPlayer
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.games.errors import GameError
from tachiai_shared.games.playouts import Playouts
from tachiai_shared.games.reading import read_object
from tachiai_shared.games.registry import find_game

LOAD_SECONDS: Final = 60.0
#: For a command to read its first question, unless a decision may take longer than this.
START_SECONDS: Final = 20.0


class IsolatedPlayer(ABC):
    """An author's bot with `move_time` seconds for each decision. It is restarted when need be."""

    def __init__(self, spec: str, move_time: float) -> None:
        self._spec = spec
        self._move_time = move_time
        self._conversation: Conversation | None = None
        self._seed = ""
        self._events_sent = 0

    @abstractmethod
    def prepare(self) -> None:
        """Start the process ahead of its first game. Raises `InvalidInput` if it cannot start."""

    def begin(self, seed: str) -> None:
        self._seed = seed
        self._events_sent = 0
        # A process that ended between two games costs neither.
        if self._conversation and self._conversation.group.ending():
            self.close()

    def choose(self, prompt: Prompt) -> object:
        left = self._move_time - prompt.spent
        conversation = self._conversation or self._start()
        events = prompt.events()
        message = {
            "game": prompt.view["game"],
            "match": prompt.match,
            "view": prompt.view,
            "legal_actions": prompt.legal_actions,
            "events": events[self._events_sent :],
            "seconds_left": left if prompt.clock is None else prompt.clock,
        }
        self._events_sent = len(events)
        try:
            return self._decide(conversation, message, left if prompt.clock is None else inf)
        except TimeoutError:
            detail = f"It took more than {self._move_time:g} s for one decision."
            if conversation.printed:
                detail += ' It printed lines, but no JSON object with an "id".'
            self.close()
            raise Fault("overran", detail) from None
        finally:
            prompt.spent += conversation.seconds

    @abstractmethod
    def forget(self) -> None: ...

    def interrupt(self) -> None:
        """Make a `choose` that runs in another thread raise `Fault`."""
        if conversation := self._conversation:
            conversation.group.kill()

    def close(self, politely: bool = False) -> None:
        conversation, self._conversation = self._conversation, None
        self._events_sent = 0
        if conversation:
            conversation.close(politely)

    @abstractmethod
    def _start(self) -> Conversation: ...

    @abstractmethod
    def _decide(self, conversation: Conversation, message: Json, seconds: float) -> object: ...


class PythonPlayer(IsolatedPlayer):
    """A Python function, in a `bot_process`."""

    _forks = False
    _seeded = False

    def prepare(self) -> None:
        self._start()

    def begin(self, seed: str) -> None:
        super().begin(seed)
        self._seeded = False
        if not self._conversation:
            self._start()

    def forget(self) -> None:
        if self._conversation and self._forks:
            with suppress(Fault, TimeoutError):
                if not self._conversation.ask({"forget": True}, LOAD_SECONDS)["children"]:
                    return
        self.close()

    def _start(self) -> Conversation:
        command = [sys.executable, "-P", "-m", f"{__package__}.bot_process", self._spec]
        self._conversation, self._seeded = Conversation(command, LOAD_SECONDS), False
        try:
            greeting = self._conversation.ask({}, LOAD_SECONDS)
        except TimeoutError:
            greeting = {"error": f"It was still loading after {LOAD_SECONDS:g} s."}
        except Fault:
            greeting = {"error": "Its process ended while loading."}
        if "error" in greeting:
            self.close()
            raise InvalidInput(self._spec, greeting["error"])
        self._forks = greeting["forks"]
        return self._conversation

    def _decide(self, conversation: Conversation, message: Json, seconds: float) -> object:
        if not self._seeded:
            message["seed"], self._seeded = self._seed, True
        try:
            answer = conversation.ask(message, seconds)
        except Fault:
            self.close()
            raise
        if "game_error" in answer:
            raise GameError(*answer["game_error"])
        if "fault" in answer:
            raise Fault(*answer["fault"])
        return answer["actions"]


class CommandPlayer(IsolatedPlayer):
    """A `cmd:` bot: any program that answers a line of JSON with a line of JSON."""

    _has_run = False

    @property
    def _start_seconds(self) -> float:
        return max(START_SECONDS, self._move_time)

    def prepare(self) -> None:
        if how := self._start().group.ending(wait=0.5):
            self.close(politely=True)
            raise InvalidInput(self._spec, f"It ended at once ({how}).")

    def forget(self) -> None:
        self.close(politely=True)

    def _start(self) -> Conversation:
        command = command_of(self._spec)
        try:
            self._conversation = Conversation(command, self._start_seconds)
        except OSError as error:
            raise InvalidInput(self._spec, f"Cannot run {command[0]}: {error.strerror}.") from None
        return self._conversation

    def _decide(self, conversation: Conversation, message: Json, seconds: float) -> object:
        # A new seed for each question, so that a bot needs no memory to have fresh luck.
        self._seed = message["seed"] = sha256(self._seed.encode()).hexdigest()[:12]
        try:
            answer = conversation.ask(message, seconds, partial(self._play_out, message, count()))
        except GameError:
            self.close()
            raise
        except TimeoutError:
            if conversation.started:
                raise
            fault = Fault("overran", f"It was still running after {self._start_seconds:g} s.")
        except Fault as failure:
            fault = failure
        else:
            if "actions" in answer:
                return answer["actions"]
            fault = Fault("illegal_action", 'Its answer has no "actions".')
        finally:
            self._has_run |= conversation.started
        self.close()
        if conversation.started:
            raise fault
        detail = f"It never read its input. {fault.detail}"
        raise Fault(fault.kind, detail) if self._has_run else InvalidInput(self._spec, detail)

    def _play_out(self, question: Json, numbers: Iterator[int], message: Json) -> Json | None:
        """Serves a request for playouts, and stops once the bot's time is up."""
        if "playouts" not in message or "actions" in message:
            return None
        assert self._conversation is not None
        deadline = perf_counter() + question["seconds_left"] - self._conversation.seconds
        seed = f"{question['seed']}:{next(numbers)}"
        try:
            asked = read_object(message["playouts"], "playouts", ("choices", "deals"))
            game, view = find_game(question["game"]), question["view"]
            playouts = Playouts(game, view, asked["choices"], asked["deals"], seed)
            if any(perf_counter() > deadline for _ in playouts):
                raise TimeoutError
        except InvalidInput as error:
            raise Fault("illegal_action", f"Its request for playouts is wrong. {error}") from None
        return {"scores": playouts.scores}


AuthorsPlayer = IsolatedPlayer | SandboxPlayer


def isolated_player(spec: str, move_time: float) -> AuthorsPlayer:
    if is_sandboxed(spec):
        await_runner((program := program_of(spec)).language)
        return SandboxPlayer(spec, program)
    return (CommandPlayer if is_command(spec) else PythonPlayer)(spec, move_time)
