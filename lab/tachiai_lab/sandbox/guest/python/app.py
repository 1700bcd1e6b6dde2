"""What componentize-py imports. Each decision starts from the memory as this module leaves it."""

import gc
import sys
from importlib import import_module
from typing import NoReturn

from tachiai_lab.sandbox.guest.python import modules, plain_orjson, stand_ins

#: Any other module of the library is compiled when a bot imports it, which costs it fuel.
PRELOADED = """
    __future__ _colorize _strptime array ast base64 bisect collections contextlib copy csv
    dataclasses datetime decimal difflib encodings.ascii encodings.latin_1 encodings.utf_8_sig enum
    fractions functools graphlib hashlib heapq itertools json logging math numbers operator pathlib
    pickle pprint queue random re secrets statistics string struct textwrap threading traceback
    typing unicodedata uuid warnings weakref zlib
"""


def _not_here(*_arguments: object, **_options: object) -> NoReturn:
    raise RuntimeError("In the sandbox, tachiai has `game` but no house bots, client or learning.")


def _warm_up() -> None:
    """Imports the usual modules, and fills the games' caches."""
    from tachiai_shared.games.registry import GAMES

    for name in PRELOADED.split():
        import_module(name)
    if GAMES.failures:
        raise ImportError(" ".join(GAMES.failures.values()))
    for game in GAMES.values():
        game.ruleset()
        game.sample(game.new(0).view(0), 0).playout(chance.Rng("0"))


stand_ins.replace_clock_and_chance()
sys.modules["orjson"] = plain_orjson
chance = import_module("tachiai_shared.games.chance")
decisions = import_module("tachiai_lab.sandbox.guest.python.decisions")
vars(sys.modules["tachiai"]).update(
    dict.fromkeys(("Client", "encoding", "env", "house_bot"), _not_here)
)
_warm_up()
modules.import_from_memory()
stand_ins.replace_files()
gc.collect()
gc.freeze()


class WitWorld:
    compile = staticmethod(decisions.compile_files)
    decide = staticmethod(decisions.decide)
