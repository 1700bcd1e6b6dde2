"""Every game, by its id. A new game is one folder and one line here."""

from tachiai_shared.games.face_to_face.game import FaceToFace
from tachiai_shared.games.interface import Game
from tachiai_shared.games.reading import read_choice
from tachiai_shared.games.sumo.game import Sumo, TagSumo

GAMES: dict[str, Game] = {game.id: game for game in (FaceToFace(), Sumo(), TagSumo())}


def find_game(id: object) -> Game:
    return GAMES[read_choice(id, "game", tuple(GAMES))]
