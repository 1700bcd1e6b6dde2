"""`tachiai eval`: a duel, with no server."""

import json
from typing import Annotated

import typer

from tachiai_cli.lab import duel_text, options
from tachiai_cli.lab.page_file import PageFile
from tachiai_cli.lab.record_files import RecordFolder
from tachiai_cli.lab.running import Run
from tachiai_cli.ruleset_files import read_ruleset
from tachiai_cli.verdicts import no_false_verdict
from tachiai_lab.duel.plan import DUEL_GAMES, DuelPlan, duel_plan
from tachiai_lab.duel.results import Scoreboard
from tachiai_lab.runner.pool import MOVE_TIME
from tachiai_shared.command_error import FAILED_RUN, CommandError
from tachiai_shared.games import Json
from tachiai_shared.games.registry import find_game
from tachiai_terminal.text import plain

SPRT_GAMES = 20_000

app = typer.Typer(add_completion=False)


@app.command()
@no_false_verdict
def evaluate(
    first: Annotated[
        str, typer.Argument(metavar="A", help=f"The bot under test. {options.BOT_HELP}")
    ],
    second: Annotated[str, typer.Argument(metavar="B", help="Its opponent, named alike.")],
    game: options.Game,
    games: Annotated[
        int | None,
        typer.Option(
            help="Rounded up to whole pairs. With --sprt, the most to play.",
            show_default=f"{DUEL_GAMES}, or {SPRT_GAMES} with --sprt",
        ),
    ] = None,
    sprt: Annotated[
        tuple[float, float] | None,
        typer.Option(metavar="ELO0 ELO1", help="Stop once A's gain is clearly nearer one of them."),
    ] = None,
    ruleset: options.Ruleset = "standard",
    seed: options.Seed = None,
    jobs: options.Jobs = None,
    move_time: options.MoveTime = MOVE_TIME,
    fail_under: Annotated[
        float | None, typer.Option(metavar="SCORE", help="Exit with 1 if A scores less (0 to 1).")
    ] = None,
    records: options.Records = None,
    out: options.Out = None,
    lang: options.Language = "en",
    as_json: options.AsJson = False,
) -> None:
    """Measure bot A against bot B. Each deal is played twice, with the seats swapped.

    Exit status: 0; 1 for H0, an undecided SPRT or a score under --fail-under; 2 for bad input;
    3 if the run or its output failed, or if B forfeited too often for either test to tell.
    """
    if fail_under is not None and not 0 <= fail_under <= 1:
        raise CommandError("--fail-under is a score from 0 to 1, such as 0.55.")
    plan = duel_plan(
        game,
        [first, second],
        ruleset=read_ruleset(find_game(game), ruleset, lang),
        games=SPRT_GAMES if sprt and games is None else games,
        seed=seed,
        sprt=sprt,
        own_bots=True,
    )
    page = PageFile(out, lang)
    report = _play(DuelPlan(plan), jobs, move_time, RecordFolder(records) if records else None)
    with page.writing(report):
        print(json.dumps(report, indent=2) if as_json else "\n".join(duel_text.summary(report)))
    if report["void"] and (sprt or fail_under is not None):
        share = f"{report['forfeits'][1]} of {report['games']} games"
        raise CommandError(
            plain(f"No verdict: {second} forfeited {share}, over a tenth."), FAILED_RUN
        )
    if fail_under is not None and report["score"] < fail_under:
        raise CommandError(f"The score {report['score']:.4f} is under {fail_under:g}.", status=1)
    if sprt and report["sprt"]["verdict"] != "H1":
        raise typer.Exit(1)


def _play(plan: DuelPlan, jobs: int | None, move_time: float, folder: RecordFolder | None) -> Json:
    run, scoreboard = Run(plan, jobs, move_time), Scoreboard(plan.stored)

    def so_far() -> list[str]:
        return duel_text.summary(plan.report_of(scoreboard)) if scoreboard.games else []

    with run.results(so_far, records=folder is not None) as results:
        for result in results:
            for game in scoreboard.add(result):
                if folder:
                    folder.add(game["record"])
            run.show(duel_text.status(scoreboard.findings()), scoreboard.first_fault)
            if scoreboard.decided:
                break
    return plan.report_of(scoreboard)
