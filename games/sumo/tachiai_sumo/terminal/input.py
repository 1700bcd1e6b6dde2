"""What a person types in Sumo, as an action."""

import re
from difflib import get_close_matches

from tachiai import Json
from tachiai_sumo.terminal.cards import Card
from tachiai_terminal.board import Draft, NotUnderstood

_WORDS = {
    "pass": ("p", "pass", "take", "take the hit", "n", "no", "0"),
    "offer_draw": ("d", "draw", "offer", "offer draw", "offer a draw"),
    "tag": ("t", "tag"),
    "accept_draw": ("y", "yes", "a", "accept", "accept draw"),
    "decline_draw": ("n", "no", "decline", "decline draw"),
}
_KEEP = ("k", "keep", "none", *_WORDS["pass"])
_VERB = re.compile(r"^(attack|parry|play|stratagem|exchange|swap)( with)? ")


def held(view: Json) -> list[str]:
    """The seat's cards, in the order in which they are numbered."""
    own = view["players"][view["seat"]]
    return [*own["hand"], *own["stratagems"]]


def read_action(line: str, draft: Draft, cards: dict[str, Card], advice: str) -> Json:
    view, text = draft.view, _spaced(line)
    if not text and len(draft.legal_actions) == 1 and "card" not in draft.legal_actions[0]:
        return draft.legal_actions[0]
    if not text:
        raise NotUnderstood(advice)
    if view["phase"] == "exchange":
        return {"type": "exchange", "cards": [] if text in _KEEP else _several(text, draft, cards)}
    meant = [{"type": type} for type, words in _WORDS.items() if text in words]
    if meant and (meant != [{"type": "tag"}] or "in_ring" in view):
        return next((action for action in meant if action in draft.legal_actions), meant[0])
    id = _one(text, draft, cards)
    if not cards[id].colour:
        return {"type": "stratagem", "card": id}
    if view["phase"] not in ("attack", "parry"):
        raise NotUnderstood(f"No move can be played now. {advice}")
    return {"type": "parry" if view["phase"] == "parry" else "attack", "card": id}


def _several(text: str, draft: Draft, cards: dict[str, Card]) -> list[str]:
    numbers = _VERB.sub("", text).replace(",", " ").split()
    if all(number.isdecimal() for number in numbers):
        return [_one(number, draft, cards) for number in dict.fromkeys(numbers)]
    return [_one(name.strip(), draft, cards) for name in re.split(",| and ", text) if name.strip()]


def _one(text: str, draft: Draft, cards: dict[str, Card]) -> str:
    """A held card, by its number or by enough of its words. Only a suggestion is ever fuzzy."""
    ids = held(draft.view)
    names = {_spaced(cards[id].words): id for id in ids}
    if text in names and not text.isdecimal():
        return names[text]
    text = _VERB.sub("", text)
    if text.isdecimal():
        if len(text) > 3 or not 1 <= int(text) <= len(ids):
            raise NotUnderstood(f"You have no card {text}. The last is {len(ids)}.")
        return ids[int(text) - 1]
    fits = [name for name in names if len(text) > 1 and _abbreviates(text, name)]
    if len(fits) == 1:
        return names[fits[0]]
    if near := fits or get_close_matches(text[:60], names, n=1):
        ways = " or ".join(f"{name} ({ids.index(names[name]) + 1})" for name in near)
        raise NotUnderstood(f"Do you mean {ways}?")
    raise NotUnderstood(f'You hold no "{text[:40]}". Type a card\'s number, or help.')


def _abbreviates(text: str, name: str) -> bool:
    return all(any(word.startswith(typed) for word in name.split()) for typed in text.split())


def _spaced(text: str) -> str:
    return " ".join(text.casefold().replace("-", " ").replace("_", " ").split())
