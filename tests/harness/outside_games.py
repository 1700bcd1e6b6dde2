"""Games from other packages: the example, and some that are made from it or fail to load."""

import shutil
import sys
from importlib import import_module
from pathlib import Path

from tachiai_shared.games.guard import GuardedGame
from tachiai_shared.games.registry import GAMES

EXAMPLE = Path(__file__).parents[2] / "examples" / "kuhn-poker"
MODULES = (
    EXAMPLE / "kuhn_poker.py",
    *(Path(__file__).with_name(name) for name in ("trial_games.py", "faulty_games.py")),
)
ENTRY_POINTS = {
    "kuhn-poker": "kuhn_poker:GAME",
    "rated-kuhn": "trial_games:RATED",
    "brittle": "trial_games:BRITTLE",
    "high-card": "trial_games:HIGH_CARD",
    "crowded": "trial_games:CROWDED",
    "unloadable": "no_such_module:GAME",
}


def installed_beside(folder, entry_points=ENTRY_POINTS):
    """Lays the games out as pip would. Returns the variables with which a process finds them."""
    for module in MODULES:
        shutil.copy(module, folder)
    (about := folder / "outside_games-1.0.dist-info").mkdir()
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: outside-games\nVersion: 1.0\n")
    lines = [f"{name} = {value}\n" for name, value in entry_points.items()]
    (about / "entry_points.txt").write_text("".join(["[tachiai.games]\n", *lines]))
    return {"PYTHONPATH": str(folder)}


def game_module(name):
    """Returns one of `MODULES` by its name."""
    folders = [str(module.parent) for module in MODULES]
    sys.path.extend(folders)
    try:
        return import_module(name)
    finally:
        del sys.path[-len(folders) :]


def register(monkeypatch, game):
    """Adds a game, or one of `ENTRY_POINTS` by its id, to this process for one test."""
    if isinstance(game, str):
        module, name = ENTRY_POINTS[game].split(":")
        game = getattr(game_module(module), name)
    monkeypatch.setitem(GAMES._loaded[0], game.id, GuardedGame(game))
    return GAMES[game.id]
