# mypyc: compile
"""What each card says, in English."""

from tachiai_shared.games.interface import Json
from tachiai_shared.games.sumo.cards import name_id


def described(ruleset: Json) -> Json:
    """The ruleset with each card's `text`, and its name's `id` where the two differ."""
    return ruleset | {
        deck: [_described_card(card) for card in ruleset[deck]] for deck in ("moves", "extras")
    }


def moves_counted(count: int) -> str:
    return "1 move" if count == 1 else f"{count} moves"


def _described_card(card: Json) -> Json:
    id = name_id(card["name"])
    return card | ({} if id == card["name"] else {"id": id}) | {"text": _text(card)}


def _text(card: Json) -> str:
    sentences = [
        _sentence(part, card["effect"])
        for part, value in card["effect"].items()
        if value or part == "withdraw"
    ]
    if "impetus" not in card:
        return " ".join(sentences) or "No effect."
    return " ".join([f"On a hit, push {card['impetus']}.", *sentences])


def _sentence(part: str, effect: Json) -> str:
    value = effect[part]
    match part:
        case "draw":
            return f"Draw {moves_counted(value)}."
        case "discard":
            return f"Your opponent discards {moves_counted(value)} at random."
        case "peek":
            return f"Your opponent shows {moves_counted(value)} at random."
        case "reputation":
            return f"{'Gain' if value > 0 else 'Lose'} {abs(value)} reputation."
        case "again":
            return "Keep the initiative."
        case "exchange":
            return f"Discard up to {moves_counted(value)}, then draw as many."
        case "steal":
            return "Take the initiative, before your opponent attacks."
        case "withdraw":
            gain = f"only {value}" if value else "no"
            return f"End the bout. Your opponent gains {gain} reputation."
        case "ban":
            return f"This bout, nobody may attack or parry with {' or '.join(value)}."
        case "ban_stratagems":
            return "This bout, nobody may play a stratagem."
        case "bonus":
            return f"This bout's winner gains {value} more reputation."
        case _:
            return f"This bout, the deal and the hand limit are {value} higher."
