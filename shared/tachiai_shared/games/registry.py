"""The installed games. Each is an entry point in the group `tachiai.games`, the built-in ones too.

A game that cannot be loaded is left out and named, and the others work as before.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from importlib.metadata import EntryPoint, entry_points
from typing import Final

from tachiai_shared.games.errors import GameError, InvalidInput
from tachiai_shared.games.guard import GuardedGame
from tachiai_shared.games.interface import PARTS_WITH_DEFAULTS, PARTS_WITHOUT_DEFAULTS, Game
from tachiai_shared.games.reading import read_choice
from tachiai_shared.house import HOUSE_BOTS

GROUP: Final = "tachiai.games"
#: A table has four places at most.
SEATS: Final = (2, 3, 4)
#: An id goes into paths, keys, table columns and the names of schemas.
_ID: Final = re.compile(r"(?=.{2,32}$)[a-z][a-z0-9]*(-[a-z0-9]+)*")


class Registry(Mapping[str, Game]):
    """The games by id: this distribution's first, then the others, each in order of id.

    They are loaded at first use, so a game's own module may import this one.
    """

    def __getitem__(self, id: str) -> Game:
        return self._loaded[0][id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._loaded[0])

    def __len__(self) -> int:
        return len(self._loaded[0])

    @property
    def failures(self) -> dict[str, str]:
        """One line for each entry point that was left out, by its name."""
        return self._loaded[1]

    @cached_property
    def _loaded(self) -> tuple[dict[str, Game], dict[str, str]]:
        games: dict[str, Game] = {}
        failures: dict[str, str] = {}
        for entry in sorted(entry_points(group=GROUP), key=_place):
            try:
                if entry.name in games:
                    raise GameError(entry.name, "loading", f"{entry.value} takes an id in use.")
                games[entry.name] = _load(entry)
            except GameError as error:
                failures[entry.name] = str(error)
        return games, failures


GAMES: Final = Registry()


def find_game(id: object) -> Game:
    """Raises `InvalidInput` for an unknown game, and for one that failed to load."""
    if isinstance(id, str) and id not in GAMES and id in GAMES.failures:
        raise InvalidInput("game", GAMES.failures[id])
    return GAMES[read_choice(id, "game", tuple(GAMES))]


def installed(game: str) -> Game:
    """Returns the game of something stored. Raises `GameError` if it is gone, or failed to load."""
    if game not in GAMES:
        raise GameError(game, "loading", GAMES.failures.get(game, "It is not installed."))
    return GAMES[game]


def _place(entry: EntryPoint) -> tuple[bool, str]:
    return entry.dist is None or entry.dist.name != "tachiai", entry.name


def _load(entry: EntryPoint) -> Game:
    try:
        game = entry.load()
        fault = _fault(entry, game)
    except (Exception, SystemExit) as error:
        raise GameError(entry.name, "loading", error) from error
    if fault:
        raise GameError(entry.name, "loading", fault)
    assert isinstance(game, Game)
    return game if game.checks_input else GuardedGame(game)


def _fault(entry: EntryPoint, game: object) -> str | None:
    """Returns why the server cannot take this game, or None."""
    if not isinstance(game, Game):
        return f"{entry.value} must be an instance of tachiai.Game."
    if game.id != entry.name:
        return f"Its id is {game.id!r}, but its entry point must have the same name."
    if not _ID.fullmatch(game.id):
        return "An id has 2 to 32 small letters, digits and single hyphens, and a letter first."
    if game.seats not in SEATS:
        return f"It has {game.seats} seats, and the server supports 2 to 4."
    if game.rulesets[:1] != ("standard",):
        return "Its first ruleset must be 'standard'."
    if unknown := sorted(game.parts.keys() - {*PARTS_WITH_DEFAULTS, *PARTS_WITHOUT_DEFAULTS}):
        return f"It has the unknown part {unknown[0]!r}."
    for bot, rating in game.ratings.items():
        if bot not in HOUSE_BOTS or type(rating) is not int or not 0 < rating < 4000:
            return "Its ratings must be whole numbers from 1 to 3999, by a house bot's name."
    game.ruleset()
    game.schemas()
    return None
