"""Records of house bots' games, on seeds that nothing was trained on."""

import json
from dataclasses import dataclass
from pathlib import Path
from random import Random

from tachiai import Context
from tachiai_lab.seats.game_loop import OfflineGame, derived_seed, read_answer
from tachiai_lab.seats.house import house_bot
from tachiai_shared.games import Json
from tachiai_shared.games.registry import GAMES


@dataclass(frozen=True)
class Games:
    game: str
    #: By side.
    bots: tuple[str, str] = ("master", "master")
    ruleset: str | Json = "standard"
    #: The seconds that each bot is told it has left. With few, `master` searches less.
    clock: float | None = None
    seed: str = "reviews"

    def __str__(self) -> str:
        name = self.ruleset if isinstance(self.ruleset, str) else self.ruleset["name"]
        return "-".join((self.game, *self.bots, name)) + (f"-{self.clock}s" if self.clock else "")

    def records(self, count: int, folder: Path) -> list[Json]:
        """Plays only those that the folder lacks."""
        with (folder / f"{self.seed}-{self}.jsonl").open("a+") as file:
            file.seek(0)
            records = [json.loads(line) for line in file]
            for number in range(len(records), count):
                records.append(self._play(number))
                print(json.dumps(records[-1]), file=file, flush=True)
        return records[:count]

    def _play(self, number: int) -> Json:
        rules, seed = GAMES[self.game], derived_seed(self.seed, "deal", number)
        bots = [house_bot(name, self.game) for name in self.bots]
        contexts = [
            Context(Random(derived_seed(self.seed, "bot", number, 0, seat)), self.clock)
            for seat in range(rules.seats)
        ]
        played = OfflineGame(rules, self.ruleset, seed)
        state = played.state
        while (seat := state.to_move) is not None:
            choice = bots[seat % 2](state.view(seat), state.legal_actions(), contexts[seat])
            for action in read_answer(rules, choice):
                played.apply(action)
        return played.record([])
