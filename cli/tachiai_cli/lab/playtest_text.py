"""A playtest's report in a terminal: its figures side by side, then its answers."""

from markupsafe import Markup
from rich.console import Console
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from tachiai_bots.lab.page.playtest import Playtest
from tachiai_bots.lab.page.playtest_answers import playtest_answers, playtest_introduction
from tachiai_bots.lab.page.wording import Wording, printable
from tachiai_shared.games import Json


def show(report: Json, lang: str) -> None:
    test, words, console = Playtest(report), Wording(lang), Console()
    console.print(
        _text(*playtest_introduction(test, words), words("seed", seed=words.name(report["seed"])))
    )
    for bot in test.bots:
        console.print("", _table(test, bot, words))
    if test.changes:
        console.print(_text(words("playtest.arrows", ruleset=words.name(test.baseline))))
    console.print()
    for answer in playtest_answers(test, words):
        console.print(_text(answer.question), style="bold")
        lines = [_text(answer.headline, *answer.sentences)]
        lines += [_text(finding.label + ":", finding.text) for finding in answer.findings]
        console.print(Padding(Text("\n").join(lines), (0, 0, 1, 2), expand=False))


def _table(test: Playtest, bot: str, words: Wording) -> Table:
    metrics = [question.metric for question in test.measure.QUESTIONS]
    titles = (words.plain(f"metrics.{name}.name") for name in metrics)
    table = Table(
        Column(Text(printable(bot)), overflow="fold"),
        *(Column(title, justify="right", overflow="fold", max_width=9) for title in titles),
        box=None,
        padding=(0, 1, 0, 0),
    )
    for ruleset in test.rulesets:
        figures = (words.marked(name, test.metric(name, ruleset, bot)) for name in metrics)
        table.add_row(Text(printable(test.label(ruleset))), *figures)
    return table


def _text(*sentences: Markup) -> Text:
    return Text(Markup(" ").join(sentences).striptags())
