"""States as people write them by hand."""

from tachiai_face_to_face.game import GAME as GAME

END = {"type": "end_turn"}


def play(card, pile):
    return {"type": "play", "card": card, "pile": pile}


def player(hand, up=1, down=60, deck=()):
    return {"up": up, "down": down, "hand": list(hand), "deck": list(deck)}


def written(mover, opponent=None, played=0, helped=False):
    return {
        "game": "face-to-face",
        "ruleset": "standard",
        "to_move": 0,
        "turn": {"played": played, "helped": helped},
        "players": [mover, opponent or player([30, 31, 32])],
        "result": None,
    }


def position(*args, **kwargs):
    return GAME.load(written(*args, **kwargs))


def after(state, *actions):
    for action in actions:
        state.apply(action)
    return state
