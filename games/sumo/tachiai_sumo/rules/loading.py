# mypyc: compile
"""Reads an untrusted state or view into a table. A view's hidden cards are dealt at random."""

from typing import Final, final

from tachiai_shared.games.chance import Rng
from tachiai_shared.games.errors import InvalidInput
from tachiai_shared.games.interface import Json
from tachiai_shared.games.reading import (
    read_bool,
    read_choice,
    read_int,
    read_list,
    read_object,
    read_seat,
    read_seed,
    shown,
)
from tachiai_sumo.rules.bouts import take_places
from tachiai_sumo.rules.cards import JUDGE, MOVE, PREPARATION, STRATAGEM, Card
from tachiai_sumo.rules.consistency import require_consistent, require_partners_agree
from tachiai_sumo.rules.dealers import Dealer
from tachiai_sumo.rules.hidden import deal_hidden
from tachiai_sumo.rules.limits import MAX_DECK, MAX_EXCHANGE
from tachiai_sumo.rules.piles import Deck, Player, place_of, take_at
from tachiai_sumo.rules.rulesets import read_format, read_rules
from tachiai_sumo.rules.schemas import (
    GAME_IDS,
    PLAYER,
    STATE_DECK,
    STATE_FORMAT,
    STATES,
    VIEW_DECK,
    VIEWS,
)
from tachiai_sumo.rules.stock import Stock
from tachiai_sumo.rules.table import MAX_ATTACKS, MAX_OVERTIMES, MAX_RING, OVER, PHASES, Table

#: No game comes near it, and a game played on from it stays far inside 64 bits.
_LARGEST_COUNT: Final = 10**12


def load_state(state: object, seats: int = 2) -> Table:
    read_format(state, "state", STATE_FORMAT)
    fields = _read_position(state, "state", seats, STATES[seats].required)
    reader = _Reader(fields, "state", read_seed(fields["seed"], "state.seed"), seats)
    reader.table.picks = read_int(fields["picks"], "state.picks", 0, _LARGEST_COUNT)
    return reader.read(list(range(seats)))


def sample_view(view: object, seed: str, seats: int = 2) -> Table:
    fields = _read_position(view, "view", seats, VIEWS[seats].required)
    seat = read_seat(fields["seat"], "view.seat", seats)
    return _Reader(fields, "view", seed, seats).read([] if seat is None else [seat])


def sample_either(view: Json, seed: str) -> Table:
    """For a bot, which is given views of Sumo and of Tag Sumo."""
    return sample_view(view, seed, len(view["players"]))


def _read_position(value: object, root: str, seats: int, required: tuple[str, ...]) -> Json:
    # The other game's position would be refused for its fields, which hides the cause.
    if isinstance(value, dict) and value.get("game") in GAME_IDS.values():
        read_choice(value["game"], f"{root}.game", (GAME_IDS[seats],))
    return read_object(value, root, required)


@final
class _Reader:
    __slots__ = ("fields", "root", "stock", "table")

    def __init__(self, fields: Json, root: str, seed: str, seats: int) -> None:
        read_choice(fields["game"], f"{root}.game", (GAME_IDS[seats],))
        rules = read_rules(fields["ruleset"], f"{root}.ruleset")
        self.fields = fields
        self.root = root
        self.table = Table(rules, Dealer(seed), seats)
        self.stock = Stock(rules)

    def read(self, open_seats: list[int]) -> Table:
        table, fields, root = self.table, self.fields, self.root
        self._read_bout()
        players = read_list(fields["players"], f"{root}.players", table.seats, table.seats)
        for side in (0, 1):
            self._read_side(players[side], table.player(side), open_seats)
        if table.seats > 2:
            self._read_corners(players, open_seats)
            require_partners_agree(table, fields, root)
        decks = self._decks()
        for key, deck, kinds in decks:
            self._read_deck(key, deck, kinds)
        if root == "view":
            for _, deck, kinds in decks:
                deck.cards = self.stock.rest(kinds)
            deal_hidden(table, players, Rng(table.dealer.seed))
        for key, deck, kinds in decks:
            self._require_whole(key, deck, kinds)
        require_consistent(table, fields, root)
        return table

    def _number(self, key: str, low: int, high: int) -> int:
        return read_int(self.fields[key], f"{self.root}.{key}", low, high)

    def _read_bout(self) -> None:
        table, fields, root = self.table, self.fields, self.root
        table.phase = PHASES.index(read_choice(fields["phase"], f"{root}.phase", PHASES))
        over = table.phase == OVER
        reach = MAX_RING if over else 1
        table.bout = self._number("bout", 1, table.rules.max_bouts)
        table.give_initiative(self._number("initiative", 0, table.seats - 1))
        table.exchanger = read_seat(fields["to_move"], f"{root}.to_move", table.seats) or 0
        table.ring = self._number("ring", -reach, reach)
        table.draw_offered = read_bool(fields["draw_offered"], f"{root}.draw_offered")
        table.passes = self._number("passes", 0, 2 if over else 1)
        table.overtimes = self._number("overtimes", 0, MAX_OVERTIMES if table.rules.overtime else 0)
        table.attacks = self._number("attacks", 0, MAX_ATTACKS)
        if fields["exchange_limit"] is not None:
            table.exchange_limit = self._number("exchange_limit", 1, MAX_EXCHANGE)
        if fields["attack"] is not None:
            table.attack = self.stock.take(fields["attack"], f"{root}.attack", (MOVE,))
        most = 0 if over else 1 if table.rules.external_judge else 2
        table.judges = self.stock.take_all(fields["judges"], f"{root}.judges", (JUDGE,), most)

    def _read_side(self, value: object, player: Player, open_seats: list[int]) -> None:
        table, field = self.table, f"{self.root}.players.{player.seat}"
        fields = read_object(value, field, PLAYER.required)
        player.reputation = read_int(fields["reputation"], f"{field}.reputation", 0, _LARGEST_COUNT)
        most = table.bout if table.rules.keep_stratagems else 0 if table.phase == OVER else 1
        stratagems = read_int(fields["stratagem_count"], f"{field}.stratagem_count", 0, most)
        self._read_hand(fields, player, open_seats)
        path = f"{field}.stratagems"
        if int(player.seat) in open_seats or int(player.partner()) in open_seats:
            player.stratagems = self._counted(fields["stratagems"], path, STRATAGEM, stratagems)
        else:
            _require_hidden(fields["stratagems"], path)

    def _read_hand(self, fields: Json, player: Player, open_seats: list[int]) -> None:
        field, most = f"{self.root}.players.{player.seat}", self.table.rules.largest_hand
        moves = read_int(fields["hand_count"], f"{field}.hand_count", 0, most)
        if int(player.seat) in open_seats:
            player.hand = self._counted(fields["hand"], f"{field}.hand", MOVE, moves)
            player.revealed = _among(player.hand, fields["revealed"], f"{field}.revealed")
            return
        _require_hidden(fields["hand"], f"{field}.hand")
        player.hand = self.stock.take_all(fields["revealed"], f"{field}.revealed", (MOVE,), moves)
        player.revealed = player.hand.copy()

    def _read_corners(self, players: list[object], open_seats: list[int]) -> None:
        """Read seats 2 and 3, and put in the ring whom the bout and the tags call for."""
        tagged = read_list(self.fields["tagged"], f"{self.root}.tagged", 2, 2)
        for side in (0, 1):
            player = self.table.player(side)
            player.change_places()
            fields = read_object(
                players[side + 2], f"{self.root}.players.{side + 2}", PLAYER.required
            )
            self._read_hand(fields, player, open_seats)
            take_places(self.table, player, read_bool(tagged[side], f"{self.root}.tagged.{side}"))

    def _counted(self, value: object, field: str, kind: int, count: int) -> list[Card]:
        cards = self.stock.take_all(value, field, (kind,))
        if len(cards) != count:
            raise InvalidInput(field, f"Holds {len(cards)} cards, but their count says {count}.")
        return cards

    def _decks(self) -> list[tuple[str, Deck, tuple[int, ...]]]:
        table = self.table
        decks: list[tuple[str, Deck, tuple[int, ...]]] = [("moves", table.moves, (MOVE,))]
        if table.rules.external_judge:
            decks.append(("extras", table.extras, (STRATAGEM, PREPARATION)))
            decks.append(("judge_deck", table.judge_deck, (JUDGE,)))
        elif self.fields["judge_deck"] is None:
            decks.append(("extras", table.extras, (STRATAGEM, PREPARATION, JUDGE)))
        else:
            raise InvalidInput(f"{self.root}.judge_deck", "Must be null without external_judge.")
        return decks

    def _read_deck(self, key: str, deck: Deck, kinds: tuple[int, ...]) -> None:
        field = f"{self.root}.{key}"
        shape = STATE_DECK if self.root == "state" else VIEW_DECK
        fields = read_object(self.fields[key], field, shape.required)
        deck.discard = self.stock.take_all(fields["discard"], f"{field}.discard", kinds)
        deck.cards = self.stock.take_all(fields.get("deck", []), f"{field}.deck", kinds)
        deck.cards.reverse()
        deck.shuffles = read_int(fields.get("shuffles", 1), f"{field}.shuffles", 1, _LARGEST_COUNT)

    def _require_whole(self, key: str, deck: Deck, kinds: tuple[int, ...]) -> None:
        field = f"{self.root}.{key}"
        missing = self.stock.rest(kinds) if self.root == "state" else []
        if missing:
            raise InvalidInput(field, f"A copy of {shown(missing[0].id)} is nowhere in the state.")
        count = read_int(self.fields[key]["deck_count"], f"{field}.deck_count", 0, MAX_DECK)
        if count != len(deck.cards):
            message = f"The cards elsewhere leave {len(deck.cards)} for this deck, not {count}."
            raise InvalidInput(f"{field}.deck_count", message)


def _require_hidden(value: object, field: str) -> None:
    if value is not None:
        raise InvalidInput(field, "Must be null: this seat's cards are hidden.")


def _among(hand: list[Card], value: object, field: str) -> list[Card]:
    left = hand.copy()
    found: list[Card] = []
    for index, id in enumerate(read_list(value, field, len(hand))):
        matching = [card for card in left if card.id == id]
        if not matching:
            raise InvalidInput(f"{field}.{index}", f"Must be a card of this hand, not {shown(id)}.")
        found.append(take_at(left, place_of(left, matching[0])))
    return found
