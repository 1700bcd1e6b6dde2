"""Finds the clauses that can never apply, and why. Such a ruleset still plays, so it only warns."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Final, NamedTuple

from tachiai_lab.sheets.errors import Fault, Finding
from tachiai_shared.games import Json
from tachiai_shared.games.reading import shown
from tachiai_shared.words import Words, words_for
from tachiai_sumo.rules.cards import MOVE, PREPARATION, Card, Rules, card_ids, parries
from tachiai_sumo.rules.clauses import (
    CONDITIONS,
    HIT,
    PARRIED,
    PARRYING,
    RING_OUT,
    Clause,
    situation_of,
)
from tachiai_sumo.rules.rulesets import read_rules
from tachiai_sumo.rules.table import MAX_RING
from tachiai_sumo.sheets import cards as sheet

_LEADS: Final = 1 << CONDITIONS.index("behind") | 1 << CONDITIONS.index("ahead")


class _IdleClause(NamedTuple):
    entry: Json
    #: Among the entry's clauses, from 0.
    place: int
    #: The column that is at fault, `on` or `if`.
    key: str
    reason: str


def idle_in_json(ruleset: Json) -> list[Finding]:
    """Returns a warning for each such clause, which names its card and its number there."""

    def finding(idle: _IdleClause) -> Finding:
        def clause(words: Words) -> str:
            card = words_for("sumo", words.lang).card_name(idle.entry["name"])
            return words("idle.numbered", number=idle.place + 1, card=shown(card))

        fault = Fault("idle_clause", clause=clause, reason=Fault(f"idle.{idle.reason}").text)
        return Finding(fault, details={"card": idle.entry["name"]})

    return list(map(finding, _idle_clauses(ruleset)))


def idle_in_sheet(ruleset: Json, cards: list[sheet.Card]) -> list[Finding]:
    """Returns a warning for each such clause, at its cell. The ruleset was read from the cards."""
    rows = {card_ids(card.entry)[0]: card.clause_rows for card in cards}

    def finding(idle: _IdleClause) -> Finding:
        row = rows[card_ids(idle.entry)[0]][idle.place]
        clause = Fault("idle.here", card=shown(row.values["name"])).text
        fault = Fault("idle_clause", clause=clause, reason=Fault(f"idle.{idle.reason}").text)
        return replace(row.finding(fault, idle.key), details={"card": idle.entry["name"]})

    return list(map(finding, _idle_clauses(ruleset)))


def _idle_clauses(ruleset: Json) -> Iterator[_IdleClause]:
    entries = [entry for entry in ruleset["moves"] + ruleset["extras"] if "clauses" in entry]
    if not entries:
        return
    reach = _Reach(read_rules(ruleset, draft=True))
    for entry in entries:
        for place, clause in enumerate(entry["clauses"]):
            if found := reach.obstacle(card_ids(entry), Clause(clause)):
                yield _IdleClause(entry, place, *found)


class _Reach:
    """What can come about under some rules. Where that is hard to tell, it assumes that it can."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._moves = [card for card in rules.cards if card.kind == MOVE]
        self._leads: tuple[int, ...] = (-1, 0, 1) if self._someone_can_lead() else (0,)
        self._grounds = (-1, 0, 1) if self._edge_can_be_reached() else (0,)

    def obstacle(self, ids: list[str], clause: Clause) -> tuple[str, str] | None:
        """Returns the column and the reason, if the clause applies to none of an entry's cards."""
        cards = [self._rules.by_id[id] for id in ids]
        is_preparation = cards[0].kind == PREPARATION
        leads = self._opening_leads() if is_preparation else self._leads
        positions = [
            position
            for position in product((0,) if is_preparation else self._grounds, leads)
            if clause.applies(clause.trigger, situation_of(*position))
        ]
        if not positions:
            if clause.condition & _LEADS:
                return "if", "no_lead" if self._leads == (0,) else "one_bout"
            return "if", "preparation" if is_preparation else "no_edge"
        if clause.trigger == RING_OUT and all(_landing(cards[0], *it) < 2 for it in positions):
            return "if" if clause.condition else "on", "too_weak"
        if clause.trigger == PARRYING and not _can_parry(cards, self._moves):
            return "on", "parries_nothing"
        if clause.trigger == PARRIED and not _can_parry(self._moves, cards):
            return "on", "never_parried"
        return None

    def _someone_can_lead(self) -> bool:
        """Whether one side can have more reputation than the other while the game goes on."""
        rules = self._rules
        if any(map(_breaks_a_tie, rules.cards)):
            return True
        others = (gain for card in rules.cards for gain in (card.withdraw, *card.bonus))
        gains = (*rules.bout_reward, *others)
        return rules.max_bouts > 1 and any(0 < gain < rules.target for gain in gains)

    def _opening_leads(self) -> tuple[int, ...]:
        """Returns the leads that a preparation can meet. In bout 1, only another can give one."""
        if self._rules.max_bouts > 1:
            return self._leads
        preparations = (card for card in self._rules.cards if card.kind == PREPARATION)
        return (-1, 0) if any(map(_breaks_a_tie, preparations)) else (0,)

    def _edge_can_be_reached(self) -> bool:
        hits = (_landing(move, 0, lead) for move in self._moves for lead in self._leads)
        return any(abs(ground) == 1 for ground in hits) or any(
            clause.effect.push and (card.kind != MOVE or clause.trigger != HIT)
            for card in self._rules.cards
            for clause in card.clauses
        )


def _breaks_a_tie(card: Card) -> bool:
    """Whether it can give reputation while neither side has any."""
    level = [clause.effect for clause in card.clauses if not clause.condition & _LEADS]
    return any(effect.reputation > 0 for effect in (card.effect, *level))


def _landing(move: Card, ground: int, lead: int) -> int:
    """Returns how far the marker is toward the opponent after the move hits from that position."""
    situation, ground = situation_of(ground, lead), ground + move.impetus
    for clause in move.clauses:
        if clause.applies(HIT, situation):
            ground = max(-MAX_RING, min(MAX_RING, ground + clause.effect.push))
    return ground


def _can_parry(defences: list[Card], attacks: list[Card]) -> bool:
    return any(
        parries(defence, attack) and (defence is not attack or attack.copies > 1)
        for defence, attack in product(defences, attacks)
    )
