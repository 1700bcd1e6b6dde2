"""Seats a program in the sandbox. Fuel limits its decisions, so no clock or load affects it."""

import os
from contextlib import suppress

from tachiai_lab.sandbox import decisions
from tachiai_lab.sandbox.decisions import Decision
from tachiai_lab.seats.players import Prompt
from tachiai_shared.games import InvalidInput
from tachiai_shared.programs import Program


class SandboxPlayer:
    """It has no process or memory of its own, so there is nothing to forget or to end."""

    def __init__(self, spec: str, program: Program) -> None:
        self._spec = spec
        self._program = program
        self._is_loaded = False
        self._seed, self._asked = "", 0

    def prepare(self) -> None:
        """Raises `InvalidInput` if the bot does not load."""
        if not self._is_loaded and (fault := decisions.load(self._program).fault):
            raise InvalidInput(
                self._spec, fault.detail.replace("It raised", "Loading it raised", 1)
            )
        self._is_loaded = True

    def begin(self, seed: str) -> None:
        self.prepare()
        self._seed, self._asked = seed, 0

    def choose(self, prompt: Prompt) -> object:
        self._asked += 1
        decision = decisions.decide(self._program, prompt, f"{self._seed}:{self._asked}")
        prompt.spent += decision.seconds
        self.note(decision)
        if decision.fault:
            raise decision.fault
        return decision.answer

    def note(self, decision: Decision) -> None:
        """Passes its prints on to standard error, without the codes that steer a terminal."""
        shown = "".join(it for it in decision.output if it.isprintable() or it in "\n\t")
        with suppress(OSError):
            os.write(2, shown.encode())

    def forget(self) -> None:
        pass

    def interrupt(self) -> None:
        pass

    def close(self, politely: bool = False) -> None:
        pass
