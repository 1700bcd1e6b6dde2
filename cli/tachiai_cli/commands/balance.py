"""`tachiai balance`: the fewest changes to a ruleset that meet a designer's goals."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer
from markupsafe import Markup
from rich.console import Console

from tachiai_cli.lab import options
from tachiai_cli.lab.answer_text import show_answers, show_cautions, text
from tachiai_cli.lab.candidate_files import CandidateFiles
from tachiai_cli.lab.running import Run
from tachiai_cli.ruleset_files import read_warned, split_ruleset
from tachiai_cli.verdicts import no_false_verdict
from tachiai_lab.balance import plan as balances
from tachiai_lab.balance.answers import balance_summary, candidate_answers
from tachiai_lab.playtest.goals import read_goals
from tachiai_lab.playtest.measures import measure_of
from tachiai_lab.report.wording import Wording
from tachiai_lab.runner.pool import MOVE_TIME
from tachiai_shared.games.registry import find_game

app = typer.Typer(add_completion=False)


@app.command()
@no_false_verdict
def balance(
    goals: Annotated[
        list[str] | None,
        typer.Option(
            "--goal",
            metavar="'METRIC<VALUE'",
            help="Such as 'first_player_win_rate<55%', 'skill_gap>=now' or "
            "'decisions_per_game<now*1.2'. Repeat it for several.",
            show_default="the game's usual goals",
        ),
    ] = None,
    ruleset: Annotated[
        str, typer.Argument(help="A name or a file, with any +variants.")
    ] = "standard",
    game: options.Game = "sumo",
    locks: Annotated[
        list[str] | None,
        typer.Option(
            "--lock",
            metavar="NAME",
            help="What must stay: a card, an option or a variant by name, or a group of them, "
            "such as `cards`, `options` or `variants`. Repeat it.",
        ),
    ] = None,
    max_changes: Annotated[
        int, typer.Option(help="The most changes to try together.")
    ] = balances.USUAL_CHANGES,
    bot: Annotated[str, typer.Option(help=f"Who plays. {options.BOT_HELP}")] = "steady",
    second_bot: Annotated[
        str | None,
        typer.Option(help="Who checks the finalists.", show_default="master, or steady for master"),
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(
            help="The budget: the most games to play in all.",
            show_default=f"{balances.BALANCE_GAMES}, fewer for long games or a slow bot",
        ),
    ] = None,
    seed: options.Seed = None,
    jobs: options.Jobs = None,
    move_time: options.MoveTime = MOVE_TIME,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Write the rulesets found as .xlsx, .csv or .json, the best under this name; "
            "or the report as .html, with their sheets beside it.",
        ),
    ] = None,
    lang: options.Language = "en",
    as_json: options.AsJson = False,
) -> None:
    """Search for the fewest changes to a ruleset that meet your goals.

    Exit status: 0; 1 if nothing meets them; 2 for bad input.
    """
    rules = find_game(game)
    rules.required_part("balance")
    files = CandidateFiles(rules, out, lang, source=split_ruleset(ruleset)[0])
    reference, warnings = read_warned(rules, ruleset, lang)
    plan = balances.balance_plan(
        game,
        goals or None,
        ruleset=reference,
        locks=locks,
        max_changes=max_changes,
        bots=[bot, second_bot] if second_bot else [bot],
        games=games,
        seed=seed,
        warnings=[warnings],
        own_bots=True,
    )
    words = Wording(lang, plan["game"])
    if not goals:
        usual = (
            Markup("{} ({})").format(words.goal(goal.to_json()), goal.text)
            for goal in read_goals(None, measure_of(rules.id))
        )
        print(text(words("balance.usual_goals", goals=words.listed(usual))), file=sys.stderr)
    budget = words("balance.budget", games=words.number(plan["games"]), seed=plan["seed"])
    print(text(budget), file=sys.stderr)
    report = Run(balances.BalancePlan(plan), jobs, move_time).report()
    with files.writing(report):
        if as_json:
            print(json.dumps(report, indent=2))
        else:
            console = Console()
            show_cautions(console, report, words)
            show_answers(
                console, [balance_summary(report, words), *candidate_answers(report, words)]
            )
    if not report["meets_goals"]:
        raise typer.Exit(1)
