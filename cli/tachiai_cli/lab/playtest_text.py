"""A playtest's report in a terminal: the verdict, what changed, the figures, then the answers."""

import shlex
from collections import defaultdict

from markupsafe import Markup
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from tachiai_cli.lab.answer_text import show_answers, show_cautions, text
from tachiai_lab.playtest.answers import playtest_answers, playtest_changes, playtest_introduction
from tachiai_lab.playtest.findings import Playtest
from tachiai_lab.playtest.real_answers import real_answers
from tachiai_lab.playtest.verdict_answers import verdict_answers
from tachiai_lab.report.wording import Wording
from tachiai_shared.games import Json
from tachiai_shared.report.words import printable

#: As many as fit 80 characters. The answers have the other figures.
COLUMNS = 6


def show(report: Json, lang: str) -> None:
    test, words, console = Playtest(report), Wording(lang, report["game"]), Console()
    (verdict, first), *rivals = verdict_answers(test, words)
    if verdict and verdict["more_games"]:
        options = f"--games {verdict['more_games']} --seed {shlex.quote(report['seed'])}"
        first.sentences.append(words("verdict.more", options=words.text(options)))
    show_answers(console, [first])
    # A terminal has shown the warnings already, as the sheets were read.
    if not console.is_terminal:
        show_cautions(console, report, words)
    seed = [words("seed", seed=words.name(report["seed"]))] if test.bots else []
    console.print(text(*playtest_introduction(test, words), *seed), end="\n\n")
    show_answers(console, [answer for _, answer in (*rivals, *real_answers(test, words))])
    show_answers(console, playtest_changes(test, words))
    by_players = defaultdict(list)
    for entry in (entry for ruleset in test.rulesets for entry in test.entries(ruleset)):
        by_players[words.players(entry)].append(entry)
    for players, entries in by_players.items():
        console.print(_table(test, players, entries, words), "")
    if test.changes:
        arrows = words("playtest.arrows", ruleset=words.ruleset(test.baseline))
        console.print(text(arrows), end="\n\n")
    show_answers(console, playtest_answers(test, words))
    if console.is_terminal:
        show_answers(console, [first])  # By now the first screen has scrolled away.


def _table(test: Playtest, players: Markup, entries: list[Json], words: Wording) -> Table:
    metrics = [question.metric for question in test.questions[:COLUMNS]]
    titles = (Text(printable(words.metric(name))) for name in metrics)
    table = Table(
        Column(text(players), overflow="fold"),
        *(Column(title, justify="right", overflow="fold", width=_width(title)) for title in titles),
        box=None,
        padding=(0, 1, 0, 0),
    )
    for entry in entries:
        figures = (words.marked(name, entry["metrics"][name]) for name in metrics)
        table.add_row(text(words.ruleset(test.label(entry["ruleset"]))), *figures)
        for end, key in enumerate(("real.from", "real.to") if entry["bot"] is None else ()):
            spans = ((name, entry["metrics"][name]["interval"]) for name in metrics)
            ends = (words.figure(name, span and span[end]) for name, span in spans)
            table.add_row(Text("  ") + text(words(key)), *ends, style="dim")
    return table


def _width(title: Text) -> int:
    """Room for its longest word, and for a figure with its arrow."""
    return max(len("▲ +10.0"), *map(len, title.plain.split()))
