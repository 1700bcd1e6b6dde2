"""Sumo's events as sentences."""

from rich.text import Text

from tachiai import Json
from tachiai_sumo.terminal.cards import Card, labels
from tachiai_terminal.board import Cast
from tachiai_terminal.text import counted

_PLAYS = {
    "attacked": ("attack", "with"),
    "parried": ("parry", "with"),
    "stratagem_played": ("play", "the stratagem"),
}
_PASSES = {"attack": ("pass", ", with no move to attack with"), "exchange": ("keep", " the hand")}


def tell_event(event: Json, cast: Cast, cards: dict[str, Card]) -> Text | None:
    seat, type = event["seat"], event["type"]
    match type:
        case "bout_started":
            return Text(f"\n── Bout {event['bout']}: {cast.does(seat, 'start')} ──", "bold")
        case "drew":
            drawn = labels(cards, event["cards"] or []) or counted(event["count"], "move")
            return Text.assemble(cast.does(seat, "draw"), " ", drawn, ".")
        case "extra_drawn":
            return _extra(event, cast, cards)
        case "attacked" | "parried" | "stratagem_played":
            verb, link = _PLAYS[type]
            card = cards[event["card"]]
            effect = f" {card.text}" if type == "stratagem_played" else ""
            return Text.assemble(f"{cast.does(seat, verb)} {link} ", card.label, ".", effect)
        case "hit":
            return Text(f"It hits! {_ring(event['ring'], cast)}", "bold")
        case "pushed":
            step = cast.does(seat, "push" if event["by"] > 0 else "step")
            step += f" {event['by']}" if event["by"] > 0 else f" back {-event['by']}"
            label, place = cards[event["card"]].label, _ring(event["ring"], cast)
            return Text.assemble(f"{step} with ", label, ". ", (place, "bold"))
        case "passed" if event["phase"] in _PASSES:
            verb, rest = _PASSES[event["phase"]]
            return Text(f"{cast.does(seat, verb)}{rest}.")
        case "discarded" | "revealed":
            verb = "discard" if type == "discarded" else "show"
            gap = " " if cards[event["cards"][0]].colour else " the unused "
            return Text.assemble(cast.does(seat, verb), gap, labels(cards, event["cards"]), ".")
        case "reputation_changed":
            change = cast.side_does(seat, "gain" if event["by"] > 0 else "lose")
            return Text(f"{change} {abs(event['by'])} reputation, for {event['total']} in all.")
        case "draw_offered":
            return Text(f"{cast.does(seat, 'offer')} a draw.")
        case "draw_declined":
            return Text(f"{cast.does(seat, 'decline')} the draw.")
        case "tagged":
            partner = "you" if event["partner"] == cast.own else cast.who(event["partner"])
            return Text(f"{cast.does(seat, 'tag')} {partner} in.", "bold")
        case "overtime":
            return Text("The hands have run out: overtime!", "bold")
        case "bout_ended" if event["winner"] is not None:
            how = ": the hands ran out on the edge" if event["outcome"] == "edge" else ""
            return Text(f"{cast.side_does(event['winner'], 'win')} the bout{how}.", "bold")
        case "bout_ended":
            return Text(f"The bout is {event['outcome']}.", "bold")
    return None


def _extra(event: Json, cast: Cast, cards: dict[str, Card]) -> Text:
    seat = event["seat"]
    if event["card"] is None:
        return Text(f"{cast.does(seat, 'lay')} a stratagem face down.")
    card = cards[event["card"]]
    start = "In comes" if seat is None else cast.does(seat, "draw")
    return Text.assemble(f"{start} the {event['kind']} ", card.label, f": {card.text}")


def _ring(ring: int, cast: Cast) -> str:
    if ring == 0:
        return "Back to the centre."
    pushed = cast.sides[ring > 0]
    where = "on the edge" if abs(ring) == 1 else "out of the ring"
    verb = "are" if len(pushed) > 1 or cast.own in pushed else "is"
    return f"{cast.all_of(pushed)} {verb} {where}."
