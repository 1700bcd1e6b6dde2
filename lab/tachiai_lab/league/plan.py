"""Which duels a league plays."""

import json
from collections import Counter
from dataclasses import dataclass
from hashlib import sha256
from itertools import combinations
from typing import Final

from tachiai_lab.runner.plans import MAX_GAMES, duel_plan
from tachiai_lab.seats.game_loop import derived_seed
from tachiai_lab.seats.versions import version_of
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.house import HOUSE_BOTS
from tachiai_shared.strength.scale import house_anchors

LEAGUE_GAMES: Final = 200
MAX_BOTS: Final = 32


@dataclass(frozen=True)
class League:
    seed: str
    system: str
    #: By bot, in the order given. They are read before play, in case a file is edited meanwhile.
    versions: dict[str, str | None]
    #: The house bots that keep their ratings.
    anchors: dict[str, float]
    duels: list[Json]

    @property
    def game(self) -> str:
        return str(self.duels[0]["game"])

    @property
    def tested(self) -> list[str]:
        """Lists the bots under test: the author's own, or a gauntlet's first if it is one."""
        own = [bot for bot in self.versions if bot not in HOUSE_BOTS]
        first = self.duels[0]["bots"][0]
        return [first] if self.system == "gauntlet" and first in own else own

    @property
    def rules(self) -> str:
        """A built-in ruleset's name, or a hash of a custom one. It tells comparable runs."""
        ruleset = self.duels[0]["ruleset"]
        if isinstance(ruleset, str):
            return ruleset
        return sha256(json.dumps(ruleset, sort_keys=True).encode()).hexdigest()[:16]


def plan_league(
    game: str,
    bots: list[str],
    *,
    ruleset: object = None,
    games: int = LEAGUE_GAMES,
    seed: str | None = None,
    gauntlet: bool = False,
    house_scale: bool = False,
) -> League:
    """Every pair plays `games`, or in a gauntlet the first bot plays each other."""
    if not 2 <= len(bots) <= MAX_BOTS:
        raise InvalidInput("bots", f"A league takes 2 to {MAX_BOTS} bots, not {len(bots)}.")
    [(commonest, times)] = Counter(bots).most_common(1)
    if times > 1:
        raise InvalidInput(commonest, "This bot is named twice. To play itself, use tachiai eval.")
    pairs = [pair for pair in combinations(bots, 2) if not gauntlet or pair[0] == bots[0]]
    first = duel_plan(game, bots[:2], ruleset=ruleset, games=games, seed=seed, own_bots=True)
    if first["games"] * len(pairs) > MAX_GAMES:
        most = MAX_GAMES // len(pairs) // 2 * 2
        raise InvalidInput("games", f"A league has {MAX_GAMES:,} games at most: {most:,} a pair.")
    anchors = {bot: elo for bot, elo in house_anchors(game).items() if house_scale and bot in bots}
    if house_scale and not anchors:
        raise InvalidInput("--house-scale", "Name a house bot among the bots, such as steady.")
    # Each duel has deals of its own, since the intervals take duels to be independent.
    duels = [
        duel_plan(
            game,
            list(pair),
            ruleset=first["ruleset"],
            games=games,
            seed=derived_seed(first["seed"], "duel", place)[:12],
            own_bots=True,
        )
        for place, pair in enumerate(pairs)
    ]
    versions = {bot: version_of(bot) for bot in bots}
    return League(
        first["seed"], "gauntlet" if gauntlet else "round-robin", versions, anchors, duels
    )
