"""`tachiai league`: a round robin or a gauntlet, with no server."""

import json
import sys
from contextlib import suppress
from os.path import relpath
from pathlib import Path
from typing import Annotated

import typer

from tachiai_cli.lab import league_text, options
from tachiai_cli.lab.history_file import HistoryFile
from tachiai_cli.lab.page_file import PageFile
from tachiai_cli.lab.record_files import RecordFolder
from tachiai_cli.lab.running import Run
from tachiai_cli.ruleset_files import read_ruleset
from tachiai_cli.user_files import read_bytes
from tachiai_cli.verdicts import no_false_verdict
from tachiai_lab.duel.results import Scoreboard
from tachiai_lab.league.entrants import loaded, named_entrant
from tachiai_lab.league.errors import ErrorList
from tachiai_lab.league.plan import LEAGUE_GAMES, LeaguePlan, check_terms, league_plan
from tachiai_lab.league.report import league_report
from tachiai_lab.league.roster import read_roster
from tachiai_lab.runner.pool import MOVE_TIME
from tachiai_lab.seats.versions import version_of
from tachiai_shared.command_error import FAILED_RUN, CommandError
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.games.registry import find_game
from tachiai_terminal.text import plain

app = typer.Typer(add_completion=False)


@app.command()
@no_false_verdict
def league(
    game: options.Game,
    bots: Annotated[
        list[str] | None, typer.Argument(metavar="BOT...", help=options.BOT_HELP)
    ] = None,
    roster: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE.csv",
            help="More bots, in the columns `name` and `bot`. Its files run in the sandbox.",
        ),
    ] = None,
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
    records: options.Records = None,
    out: options.Out = None,
    lang: options.Language = "en",
    as_json: options.AsJson = False,
) -> None:
    """Rank bots on one Elo scale. Each deal is played twice, with the seats swapped.

    A bot that does not load is reported and left out.

    Exit status: 0; 1 if a bot is weaker than in --history; 2 for bad input,
    or if too few bots load; 3 if the run or its output failed, if a BOT did
    not load, or if one forfeited too often for --history to tell. The failure
    of a roster's bot leaves the status alone.
    """
    rules = find_game(game)
    reference = read_ruleset(rules, ruleset, lang)
    entrants = [named_entrant(bot) for bot in bots or ()]
    entrants += read_roster(read_bytes(roster), roster) if roster else []
    check_terms(game, [it.name for it in entrants], games, gauntlet, house_scale)
    if history and out and history.resolve() == out.resolve():
        raise CommandError("Give --history and --out a file each.")
    page = PageFile(out, lang)
    earlier = HistoryFile(history) if history else None
    with loaded(entrants, rules, reference, move_time) as entrants:
        for entrant in entrants:
            if entrant.error:
                _warn(*league_text.not_loaded(entrant.name, entrant.error))
        plan = league_plan(
            game,
            entrants,
            ruleset=reference,
            games=games,
            seed=seed,
            gauntlet=gauntlet,
            house_scale=house_scale,
        )
        boards, errors = _play(LeaguePlan(plan), jobs, move_time, records)
        _warn_of_edits(plan)
    report = league_report(plan, boards, earlier.runs if earlier else [], errors)
    report["records"] = records and str(records)
    # The page's links start from its own folder.
    linked = records and out and relpath(records.resolve(), out.parent.resolve())
    with page.writing(report | {"records": linked}):
        print(json.dumps(report, indent=2) if as_json else "\n".join(league_text.summary(report)))
        if earlier and not report["void"]:
            earlier.append(report)
    _judge(report, history, [it.name for it in entrants if it.error and not it.on_roster])


def _play(
    plan: LeaguePlan, jobs: int | None, move_time: float, records: Path | None
) -> tuple[list[Scoreboard], list[Json]]:
    """Returns each duel's scoreboard, and the errors."""
    run, boards = Run(plan, jobs, move_time), [Scoreboard(duel.stored) for duel in plan.parts]
    folder, errors = RecordFolder(records) if records else None, ErrorList()

    def so_far() -> list[str]:
        return league_text.summary(league_report(plan.stored, boards)) if boards[0].games else []

    with run.results(so_far, records=folder is not None) as results:
        for chunk, result in enumerate(results):
            board = boards[plan.locate(chunk)[0]]
            pair, played = board.plan["bots"], board.games
            for number, game in enumerate(board.add(result), played + 1):
                record = folder.add_to_duel(pair, number, game) if folder else None
                if fault := game.get("fault"):
                    errors.add(fault, pair[1 - fault["side"]], number, record)
                run.show(plain(" against ".join(pair)), fault and fault | {"game": number})
    return boards, errors.listed


def _warn_of_edits(plan: Json) -> None:
    """Only a sandboxed bot plays from a copy, since any other may need its own folder."""
    for bot, spec in plan["specs"].items():
        version = None
        with suppress(InvalidInput):
            version = version_of(spec)
        if version != plan["versions"][bot]:
            _warn(plain(f"{bot} was edited during the run, so both versions may have played."))


def _judge(report: Json, history: Path | None, not_loaded: list[str]) -> None:
    """Raises `CommandError` with the exit status, unless that is 0."""
    absent = f"{', '.join(not_loaded)} did not load"
    if history and report["void"]:
        failed = ", ".join(report["unreliable"])
        cause = (
            absent if not_loaded else f"over a tenth of a duel's games were forfeited by {failed}"
        )
        raise CommandError(
            plain(f"No verdict, and nothing added to {history}: {cause}."), FAILED_RUN
        )
    if weaker := dict.fromkeys(found["bot"] for found in report["regressions"]):
        raise CommandError(plain(f"Weaker by more than chance: {', '.join(weaker)}."), status=1)
    if not_loaded:
        raise CommandError(plain(f"{absent}."), FAILED_RUN)


def _warn(*lines: str) -> None:
    print(*lines, sep="\n", file=sys.stderr)
