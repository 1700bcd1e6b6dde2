"""What a page is made of: plain answers, with which it opens, and charts."""

from dataclasses import dataclass, field

from markupsafe import Markup

from tachiai_lab.report.wording import Wording
from tachiai_shared.games import Json


@dataclass
class Finding:
    """A labelled line under an answer. Its `tone` is `good`, `bad`, `split` or `plain`."""

    tone: str
    label: Markup
    text: Markup


@dataclass
class Answer:
    question: Markup
    headline: Markup
    sentences: list[Markup] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    #: Shown as a list, between the sentences and the findings.
    listed: list[Markup] = field(default_factory=list)
    #: Of the headline, as a finding's.
    tone: str = "plain"


@dataclass
class Chart:
    title: str
    note: str
    svg: Markup
    legend: list[str] = field(default_factory=list)


def cautions(report: Json, words: Wording) -> list[Answer]:
    """Returns what to beware of: the sheets' warnings, and that the run was cut short."""
    by_ruleset: dict[str, Answer] = {}
    for warning in report.get("warnings", ()):
        title = words("warnings", ruleset=words.ruleset(warning["ruleset"]))
        answer = by_ruleset.setdefault(warning["ruleset"], Answer(title, Markup()))
        answer.listed.append(words.text(warning[words.lang]))
    found = list(by_ruleset.values())
    if "stopped" in report:
        asked = words("stopped.note", games=words.number(report["stopped"]["games_asked"]))
        found.append(Answer(words("stopped.title"), Markup(), listed=[asked]))
    return found


def with_figures(named: list[tuple[Markup, str]]) -> Markup:
    return Markup(", ").join(Markup("{}\u00a0({})").format(*pair) for pair in named)
