"""`tachiai check-game`: whether an installed game keeps the interface's promises."""

from typing import Annotated

import typer

from tachiai_cli.verdicts import no_false_verdict
from tachiai_lab.conformance.suite import check_game as findings_of
from tachiai_shared.games.reading import read_text
from tachiai_shared.games.registry import GAMES, find_game
from tachiai_terminal.text import counted, plain

app = typer.Typer(add_completion=False)


@app.command()
@no_false_verdict
def check_game(
    id: Annotated[str, typer.Argument(help="The name of the game's entry point.")],
    games: Annotated[int, typer.Option(min=10, max=10_000, help="For each ruleset.")] = 40,
    seed: Annotated[str, typer.Option(help="The games' seeds are SEED-0, SEED-1...")] = "check",
) -> None:
    """Play an installed game at random, and check the promises that every game must keep.

    Exit status: 0 if all hold, 1 if one is broken or the game fails to load, 2 if it is unknown.
    """
    if id not in GAMES and id in GAMES.failures:
        print(f"BROKEN  The game loads\n        {plain(GAMES.failures[id])}")
        raise typer.Exit(1)
    game, broken = find_game(id), 0
    seeds = [f"{read_text(seed, 'seed', 100)}-{number}" for number in range(games)]
    for ruleset in game.rulesets:
        print(plain(f"{game.name} ({ruleset}), {games} games:"))
        for promise, fault in findings_of(game, ruleset, seeds):
            print(f"{'BROKEN' if fault else 'ok':8}{promise}", flush=True)
            if fault:
                broken += 1
                print(plain(f'        Seed "{fault.seed}". {fault.detail}'))
    print(f"{counted(broken, 'promise')} broken." if broken else "Every promise holds.")
    raise typer.Exit(1 if broken else 0)
