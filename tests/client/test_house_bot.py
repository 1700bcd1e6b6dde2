"""`tachiai.house_bot`."""

from random import Random

import pytest

import tachiai
from tachiai_lab.seats.house import house_bot
from tachiai_shared.games.registry import GAMES
from tachiai_shared.house import HOUSE_BOTS


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("name", HOUSE_BOTS)
def test_it_plays_as_on_a_server_and_needs_no_context(name, game):
    state = tachiai.game(game).new("house")
    asked = state.view(state.to_move), state.legal_actions()
    ours, servers = tachiai.house_bot(name, game), house_bot(name, game)
    assert ours(*asked, tachiai.Context(Random(1))) == servers(*asked, tachiai.Context(Random(1)))
    choice = ours(*asked)
    assert (choice[0] if isinstance(choice, list) else choice) in asked[1]


@pytest.mark.parametrize(
    ("name", "game"), [("mastr", "sumo"), ("search", "sumo"), ("master", "go")]
)
def test_an_unknown_bot_or_game_is_refused(name, game):
    with pytest.raises(tachiai.InvalidInput):
        tachiai.house_bot(name, game)
