"""What a Sumo card does, in words. The page's games/sumo/effects.js words cards the same way."""

from itertools import pairwise
from typing import Any

from tachiai_shared.games import Json
from tachiai_shared.words.lookup import Words
from tachiai_sumo.rules.ruleset_fields import PARTS

#: A longer list by bout that grows evenly is shortened.
_LONGEST_SERIES = 5


def value_text(words: Words, value: Any) -> str:
    """A switch, a number, or a list by bout: 4/5/6, or 0/1/2/…/9."""
    if isinstance(value, bool):
        return words("yes" if value else "no")
    numbers = list(value) if isinstance(value, list) else [value]
    while len(numbers) > 1 and numbers[-1] == numbers[-2]:
        numbers.pop()
    if len(numbers) > _LONGEST_SERIES and len({b - a for a, b in pairwise(numbers)}) == 1:
        numbers[3:-1] = ["…"]
    return "/".join(map(str, numbers))


def effect_text(words: Words, card: Json) -> str:
    """The card's effect and clauses, without a move's impetus. Empty if it has none."""
    return " ".join(effect_sentences(words, card))


def effect_sentences(words: Words, card: Json) -> list[str]:
    is_move = "impetus" in card
    own = _sentences(words, card["effect"], after_impetus=is_move)
    clauses = (_clause(words, clause, is_move) for clause in card.get("clauses", []))
    return own + [clause for clause in clauses if clause]


def _clause(words: Words, clause: Json, is_move: bool) -> str:
    on = clause.get("on", "hit") if is_move else None
    sentences = _sentences(words, clause["effect"], after_impetus=on == "hit")
    when = [words(f"on.{on}.about")] if on else []
    when += [words(f"if.{clause['if']}.about")] if "if" in clause else []
    if not (when and sentences):
        return " ".join(sentences)
    start = ", ".join(when)
    effects = "; ".join(sentence[0].lower() + sentence[1:-1] for sentence in sentences)
    return f"{start[0].upper()}{start[1:]}: {effects}."


def _sentences(words: Words, effect: Json, after_impetus: bool) -> list[str]:
    found = (
        _sentence(words, part, effect[part], after_impetus) for part in PARTS if part in effect
    )
    return [sentence for sentence in found if sentence]


def _sentence(words: Words, part: str, value: Any, after_impetus: bool) -> str:
    if part == "bonus":
        count = value_text(words, value)
        key = "effect.bonus.by_bout" if "/" in count else "effect.bonus"
        return "" if count == "0" else words(key, count=count)
    if not value:
        return words("effect.withdraw.free") if part == "withdraw" else ""
    if part in ("ban", "ban_colours"):
        names = value if part == "ban" else [words(f"colour.{colour}") for colour in value]
        return words(f"effect.{part}", names=words("or").join(names))
    if value < 0:
        return words(f"effect.{part}.negative", count=-value)
    more = ".more" if part == "push" and after_impetus else ""
    return words(f"effect.{part}{more}", count=value)
