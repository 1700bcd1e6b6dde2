"""What a playtest's page says of its cards."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from markupsafe import Markup

from tachiai_lab.playtest.card_advice import LEAST_GAMES, count_compared
from tachiai_lab.playtest.estimates import side, widened
from tachiai_lab.playtest.findings import Playtest
from tachiai_lab.report.answers import Answer, Finding, with_figures
from tachiai_lab.report.wording import Wording
from tachiai_shared.games import Json

NAMED_CARDS: Final = 8
NAMED_FIRST: Final = 3
TONES: Final = {"too_strong": "bad", "helpful": "good", "harmful": "bad", "does_nothing": "split"}


def cards_answer(test: Playtest, words: Wording) -> Answer:
    cards, ruleset = test.cards(test.subject, test.lead), words.ruleset(test.subject)
    groups = by_verdict(cards)
    strong = {bot: by_verdict(test.cards(test.subject, bot))["too_strong"] for bot in test.bots}
    if named := dict.fromkeys(words.card(card) for found in strong.values() for card in found):
        headline = words(
            "cards.strongest", ruleset=ruleset, cards=words.some(list(named), NAMED_CARDS)
        )
    elif test.games < LEAST_GAMES or not count_compared(cards):
        headline = words("answers.unknown", ruleset=ruleset)
    else:
        headline = words("cards.none", ruleset=ruleset)
    level = words("cards.level", count=count_compared(cards))
    findings = [card_finding(key, groups[key], words) for key in TONES if groups[key]]
    for bot in test.bots:
        if bot != test.lead and strong[bot]:
            label = words("cards.too_strong_for", bot=words.bot_name(bot))
            findings.append(replace(card_finding("too_strong", strong[bot], words), label=label))
        if unplayed := by_verdict(test.cards(test.subject, bot))["never_played"]:
            label = words("cards.never_played_by", bot=words.bot_name(bot))
            findings.append(
                Finding("split", label, words.some(list(map(words.card, unplayed)), NAMED_CARDS))
            )
    return Answer(words("cards.question"), headline, [level], findings + _shared_cards(test, words))


def cards_to_look_at(test: Playtest, ruleset: str, words: Wording) -> list[Finding]:
    """Names those that any bot finds too strong, every bot useless, or that people leave unplayed.

    Among the useless, those that the first ruleset did not have as such come first.
    """
    entries = test.entries(ruleset)
    if not entries or not any("verdict" in card for card in entries[0]["cards"]):
        return []
    bots, real = entries[: len(test.bots)], entries[len(test.bots) :]
    known = {
        card["name"]: card["verdict"]
        for it in test.entries(test.baseline)[:1]
        for card in it["cards"]
    }
    named: dict[str, Markup] = {}
    for verdict, rows, agree in (
        ("too_strong", bots, any),
        ("harmful", bots, all),
        ("never_played", real, any),
        ("does_nothing", bots, all),
    ):
        by_card = zip(*(row["cards"] for row in rows), strict=True)
        cards = [it[0] for it in by_card if agree(card["verdict"] == verdict for card in it)]
        for card in sorted(cards, key=lambda card: known.get(card["name"]) == verdict):
            named.setdefault(card["name"], words(f"cards.look.{verdict}", card=words.card(card)))
    if not named and test.games < LEAST_GAMES:
        return []
    text = words.some(list(named.values()), NAMED_FIRST) if named else words("cards.look.none")
    return [Finding("split" if named else "plain", words("cards.look"), text)]


def by_verdict(cards: Sequence[Json]) -> defaultdict[str | None, list[Json]]:
    """Within each, the largest effect first."""
    groups = defaultdict(list)
    for card in sorted(cards, key=lambda card: -abs(_effect(card) or 0)):
        groups[card.get("verdict")].append(card)
    return groups


def card_finding(verdict: str, cards: Sequence[Json], words: Wording) -> Finding:
    named = [
        with_figures([(words.card(card), words.figure("win_effect", _effect(card)))])
        if verdict in ("too_strong", "helpful", "harmful")
        else words.card(card)
        for card in cards
    ]
    return Finding(
        TONES.get(verdict, "split"), words(f"cards.{verdict}"), words.some(named, NAMED_CARDS)
    )


def shared_card_changes(
    test: Playtest, cards: Sequence[Json], card: Json, words: Wording
) -> Markup:
    """Says what a card that nobody holds clearly does to the metrics of the questions."""
    asked = {question.metric for question in test.questions}
    changes = {name: found for name, found in card["changes"].items() if name in asked}
    compared = len(changes) * sum("changes" in other for other in cards)
    clear = [
        (words.text(words.metric(name)), words.change(name, found["change"]))
        for name, found in changes.items()
        if side(widened(found["change_interval"], compared)) != "unclear"
    ]
    return with_figures(clear) if clear else words("unclear")


def _shared_cards(test: Playtest, words: Wording) -> list[Finding]:
    cards, alike = test.cards(test.subject, test.lead), defaultdict(list)
    for card in cards:
        if "changes" in card and card["verdict"] is None:
            alike[shared_card_changes(test, cards, card, words)].append(words.card(card))
    return [
        Finding("plain", words("cards.shared", cards=words.listed(named)), changes)
        for changes, named in alike.items()
    ]


def _effect(card: Json) -> float | None:
    value: float | None = card["metrics"].get("win_effect", {}).get("value")
    return value
