"""The plain answers with which a page opens."""

from dataclasses import dataclass, field

from markupsafe import Markup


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


def with_figures(named: list[tuple[Markup, str]]) -> Markup:
    return Markup(", ").join(Markup("{}\u00a0({})").format(*pair) for pair in named)
