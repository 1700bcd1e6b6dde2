"""What a playtest says of real matches. Every figure has its range, since they are few."""

from typing import Final

from markupsafe import Markup

from tachiai_lab.playtest.card_answers import NAMED_CARDS
from tachiai_lab.playtest.estimates import apart, side, widened
from tachiai_lab.playtest.findings import MINUTES, Playtest
from tachiai_lab.playtest.real_results import LEAST_HELD, LEAST_MATCHES
from tachiai_lab.report.answers import Answer, Finding
from tachiai_lab.report.wording import Wording
from tachiai_shared.games import Json

SHOWN_MOMENTS: Final = 3


def real_answers(test: Playtest, words: Wording) -> list[tuple[str, Answer]]:
    """Returns one for each ruleset and group, with the ruleset's name. That under test leads."""
    entries = sorted(test.real, key=lambda entry: entry["ruleset"] != test.subject)
    return [(entry["ruleset"], _answer(test, entry, words)) for entry in entries]


def left_out(test: Playtest, words: Wording) -> list[Markup]:
    counts = test.report.get("records", {}).get("left_out", {})
    return [words(f"real.left_out.{why}", count=count) for why, count in counts.items() if count]


def _answer(test: Playtest, entry: Json, words: Wording) -> Answer:
    ruleset, count = words.ruleset(entry["ruleset"]), entry["matches"]
    question = words(f"real.{entry['players']}.question", ruleset=ruleset, count=count)
    headline, sentences = _length(test, entry, words)
    if entry["games"] < LEAST_MATCHES:
        sentences.append(words("real.few"))
    findings = _against_the_bots(test, entry, words)
    if entry["players"] != "bots":
        findings += _fun(entry, words) + _gave_up(entry, words)
        findings += _unplayed(entry, words) + _thinking(entry, words)
    lines = [
        words("real.comment", comment=words.name(it["comment"]), fun=it["fun"])
        for it in entry["comments"]
    ]
    return Answer(question, headline, sentences, findings, lines)


def _length(test: Playtest, entry: Json, words: Wording) -> tuple[Markup, list[Markup]]:
    """A bot answers at once, so only matches between people are set against the design."""
    found, designed = entry["metrics"][MINUTES], test.measure.MINUTES
    if found["value"] is None:
        return words("real.whole", count=entry["games"]), []
    sentences = []
    if designed and entry["players"] == "people":
        way = side(found["interval"], designed) if entry["games"] >= LEAST_MATCHES else "unclear"
        sentences.append(words(f"real.minutes.{way}", designed=words.number(designed)))
    return words("real.minutes", figure=words.ranged(MINUTES, found)), sentences


def _against_the_bots(test: Playtest, entry: Json, words: Wording) -> list[Finding]:
    if not (unlike := entry["unlike_bots"]) or entry["games"] < LEAST_MATCHES:
        return []
    bot, findings = words.bot_name(unlike["bot"]), []
    for way in ("above", "below"):
        for metric in unlike[way]:
            theirs = test.metric(metric, entry["ruleset"], unlike["bot"])["value"]
            text = words(
                f"real.{way}",
                figure=words.ranged(metric, entry["metrics"][metric]),
                theirs=words.figure(metric, theirs),
                bot=bot,
            )
            findings.append(Finding("split", words.text(words.metric(metric)), text))
    return findings or [Finding("plain", words("real.beside", bot=bot), words("real.alike"))]


def _fun(entry: Json, words: Wording) -> list[Finding]:
    if not (count := sum(entry["answers"])):
        return []
    text = words("real.fun", count=count, figure=words.ranged("fun", entry["metrics"]["fun"]))
    return [Finding("plain", words.text(words.metric("fun")), text)]


def _gave_up(entry: Json, words: Wording) -> list[Finding]:
    found, matches = entry["metrics"]["gave_up_rate"], entry["matches"]
    if found["value"] is None:
        return []
    figure, count = words.ranged("gave_up_rate", found), round(found["value"] * matches)
    text = words("real.gave_up", count=count, matches=matches, figure=figure)
    return [Finding("plain", words.text(words.metric("gave_up_rate")), text)]


def _unplayed(entry: Json, words: Wording) -> list[Finding]:
    """Lists the cards that nobody played, and those that clearly most of their holders did not."""
    never, seldom = [], []
    held = [card for card in entry["cards"] if card["held"] >= LEAST_HELD]
    for card in sorted(held, key=lambda card: -card["metrics"]["unplayed_rate"]["interval"][0]):
        found, name = card["metrics"]["unplayed_rate"], words.card(card)
        if card["verdict"] == "never_played":
            never.append(words("real.held", card=name, count=card["held"]))
        elif side(widened(found["interval"], len(held)), 0.5) == "above":
            seldom.append(name + " " + words.ranged("unplayed_rate", found))
    return [
        Finding("split", words(f"real.{key}"), words.some(named, NAMED_CARDS))
        for key, named in (("unplayed", never), ("seldom", seldom))
        if named
    ]


def _thinking(entry: Json, words: Wording) -> list[Finding]:
    if not (moments := [it for it in entry["thinking"] if it["interval"]]):
        return []
    longest, *others = moments
    is_clear = entry["matches"] >= LEAST_MATCHES and all(
        side(widened(apart(longest, it)["change_interval"], len(moments), entry["matches"]))
        == "above"
        for it in others
    )
    listed = [
        words(
            "real.moment",
            moment=words.plain.get(f"moment.{it['moment']}", it["moment"].replace("_", " ")),
            figure=words.ranged("seconds_per_decision", it),
        )
        for it in moments[:SHOWN_MOMENTS]
    ]
    label = words("real.thinking.clear" if is_clear and others else "real.thinking")
    return [Finding("plain", label, Markup("; ").join(listed))]
