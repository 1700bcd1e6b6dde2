"""Any game as a PettingZoo environment, in which the seats take turns."""

from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from tachiai.bots import Choice
from tachiai.rl.conventions import info_of, refuse_options
from tachiai.rl.encoding import Encoding, Observation
from tachiai.rl.single_seat import SingleSeat
from tachiai_shared.games import Json, State
from tachiai_shared.games.reading import chosen_seed, read_choice
from tachiai_shared.games.referee import legal_actions_of


class Environment(AECEnv):  # type: ignore[misc]
    """It checks its own calls, so it needs none of PettingZoo's wrappers."""

    def __init__(self, encoding: Encoding, render_mode: str | None = None) -> None:
        super().__init__()
        modes = ("ansi", "human")
        name = f"{encoding.game.id.replace('-', '_')}_v{encoding.version}"
        self.metadata = {"name": name, "render_modes": list(modes), "is_parallelizable": False}
        self.render_mode = render_mode and read_choice(render_mode, "render_mode", modes)
        self.encoding = encoding
        self.possible_agents = [f"seat_{seat}" for seat in range(encoding.game.seats)]
        self.observation_spaces = {agent: _observations(encoding) for agent in self.possible_agents}
        self.action_spaces = {
            agent: spaces.Discrete(len(encoding.action_names)) for agent in self.possible_agents
        }
        self._deals = Random()
        self._state: State | None = None
        self._events: list[Json] = []
        self._rendered = 0
        #: The view and the numbered actions of the seat to move, which `observe` and `step` share.
        self._turn: tuple[Json, dict[int, Json]] | None = None

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: object = None, options: Json | None = None) -> None:
        """Deals as `game.new(seed)` does. The seed also fixes the deals of later, bare resets."""
        refuse_options(options)
        deal = chosen_seed(self._deals.getrandbits(64) if seed is None else seed)
        if seed is not None:
            self._deals.seed(deal)
        self._state, events = self.encoding.game.start(deal, self.encoding.ruleset)
        self._events, self._rendered = [], 0
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, Json] = {agent: info_of(None) for agent in self.agents}
        self._go_on(events)

    def observe(self, agent: str) -> Observation:
        if self._turn and agent == self.agent_selection:
            return self.encoding.encode_numbered(*self._turn)
        return self.encoding.encode(self.view(agent), [])

    def step(self, action: object) -> None:
        """Raises `IllegalAction`, and changes nothing, if the action is masked."""
        state = self._game()
        if self._turn:
            self._go_on(state.apply(self.encoding.decode_numbered(action, self._turn[1])))
        else:
            self._was_dead_step(action)

    def apply(self, choice: Choice) -> None:
        """As `step`, for a bot's answer: one action in JSON, or several of one decision."""
        for action in choice if isinstance(choice, list | tuple) else [choice]:
            self._go_on(self._game().apply(action))

    def view(self, agent: str) -> Json:
        return self._game().view(self._seat(agent))

    def legal_actions(self, agent: str) -> list[Json]:
        return legal_actions_of(self._game(), self._seat(agent))

    def events(self, agent: str) -> list[Json]:
        """What that seat has seen in this game."""
        game, seat = self.encoding.game, self._seat(agent)
        return [game.event_for(event, seat) for event in self._events]

    def against(self, bot: Callable[..., Choice]) -> SingleSeat:
        """A Gymnasium environment for one seat of this one. The bot plays every other."""
        return SingleSeat(self, bot)

    def render(self) -> str | None:
        """What has happened since the last call, in words that name no hidden card."""
        if self.render_mode is None:
            return None
        text = "".join(f"{event['text']}\n" for event in self._events[self._rendered :])
        self._rendered = len(self._events)
        if self.render_mode == "ansi":
            return text
        print(text, end="")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _go_on(self, events: list[Json]) -> None:
        self._events += events
        state, self._turn = self._game(), None
        if (seat := state.to_move) is not None:
            self.agent_selection = self.possible_agents[seat]
            view = state.view(seat)
            self._turn = view, self.encoding.numbered(view, state.legal_actions())
        elif result := state.result:
            self._end(result)
        if self.render_mode == "human":
            self.render()

    def _end(self, result: Json) -> None:
        for seat, agent in enumerate(self.possible_agents):
            if result["winners"]:
                self.rewards[agent] = 1.0 if seat in result["winners"] else -1.0
            self.terminations[agent] = True
            self.infos[agent] = info_of(result)
        self._accumulate_rewards()

    def _game(self) -> State:
        if self._state is None:
            raise RuntimeError("Call reset() first.")
        return self._state

    def _seat(self, agent: str) -> int:
        return self.possible_agents.index(read_choice(agent, "agent", tuple(self.possible_agents)))


def _observations(encoding: Encoding) -> spaces.Dict:
    parts: dict[str, spaces.Space[Any]] = {
        "observation": spaces.Box(0, 1, (encoding.size,), np.float32),
        "action_mask": spaces.Box(0, 1, (len(encoding.action_names),), np.int8),
    }
    return spaces.Dict(parts)
