"""The bots see what a card's clauses would do."""

from collections import Counter
from random import Random

import pytest

from games.sumo.tests.positions import (
    PASS,
    SUMO,
    attack,
    clause,
    custom,
    extra,
    move,
    parry,
    position,
    stratagem,
    with_clauses,
)
from tachiai import Context
from tachiai_lab.seats.house import house_bot
from tachiai_sumo.training.random_rulesets import random_ruleset_with_clauses

RULESET = custom(
    moves=[
        move("plain", ("red", "blue", "green"), copies=8),
        move("hard", ("red",), impetus=2),
        with_clauses(move("utchari", ("red", "green")), clause(when="own_edge", push=2)),
        with_clauses(move("henka", ("red", "wild")), clause("parry", push=1)),
        with_clauses(move("charge"), clause("parried", push=-1)),
        with_clauses(move("stumble"), clause("parry", push=-1)),
    ],
    extras=[
        with_clauses(extra("heels", "stratagem"), clause(when="own_edge", push=1)),
        extra("shove", "stratagem", push=1),
        extra("retreat", "stratagem", push=-1, reputation=1),
    ],
)


def choice(name, first, second, **fields):
    state = position(first, second, ruleset=RULESET, **fields)
    view, context = state.view(state.to_move), Context(Random(0), 1)
    return house_bot(name, "sumo")(view, state.legal_actions(), context)


def answer(name, card, hand, **fields):
    return choice(name, "blue-plain", hand, phase="parry", attack=card, attacks=1, **fields)


def test_greedy_counts_a_push_only_when_its_condition_holds():
    for seat, edge in enumerate((-1, 1)):
        hands = ("red-hard green-utchari", "blue-plain")[::-edge]
        assert choice("greedy", *hands, initiative=seat) == attack("red-hard")
        assert choice("greedy", *hands, initiative=seat, ring=edge) == attack("green-utchari")


@pytest.mark.parametrize("name", ["steady", "master"])
class TestSoundPlay:
    def test_it_throws_from_the_edge(self, name):
        fields = {"ring": -1, "revealed": ("", "blue-plain")}
        chosen = choice(name, "green-plain green-utchari", "blue-plain", **fields)
        assert chosen == attack("green-utchari")

    def test_it_sees_a_throw_from_the_edge_coming(self, name):
        assert answer(name, "green-utchari", "wild-henka", ring=-1) == parry("wild-henka")

    def test_it_wins_by_a_parry(self, name):
        assert answer(name, "red-plain", "red-plain wild-henka", ring=-1) == parry("wild-henka")

    def test_it_does_not_charge_from_the_edge(self, name):
        fields = {"ring": -1, "revealed": ("", "red-plain")}
        assert choice(name, "red-charge red-plain", "red-plain", **fields) == attack("red-plain")

    def test_it_does_not_parry_itself_out(self, name):
        chosen = answer(name, "red-plain", "red-plain red-stumble", ring=1)
        assert chosen == parry("red-plain")

    def test_it_wins_by_a_stratagem(self, name):
        chosen = answer(name, "red-hard", "blue-plain", ring=-1, stratagems=("", "shove"))
        assert chosen == stratagem("shove")

    def test_it_leaves_the_edge_before_a_hit(self, name):
        chosen = answer(name, "red-plain", "", ring=1, stratagems=("", "heels"))
        assert chosen == stratagem("heels")

    def test_it_does_not_step_out_for_a_point(self, name):
        fields = {"ring": -1, "stratagems": ("retreat", "")}
        assert choice(name, "red-plain " * 2, "blue-plain", **fields) == attack("red-plain")


def test_steady_keeps_cards_for_their_moment():
    assert choice("steady", "green-utchari red-plain", "blue-plain") == attack("red-plain")
    assert answer("steady", "red-plain", "", stratagems=("", "heels")) == PASS


def played(bots, ruleset, seed):
    state, events = SUMO.start(seed, ruleset)
    context = Context(Random(seed), 0.2)
    while state.result is None:
        choose = house_bot(bots[state.to_move], "sumo")
        events += state.apply(choose(state.view(state.to_move), state.legal_actions(), context))
    return state.result, events


def test_steady_beats_random_under_random_clauses():
    wins = Counter()
    for seed in range(200):
        bots = ("steady", "random")[:: 1 if seed % 2 else -1]
        result, _ = played(bots, random_ruleset_with_clauses(seed // 2), seed // 2)
        wins.update(bots[seat] for seat in result["winners"])
    assert wins["steady"] > 1.5 * wins["random"]


@pytest.mark.parametrize("name", ["random", "steady"])
def test_a_bot_for_playtests_uses_every_card(name):
    events = [event for seed in range(30) for event in played((name, name), None, seed)[1]]
    used = {e["card"] for e in events if e["type"] in ("attacked", "parried", "stratagem_played")}
    ruleset = SUMO.ruleset()
    stratagems = {card["name"] for card in ruleset["extras"] if card["kind"] == "stratagem"}
    moves = {f"{colour}-{card['name']}" for card in ruleset["moves"] for colour in card["colours"]}
    assert used == moves | stratagems
