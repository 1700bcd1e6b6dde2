"""`tachiai playtest`: bots play themselves under each ruleset, with no server."""

import json
from pathlib import Path
from typing import Annotated

import typer

from tachiai_cli.lab import options, playtest_text
from tachiai_cli.lab.page_file import PageFile
from tachiai_cli.lab.real_matches import RealMatches
from tachiai_cli.lab.running import Run
from tachiai_cli.ruleset_files import read_warned
from tachiai_cli.verdicts import no_false_verdict
from tachiai_lab.playtest.plan import PLAYTEST_BOTS, PLAYTEST_GAMES, PlaytestPlan, playtest_plan
from tachiai_lab.runner.pool import MOVE_TIME
from tachiai_lab.runner.rulesets import read_rulesets
from tachiai_shared.games import Json
from tachiai_shared.games.registry import find_game

app = typer.Typer(add_completion=False)


@app.command()
@no_false_verdict
def playtest(
    rulesets: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="RULESET...",
            help="Names or files, with any +variant or +option=value. "
            "Give the old version first and the new one last: the report is about the new one.",
            show_default="standard",
        ),
    ] = None,
    proposals: Annotated[
        bool, typer.Option("--proposals", help="Also try every variant of the first.")
    ] = False,
    game: options.Game = "sumo",
    bots: Annotated[
        list[str] | None,
        typer.Option(
            "--bot",
            help=f"{options.BOT_HELP} Repeat it for several.",
            show_default=", ".join(PLAYTEST_BOTS),
        ),
    ] = None,
    goals: Annotated[
        list[str] | None,
        typer.Option(
            "--goal",
            help="What better means, such as 'drawn_bout_rate<10%'. Repeat it for several.",
            show_default="the game's usual goals",
        ),
    ] = None,
    records: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="Measure the matches recorded there. Bots then play only with --bot.",
        ),
    ] = None,
    games: Annotated[int, typer.Option(help="For each bot and ruleset.")] = PLAYTEST_GAMES,
    seed: options.Seed = None,
    jobs: options.Jobs = None,
    move_time: options.MoveTime = MOVE_TIME,
    out: options.Out = None,
    lang: options.Language = "en",
    as_json: options.AsJson = False,
) -> None:
    """Find out whether a change of rules is better: bots play each on the same shuffles."""
    page = PageFile(out, lang)
    read = [read_warned(find_game(game), argument, lang) for argument in rulesets or ["standard"]]
    references = [reference for reference, _ in read]
    real = None
    if records:
        every = read_rulesets(find_game(game), references, proposals)
        real = RealMatches(records, find_game(game), every)
    plan = playtest_plan(
        game,
        references,
        proposals=proposals,
        bots=bots or ([] if real else None),
        goals=goals or None,
        records=real.by_ruleset if real else None,
        games=games,
        seed=seed,
        warnings=_once_each([warnings for _, warnings in read]),
        own_bots=True,
    )
    report = Run(PlaytestPlan(plan), jobs, move_time).report()
    if real:
        report["records"] = real.counts
    with page.writing(report):
        if as_json:
            print(json.dumps(report, indent=2))
        else:
            playtest_text.show(report, lang)


def _once_each(warnings: list[list[Json]]) -> list[list[Json]]:
    """A sheet that is named again with a variant does not repeat its warnings."""
    return [[] if found in warnings[:place] else found for place, found in enumerate(warnings)]
