"""A league's report as one HTML page, in the frame and style of the lab's other reports."""

import tomllib
from importlib.resources import files

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from tachiai_lab.report.answers import Answer, Finding
from tachiai_lab.report.wording import Wording
from tachiai_shared.games import Json
from tachiai_shared.games.registry import find_game
from tachiai_shared.strength import figures

_PACKAGE = "tachiai_lab.league"


class LeagueWords:
    """The league's own sentences. Whatever fills their blanks is escaped."""

    def __init__(self, lang: str) -> None:
        source = files(_PACKAGE).joinpath("words", f"{lang}.toml").read_text(encoding="utf-8")
        self._sentences = tomllib.loads(source)

    def __call__(self, key: str, **blanks: object) -> Markup:
        return escape(self._sentences[key]).format(**blanks)


def _counted(report: Json) -> list[Json]:
    """Every duel counts in a report of an earlier release."""
    return [duel for duel in report["duels"] if duel.get("counted", True)]


def render_league(report: Json, lang: str = "en") -> str:
    words, say = Wording(lang), LeagueWords(lang)
    names = [row["bot"] for row in report["standings"]]
    runs = [*report["history"], report]
    page = {
        "report": report,
        "game": find_game(report["game"]).name,
        "answers": _answers(report, words, say),
        "style": figures.STYLE,
        "cross_table": figures.cross_table(_counted(report), names, say("cross_caption")),
        "trends": {
            name: figures.trend_chart(runs, name)
            for name in names
            if name not in report["anchors"] and len(figures.trend(runs, name)) > 1
        },
    }
    templates = Environment(
        loader=ChoiceLoader([PackageLoader(_PACKAGE), PackageLoader("tachiai_lab.report")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template("league.html").render(page=page, words=words, say=say)


def _answers(report: Json, words: Wording, say: LeagueWords) -> list[Answer]:
    answers = [_strongest(report, words, say)]
    if report["history"] and report.get("void"):
        answers.append(Answer(say("weakened"), _no_verdict(report, words, say)))
    elif report["history"]:
        answers.append(_weakened(report["regressions"], words, say))
    failures = [
        Finding("bad", words.name(row["bot"]), _faults(row["faults"], words, say))
        for row in report["standings"]
        if row["faults"]
    ]
    if failures:
        notes = [] if _counted(report) == report["duels"] else [say("left_out")]
        answers.append(Answer(say("failed"), say("forfeits"), notes, failures))
    return answers


def _strongest(report: Json, words: Wording, say: LeagueWords) -> Answer:
    best, second = report["standings"][:2]
    if second["elo"] is None:
        return Answer(say("strongest"), _no_verdict(report, words, say))
    clear = best["elo_interval"][0] > second["elo_interval"][1]
    headline = say(
        "clear_lead" if clear else "close_lead",
        best=words.name(best["bot"]),
        second=words.name(second["bot"]),
    )
    score = say(
        "lead_score", score=words.percent(best["score"], 1), games=words.number(best["games"])
    )
    return Answer(say("strongest"), headline, [score])


def _no_verdict(report: Json, words: Wording, say: LeagueWords) -> Markup:
    return say("void", bots=words.listed(map(words.name, report["unreliable"])))


def _weakened(regressions: list[Json], words: Wording, say: LeagueWords) -> Answer:
    findings = [
        Finding(
            "bad",
            words.name(found["bot"]),
            say(
                "regression",
                opponent=words.name(found["opponent"]),
                score=words.percent(found["score"], 1),
                baseline=words.percent(found["baseline"], 1),
            ),
        )
        for found in regressions
    ]
    weaker = dict.fromkeys(finding.label for finding in findings)
    headline = say("weaker", bots=words.listed(weaker)) if weaker else say("not_weaker")
    return Answer(say("weakened"), headline, [say("weakened_note")], findings)


def _faults(faults: dict[str, int], words: Wording, say: LeagueWords) -> Markup:
    return Markup("; ").join(say(kind, games=words.number(n)) for kind, n in faults.items())
