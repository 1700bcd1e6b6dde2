"""`tachiai league`: a round robin or a gauntlet, with no server."""

import json
from pathlib import Path
from typing import Annotated

import typer

from tachiai_cli.lab import league_text, options
from tachiai_cli.lab.history_file import HistoryFile
from tachiai_cli.lab.page_file import PageFile
from tachiai_cli.lab.running import Run
from tachiai_cli.ruleset_files import read_ruleset
from tachiai_cli.verdicts import no_false_verdict
from tachiai_lab.duel.results import Scoreboard
from tachiai_lab.league.plan import LEAGUE_GAMES, LeaguePlan, league_plan
from tachiai_lab.league.report import league_report
from tachiai_lab.runner.pool import MOVE_TIME
from tachiai_shared.command_error import FAILED_RUN, CommandError
from tachiai_shared.games.registry import find_game
from tachiai_terminal.text import plain

app = typer.Typer(add_completion=False)


@app.command()
@no_false_verdict
def league(
    bots: Annotated[list[str], typer.Argument(metavar="BOT BOT...", help=options.BOT_HELP)],
    game: options.Game,
    games: Annotated[
        int, typer.Option(help="For each pair of bots, rounded up to an even number.")
    ] = LEAGUE_GAMES,
    gauntlet: Annotated[
        bool, typer.Option("--gauntlet", help="Only the first bot plays each other.")
    ] = False,
    history: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Compare with the runs in this file, and add this one."),
    ] = None,
    house_scale: Annotated[
        bool, typer.Option("--house-scale", help="House bots keep their ratings on the ladder.")
    ] = False,
    ruleset: options.Ruleset = "standard",
    seed: options.Seed = None,
    jobs: options.Jobs = None,
    move_time: options.MoveTime = MOVE_TIME,
    out: options.Out = None,
    lang: options.Language = "en",
    as_json: options.AsJson = False,
) -> None:
    """Rank bots on one Elo scale. Each deal is played twice, with the seats swapped.

    Exit status: 0; 1 if a bot is weaker than in --history; 2 for bad input; 3 if the run or its
    output failed, or if a bot forfeited too often for --history to tell.
    """
    plan = league_plan(
        game,
        bots,
        ruleset=read_ruleset(find_game(game), ruleset, lang),
        games=games,
        seed=seed,
        gauntlet=gauntlet,
        house_scale=house_scale,
    )
    if history and out and history.resolve() == out.resolve():
        raise CommandError("Give --history and --out a file each.")
    page = PageFile(out, lang)
    earlier = HistoryFile(history) if history else None
    scoreboards = _play(LeaguePlan(plan), jobs, move_time)
    report = league_report(plan, scoreboards, earlier.runs if earlier else [])
    with page.writing(report):
        print(json.dumps(report, indent=2) if as_json else "\n".join(league_text.summary(report)))
        if earlier and not report["void"]:
            earlier.append(report)
    if earlier and report["void"]:
        failed = ", ".join(report["unreliable"])
        cause = f"over a tenth of a duel's games were forfeited by {failed}"
        raise CommandError(
            plain(f"No verdict, and nothing added to {history}: {cause}."), FAILED_RUN
        )
    if weaker := dict.fromkeys(found["bot"] for found in report["regressions"]):
        raise CommandError(plain(f"Weaker by more than chance: {', '.join(weaker)}."), status=1)


def _play(plan: LeaguePlan, jobs: int | None, move_time: float) -> list[Scoreboard]:
    run, boards = Run(plan, jobs, move_time), [Scoreboard(duel.stored) for duel in plan.parts]

    def so_far() -> list[str]:
        return league_text.summary(league_report(plan.stored, boards)) if boards[0].games else []

    with run.results(so_far) as results:
        for number, result in enumerate(results):
            board = boards[plan.locate(number)[0]]
            board.add(result)
            run.show(plain(" against ".join(board.plan["bots"])), board.first_fault)
    return boards
