"""A duel's report, as lines for a terminal or a job's log."""

from tachiai_shared.games import Json
from tachiai_terminal.text import plain

VERDICTS = {
    "H1": "H1 accepted: the gain is nearer {elo1:g} Elo than {elo0:g}",
    "H0": "H0 accepted: the gain is nearer {elo0:g} Elo than {elo1:g}",
    "undecided": "undecided: allow more --games",
}


def summary(report: Json) -> list[str]:
    first, second = report["bots"]
    low, high = report["score_interval"]
    times = (f"{seconds * 1000:.2f} ms" for seconds in report["seconds_per_decision"])
    rows = {
        "Games": "{games}: {wins} won, {losses} lost, {draws} drawn".format_map(report),
        "Score": f"{report['score']:.1%} (95%: {low:.1%} to {high:.1%})",
        "Elo": _elo(report),
        "Pairs": f"{report['pentanomial']} scored 0, 0.5, 1, 1.5, 2",
        "Decision": " against ".join(times),
    }
    if any(report["forfeits"]):
        rows["Forfeits"] = ", ".join(map(forfeits, report["bots"], report["faults"]))
    if report["void"]:
        rows["Verdict"] = "none: the second bot forfeited over a tenth of the games"
    elif sprt := report["sprt"]:
        rows["SPRT"] = f"{_llr(sprt)}, {VERDICTS[sprt['verdict']].format_map(sprt)}"
    title = (
        f"{first} against {second}: {report['game']}, {report['ruleset']}, seed {report['seed']}"
    )
    return [plain(title), *(f"  {label:<10}{text}" for label, text in rows.items())]


def forfeits(bot: str, faults: Json) -> str:
    kinds = ", ".join(f"{count} {kind.replace('_', ' ')}" for kind, count in faults.items())
    return plain(f"{sum(faults.values())} by {bot}") + (f" ({kinds})" if kinds else "")


def status(findings: Json) -> str:
    """How it stands, beside the progress bar."""
    return f"Elo {_elo(findings)}" + (f", {_llr(findings['sprt'])}" if findings["sprt"] else "")


def fault_lines(fault: Json) -> list[str]:
    headline = "{bot} forfeits game {game} (deal {seed}): {detail}".format_map(fault)
    lines = [headline, *(fault["traceback"] or "").splitlines(), "Later forfeits are only counted."]
    return [plain(line) for line in lines]


def _elo(report: Json) -> str:
    if report["void"]:
        return "-"
    elos = (report["elo"], *report["elo_interval"])
    scores = (report["score"], *report["score_interval"])
    value, low, high = (
        f"{elo:+.1f}" if elo is not None else "+inf" if score > 0.5 else "-inf"
        for elo, score in zip(elos, scores, strict=True)
    )
    return f"{value} (95%: {low} to {high})"


def _llr(sprt: Json) -> str:
    return "LLR {:.2f} ({:.2f}, {:.2f})".format(sprt["llr"], *sprt["bounds"])
