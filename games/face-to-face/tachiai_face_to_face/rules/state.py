# mypyc: compile
"""A game in progress. `apply` checks an action and then takes it as `playout` does, unchecked."""

from typing import final

from mypy_extensions import i64, mypyc_attr

from tachiai_face_to_face.rules import events, refusals, rules
from tachiai_face_to_face.rules.actions import (
    END_TURN,
    action_json,
    card_of,
    pile_of,
    play_code,
    read_code,
)
from tachiai_face_to_face.rules.cards import count, listed, lowest, only
from tachiai_face_to_face.rules.player import Player
from tachiai_shared.games.chance import Rng
from tachiai_shared.games.errors import IllegalAction, InvalidInput
from tachiai_shared.games.interface import Json, State
from tachiai_shared.games.reading import read_seat


@final
@mypyc_attr(serializable=True)
class FaceToFaceState(State):
    __slots__ = ("helped", "mover", "opponent", "played", "reason", "seat")

    def __init__(
        self, seat: i64, mover: Player, opponent: Player, played: i64, helped: bool, reason: str
    ) -> None:
        #: The mover's seat. Once the game is over, the mover is its loser.
        self.seat = seat
        self.mover = mover
        self.opponent = opponent
        self.played = played
        self.helped = helped
        #: Why the game ended; empty until it has.
        self.reason = reason

    @property
    def to_move(self) -> int | None:
        return None if self.reason else self.seat

    @property
    def result(self) -> Json | None:
        return events.result_json(1 - self.seat, self.reason) if self.reason else None

    def legal_actions(self) -> list[Json]:
        actions: list[Json] = []
        if self.reason:
            return actions
        for pile in range(4):
            cards = self.playable(pile)
            while cards:
                actions.append(action_json(play_code(lowest(cards), pile)))
                cards &= cards - 1
        if self.played >= rules.FEWEST_PLAYS:
            actions.append(action_json(END_TURN))
        return actions

    def apply(self, action: object) -> list[Json]:
        try:
            code = read_code(action, "action")
        except InvalidInput as fault:
            raise IllegalAction("malformed_action", str(fault)) from None
        if self.reason:
            raise refusals.game_over(1 - self.seat)
        if code == END_TURN:
            return self._apply_end_turn()
        card, pile = card_of(code), pile_of(code)
        if not self.playable(pile) & only(card):
            raise self._refusal(card, pile)
        event = events.played(self.seat, card, pile, self.top(pile))
        self.play(card, pile)
        return [event]

    def view(self, seat: object) -> Json:
        viewer = read_seat(seat, "seat")
        players = [self.player(0).view(viewer == 0), self.player(1).view(viewer == 1)]
        view = self._json(players)
        view["seat"] = viewer
        return view

    def to_json(self) -> Json:
        return self._json([self.player(0).to_json(), self.player(1).to_json()])

    def copy(self) -> "FaceToFaceState":
        mover, opponent = self.mover.copy(), self.opponent.copy()
        return FaceToFaceState(self.seat, mover, opponent, self.played, self.helped, self.reason)

    def playout(self, rng: Rng) -> int:
        actions: i64 = 0
        while not self.reason:
            code = self._random_code(rng)
            if code == END_TURN:
                self.end_turn()
            else:
                self.play(card_of(code), pile_of(code))
            actions += 1
        return actions

    def player(self, seat: i64) -> Player:
        return self.mover if seat == self.seat else self.opponent

    def top(self, pile: i64) -> i64:
        owner = self.opponent if rules.is_help(pile) else self.mover
        return owner.up if pile == rules.OWN_UP or pile == rules.OPPONENT_UP else owner.down

    def helps(self) -> i64:
        if self.helped:
            return 0
        return rules.helping(self.opponent.up, self.opponent.down)

    def playable(self, pile: i64) -> i64:
        """The cards that the mover may put on that pile now."""
        if self.helped and rules.is_help(pile):
            return 0
        hand, up, down = self.mover.hand, self.mover.up, self.mover.down
        cards = hand & rules.fits(pile, self.top(pile))
        if self.played:
            return cards
        helps, untried = self.helps(), cards
        while untried:
            card = lowest(untried)
            untried &= untried - 1
            if not rules.has_second_play(hand, up, down, helps, card, pile):
                cards ^= only(card)
        return cards

    def play(self, card: i64, pile: i64) -> None:
        owner = self.mover
        owner.hand ^= only(card)
        self.played += 1
        if rules.is_help(pile):
            owner = self.opponent
            self.helped = True
        if pile == rules.OWN_UP or pile == rules.OPPONENT_UP:
            owner.up = card
        else:
            owner.down = card

    def end_turn(self) -> None:
        self.mover.draw(self._cards_to_draw())
        self.mover, self.opponent = self.opponent, self.mover
        self.seat = 1 - self.seat
        self.played, self.helped = 0, False
        if self.opponent.has_cards():
            self.end_if_blocked()
        else:
            self.reason = rules.ALL_CARDS_PLAYED

    def end_if_blocked(self) -> None:
        mover = self.mover
        if not rules.can_finish_turn(mover.hand, mover.up, mover.down, self.helps(), self.played):
            self.played, self.helped, self.reason = 0, False, rules.BLOCKED

    def _cards_to_draw(self) -> i64:
        return rules.cards_to_draw(count(self.mover.hand), len(self.mover.deck), self.helped)

    def _apply_end_turn(self) -> list[Json]:
        if self.played < rules.FEWEST_PLAYS:
            raise refusals.too_few_cards(self.played)
        happened = [events.drew(self.seat, self.mover.top_of_deck(self._cards_to_draw()))]
        self.end_turn()
        if self.reason:
            happened.append(events.game_over(1 - self.seat, self.reason))
        return happened

    def _refusal(self, card: i64, pile: i64) -> IllegalAction:
        """The first rule that keeps this card from this pile."""
        top = self.top(pile)
        if not self.mover.hand & only(card):
            return refusals.not_in_hand(card, listed(self.mover.hand))
        if self.helped and rules.is_help(pile):
            return refusals.second_help(card, pile, top, self.played)
        if not rules.fits(pile, top) & only(card):
            return refusals.does_not_fit(card, pile, top)
        opener = read_code(self.legal_actions()[0], "action")
        return refusals.dead_end(card, pile, top, card_of(opener), pile_of(opener))

    def _random_code(self, rng: Rng) -> i64:
        """One of the legal actions, each as likely as the next."""
        own_up, own_down = self.playable(rules.OWN_UP), self.playable(rules.OWN_DOWN)
        their_up, their_down = self.playable(rules.OPPONENT_UP), self.playable(rules.OPPONENT_DOWN)
        plays = count(own_up) + count(own_down) + count(their_up) + count(their_down)
        place = rng.below(plays + 1 if self.played >= rules.FEWEST_PLAYS else plays)
        if place == plays:
            return END_TURN
        pile: i64 = rules.OWN_UP
        cards = own_up
        while place >= count(cards):
            place -= count(cards)
            pile += 1
            cards, own_down, their_up = own_down, their_up, their_down
        for _ in range(place):
            cards &= cards - 1
        return play_code(lowest(cards), pile)

    def _json(self, players: list[Json]) -> Json:
        return {
            "game": rules.GAME_ID,
            "ruleset": rules.RULESET,
            "to_move": self.to_move,
            "turn": {"played": self.played, "helped": self.helped},
            "players": players,
            "result": self.result,
        }
