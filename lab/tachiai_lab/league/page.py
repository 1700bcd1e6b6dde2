"""The answers, the cross-table and the trends of a league's page."""

from urllib.parse import quote

from markupsafe import Markup

from tachiai_lab.report.answers import Answer, Finding
from tachiai_lab.report.wording import Wording
from tachiai_shared.games import Json
from tachiai_shared.report import game_name
from tachiai_shared.strength.figures import cross_table, trend_chart


def content(report: Json, words: Wording) -> Json:
    names = [row["bot"] for row in report["standings"]]
    # Every duel counts in a report of an earlier release.
    counted = [duel for duel in report["duels"] if duel.get("counted", True)]
    answers = [_strongest(report, words)]
    not_loaded = [it["bot"] for it in report.get("not_loaded", ())]
    absent = not_loaded and words.listed(map(words.name, not_loaded))
    if report["history"] and report.get("void"):
        why = no_verdict(report["unreliable"], words) if report["unreliable"] else None
        answers.append(Answer(words("league.weakened"), why or words("league.void_absent")))
    elif report["history"]:
        steady, note = words("league.not_weaker"), words("league.weakened_note")
        answers.append(weakened(report, steady, note, words))
    if absent:
        answers.append(Answer(words("league.all_loaded"), words("league.absent", bots=absent)))
    if failures := [_faults(row, words) for row in report["standings"] if row["faults"]]:
        notes = [] if counted == report["duels"] else [words("league.left_out")]
        answers.append(Answer(words("league.failed"), words("league.forfeits"), notes, failures))
    runs, unfixed = (
        [*report["history"], report],
        [it for it in names if it not in report["anchors"]],
    )
    return {
        "answers": answers,
        "errors": [_error(it, report.get("records")) for it in report.get("errors", ())],
        "cross_table": cross_table(counted, names, words("league.cross_caption")),
        "trends": {name: trend_chart(runs, name, least=2) for name in unfixed},
    }


def weakened(report: Json, otherwise: Markup, note: Markup, words: Wording) -> Answer:
    """Names the bots that have become weaker. If there is none, the headline is `otherwise`."""
    findings = []
    for found in report["regressions"]:
        # A report on several games says which one each finding is about.
        game = "" if "game" in report else f", {game_name(found['game'])}"
        shares = {key: words.percent(found[key], 1) for key in ("score", "baseline")}
        text = words("league.regression", opponent=words.name(found["opponent"]), **shares)
        findings.append(Finding("bad", words.name(found["bot"]) + game, text))
    weaker = dict.fromkeys(words.name(found["bot"]) for found in report["regressions"])
    headline = words("league.weaker", bots=words.listed(weaker)) if weaker else otherwise
    return Answer(words("league.weakened"), headline, [note], findings)


def no_verdict(unreliable: list[str], words: Wording) -> Markup:
    return words("league.void", bots=words.listed(map(words.name, dict.fromkeys(unreliable))))


def _strongest(report: Json, words: Wording) -> Answer:
    best, second = report["standings"][:2]
    if second["elo"] is None:
        return Answer(words("league.strongest"), no_verdict(report["unreliable"], words))
    clear = best["elo_interval"][0] > second["elo_interval"][1]
    headline = words(
        "league.clear_lead" if clear else "league.close_lead",
        best=words.name(best["bot"]),
        second=words.name(second["bot"]),
    )
    score, games = words.percent(best["score"], 1), words.number(best["games"])
    scored = words("league.lead_score", score=score, games=games)
    return Answer(words("league.strongest"), headline, [scored])


def _error(error: Json, folder: str | None) -> Json:
    """Adds the links to its games' records, by opponent."""
    links: dict[str, dict[int, str | None]] = {}
    for game in error["games"]:
        link = folder and quote(f"{folder}/{game['record']}", errors="surrogateescape")
        links.setdefault(game["opponent"], {})[game["game"]] = link
    return error | {"links": links}


def _faults(row: Json, words: Wording) -> Finding:
    told = (words(f"league.{kind}", games=words.number(n)) for kind, n in row["faults"].items())
    return Finding("bad", words.name(row["bot"]), Markup("; ").join(told))
