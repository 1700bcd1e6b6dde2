"""What follows an action in the rest of its bout, for a review's reasons."""

from collections.abc import Iterator
from typing import Final

from tachiai_shared.games import Json
from tachiai_sumo.bots.rule_of_thumb import favourite
from tachiai_sumo.bots.search import Search
from tachiai_sumo.bots.tree import Node
from tachiai_sumo.rules.cards import FIRST_CARD, MOVE, STRATAGEM, WILD, Card, parries
from tachiai_sumo.rules.choices import PASS, TAG, exchanged_moves, legal_codes
from tachiai_sumo.rules.hidden import deal_hidden
from tachiai_sumo.rules.piles import Player
from tachiai_sumo.rules.play import play_in_bout
from tachiai_sumo.rules.table import ATTACK, BETWEEN_BOUTS, EXCHANGE, OVER, PARRY, Table

#: What happens soon tells more than how the bout ends. A kind that is certain always has the
#: widest gap, so it weighs little.
KINDS: Final = {
    "out_now": -1.3,
    "out_next": -1.2,
    "wins_next": 1.2,
    "parried": -0.9,
    "no_parry": -0.9,
    "no_moves": -0.7,
    "bout_lost": -0.7,
    "bout_won": 0.7,
    "concedes": -0.4,
    "scores": 0.4,
    "keeps_move": 0.15,
    "wild_spent": -0.2,
    "tag_spent": -0.15,
    "stratagem_spent": -0.1,
    "hit": -0.1,
}
DEALS: Final = 500
#: The search's own reply counts once it was tried this often. Else the rule of thumb replies.
_TRUSTED: Final = 16

Outcome = dict[str, float]


def outcomes(search: Search, view: Json, codes: list[int], work: int) -> list[list[Outcome]]:
    """For each deal, what follows each action when both sides then play as the search prefers.

    It spends at most about `work` simulated actions on finding their replies.
    """
    simulator, nodes = search.simulator, [Node(search.side, code) for code in codes]

    def on_one_deal() -> Iterator[Node]:
        luck = simulator.rng.word
        for node in nodes:
            simulator.rng.word = luck
            simulator.table.assign(search.known)
            deal_hidden(simulator.table, view["players"], simulator.rng)
            yield node

    until, deals = simulator.played + work, 0
    while simulator.played < until and deals < 2 * DEALS:
        for node in on_one_deal():
            simulator.follow(node)
        deals += 1
    return [[_outcome(simulator.table, node) for node in on_one_deal()] for _ in range(deals // 2)]


def _outcome(table: Table, node: Node) -> Outcome:
    """Plays the bout to its end. It leaves out a kind that makes no sense of this action."""
    own, phase = table.mover(), table.phase
    other = table.opponent(own)
    own_before, other_before = own.reputation, other.reputation
    found = _certain(table, node.code)
    #: For each new attack: whether it is the seat's own, and whether it could be parried.
    attacks: list[tuple[bool, bool]] = []
    runs_out = False
    for code in _line(table, node):
        if table.phase == ATTACK and (move := _card(table, code, MOVE)):
            attacks.append((table.attacker is own, _can_parry(table, table.defender, move)))
        runs_out = runs_out or (bool(other.hand) and not own.hand and not own.can_tag())
        play_in_bout(table, code)
    theirs = [can_parry for is_own, can_parry in attacks if not is_own]
    is_won, is_lost = _has_won(table, own), _has_won(table, other)
    if phase == ATTACK and attacks and attacks[0][0]:
        found["parried"] = attacks[0][1]
    if attacks:
        found |= {"no_parry": theirs[:1] == [False], "no_moves": runs_out and not is_won}
    return found | {
        "out_now": is_lost and not attacks,
        "out_next": is_lost and len(theirs) <= 1,
        "wins_next": is_won and len(attacks) - len(theirs) <= 1,
        "bout_lost": is_lost,
        "bout_won": is_won,
        "concedes": other.reputation > other_before,
        "scores": own.reputation > own_before,
        "keeps_move": bool(own.hand) and table.phase != OVER,
    }


def _line(table: Table, first: Node) -> Iterator[int]:
    """Yields each action for the caller to play: the tree's best, and then the rule of thumb's."""
    yield first.code
    children = first.children
    while table.phase not in (BETWEEN_BOUTS, OVER):
        side, codes = table.mover().side, legal_codes(table)
        tried = [it for it in children if it.visits >= _TRUSTED and it.side == side]
        legal = (it for it in tried if it.code in codes)
        node = max(legal, key=lambda it: it.score / it.visits, default=None)
        children = node.children if node else []
        yield node.code if node else favourite(table, codes)


def _certain(table: Table, code: int) -> Outcome:
    """What the action itself spends or lets happen."""
    move = _card(table, code, MOVE)
    found: Outcome = {
        "wild_spent": move is not None and move.colour == WILD,
        "stratagem_spent": _card(table, code, STRATAGEM) is not None,
    }
    if table.phase == EXCHANGE:
        found["wild_spent"] = any(it.colour == WILD for it in exchanged_moves(table, code))
        return found
    if table.phase == PARRY and (move or code == PASS):
        found["hit"] = code == PASS
    return found | {"tag_spent": code == TAG}


def _card(table: Table, code: int, kind: int) -> Card | None:
    """The card that the code plays now, if it is of that kind."""
    if code < FIRST_CARD or table.phase == EXCHANGE:
        return None
    card = table.rules.card(code)
    return card if card.kind == kind else None


def _can_parry(table: Table, player: Player, attack: Card) -> bool:
    moves = player.hand + player.corner_hand if player.can_tag() else player.hand
    return any(parries(move, attack) and not table.bans(move) for move in moves)


def _has_won(table: Table, player: Player) -> bool:
    """Whether the bout, which is over, went to that player."""
    is_on_the_edge = table.rules.edge_loses and table.passes == 2
    return table.ground(player) >= (1 if is_on_the_edge else 2)
