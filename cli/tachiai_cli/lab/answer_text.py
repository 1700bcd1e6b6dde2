"""A report's warnings and answers in a terminal."""

from collections.abc import Iterable

from markupsafe import Markup
from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from tachiai_lab.report.answers import Answer, cautions
from tachiai_lab.report.wording import Wording
from tachiai_shared.games import Json


def show_cautions(console: Console, report: Json, words: Wording) -> None:
    show_answers(console, cautions(report, words))


def show_answers(console: Console, answers: Iterable[Answer]) -> None:
    for answer in answers:
        console.print(text(answer.question), style="bold")
        lines = [text(answer.headline, *answer.sentences)] if answer.headline else []
        for item in answer.listed:
            first, *more = item.split("<br>")
            lines += [text(Markup("-"), first), *(Text("    ") + text(line) for line in more)]
        lines += [text(finding.label + ":", finding.text) for finding in answer.findings]
        console.print(Padding(Text("\n").join(lines), (0, 0, 1, 2), expand=False))


def text(*sentences: Markup) -> Text:
    return Text(Markup(" ").join(sentences).striptags())
