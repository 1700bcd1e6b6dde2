"""A playtest's report in a terminal: warnings, what changed, the figures, then the answers."""

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from tachiai_cli.lab.answer_text import show_answers, show_cautions, text
from tachiai_lab.playtest.answers import playtest_answers, playtest_changes, playtest_introduction
from tachiai_lab.playtest.findings import Playtest
from tachiai_lab.report.wording import Wording
from tachiai_shared.games import Json
from tachiai_shared.report.words import printable

#: As many as fit 80 characters. The answers have the other figures.
COLUMNS = 6


def show(report: Json, lang: str) -> None:
    test, words, console = Playtest(report), Wording(lang, report["game"]), Console()
    show_cautions(console, report, words)
    seed = words("seed", seed=words.name(report["seed"]))
    console.print(text(*playtest_introduction(test, words), seed), end="\n\n")
    show_answers(console, playtest_changes(test, words))
    for bot in test.bots:
        console.print(_table(test, bot, words), "")
    if test.changes:
        arrows = words("playtest.arrows", ruleset=words.ruleset(test.baseline))
        console.print(text(arrows), end="\n\n")
    show_answers(console, playtest_answers(test, words))


def _table(test: Playtest, bot: str, words: Wording) -> Table:
    metrics = [question.metric for question in test.questions[:COLUMNS]]
    titles = (Text(printable(words.metric(name))) for name in metrics)
    table = Table(
        Column(Text(printable(bot)), overflow="fold"),
        *(Column(title, justify="right", overflow="fold", width=_width(title)) for title in titles),
        box=None,
        padding=(0, 1, 0, 0),
    )
    for ruleset in test.rulesets:
        figures = (words.marked(name, test.metric(name, ruleset, bot)) for name in metrics)
        table.add_row(text(words.ruleset(test.label(ruleset))), *figures)
    return table


def _width(title: Text) -> int:
    """Room for its longest word, and for a figure with its arrow."""
    return max(len("▲ +10.0"), *map(len, title.plain.split()))
