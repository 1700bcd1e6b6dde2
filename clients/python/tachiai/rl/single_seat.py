"""One seat against a bot, as the Gymnasium environment that most libraries train on."""

import logging
from collections.abc import Callable
from functools import cache, partial
from random import Random
from typing import TYPE_CHECKING, Any

import gymnasium
from numpy.typing import NDArray

from tachiai.bots import Choice, Context, playouts_from, with_context
from tachiai.rl.conventions import info_of, refuse_options
from tachiai_shared.games import IllegalAction, InvalidInput, Json

if TYPE_CHECKING:
    from tachiai.rl.environment import Environment

_MOST_DEALS = 1000


class SingleSeat(gymnasium.Env[NDArray[Any], Any]):
    """The learner's seat is drawn for each game. Its mask is in `action_masks()` and in `info`."""

    def __init__(self, table: "Environment", bot: Callable[..., Choice]) -> None:
        if not callable(bot):
            raise InvalidInput("bot", "Must be a function, such as tachiai.house_bot gives.")
        self._table, self._bot = table, with_context(bot)
        self._agent = table.possible_agents[0]
        self._rng = Random()
        self._has_forfeited = False
        # Gymnasium asks for a frame rate, even of text.
        self.metadata = {"render_modes": table.metadata["render_modes"], "render_fps": 1}
        self.render_mode = table.render_mode
        self.observation_space = table.observation_space(self._agent)["observation"]
        self.action_space = table.action_space(self._agent)

    def reset(
        self, *, seed: int | None = None, options: Json | None = None
    ) -> tuple[NDArray[Any], Json]:
        refuse_options(options)
        super().reset(seed=None if seed is None else int(seed))
        table, self._has_forfeited = self._table, False
        # Under an odd ruleset, a game can end before the learner has had a choice.
        for _ in range(_MOST_DEALS):
            deal, chance, seat = self.np_random.integers(1 << 62, size=3).tolist()
            table.reset(deal)
            self._rng.seed(chance)
            self._agent = table.possible_agents[seat % len(table.possible_agents)]
            observation, _, is_over, _, info = self._await_turn()
            if not is_over:
                return observation, info
        raise InvalidInput("ruleset", "Its games end before the learner has a decision.")

    def step(self, action: object) -> tuple[NDArray[Any], float, bool, bool, Json]:
        """A masked action forfeits the game, since Gymnasium lets any action be taken."""
        if self._has_forfeited or not self._table.legal_actions(self._agent):
            raise IllegalAction("game_over", "The game is over: call reset().")
        try:
            self._table.step(action)
        except IllegalAction:
            return self._forfeit()
        return self._await_turn()

    def render(self) -> Any:
        return self._table.render()

    def action_masks(self) -> NDArray[Any]:
        """Under the name that sb3-contrib looks for."""
        return self._table.observe(self._agent)["action_mask"].astype(bool)

    def _await_turn(self) -> tuple[NDArray[Any], float, bool, bool, Json]:
        table, agent = self._table, self._agent
        while not table.terminations[agent] and table.agent_selection != agent:
            self._let_bot_move(table.agent_selection)
        seen = table.observe(agent)
        info = {"action_mask": seen["action_mask"], **info_of(table.infos[agent]["result"])}
        return seen["observation"], table.rewards[agent], table.terminations[agent], False, info

    def _forfeit(self) -> tuple[NDArray[Any], float, bool, bool, Json]:
        _warn_of_masks()
        table, self._has_forfeited = self._table, True
        seen, seat = table.observe(self._agent), table.possible_agents.index(self._agent)
        info = info_of(table.encoding.game.result_on_leaving(seat, "forfeit"))
        return seen["observation"], -1.0, True, False, {"action_mask": seen["action_mask"], **info}

    def _let_bot_move(self, agent: str) -> None:
        table, view = self._table, self._table.view(agent)
        context = Context(self._rng, None, partial(table.events, agent), None, playouts_from(view))
        choice = self._bot(view, table.legal_actions(agent), context)
        if not choice:
            raise IllegalAction("malformed_action", f"The bot answered {choice!r}, not an action.")
        table.apply(choice)


@cache
def _warn_of_masks() -> None:
    logging.getLogger("tachiai").warning(
        "A masked action has forfeited a game. Choose from info['action_mask'] or action_masks()."
    )
