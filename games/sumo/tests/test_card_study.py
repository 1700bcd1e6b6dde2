from collections import Counter
from itertools import combinations
from math import hypot
from random import Random

import pytest

from tachiai_cli.ruleset_files import read_ruleset
from tachiai_lab.playtest.card_advice import with_verdicts
from tachiai_lab.playtest.plan import playtest_plan
from tachiai_lab.playtest.self_play import SelfPlay
from tachiai_lab.seats.players import house_only
from tachiai_shared.games.registry import GAMES
from tachiai_sumo.measures.draws import DrawExperiment
from tests.lab.runs import report_of

SUMO = GAMES["sumo"]
STANDARD = SUMO.ruleset()
COLOURS = ["red", "blue", "green"]


def cards_of(ruleset, games, seed="cards", **options):
    plan = playtest_plan("sumo", [ruleset], games=games, seed=seed, **options)
    return {card["name"]: card for card in report_of(plan)["results"][0]["cards"]}


def worth(card):
    return card["metrics"]["win_effect"]["value"]


def margin(card):
    return card["metrics"]["win_effect"]["interval"][1] - worth(card)


def extra(name, kind="preparation", copies=2, **effect):
    return {"name": name, "kind": kind, "copies": copies, "effect": effect}


def test_the_planted_cards_of_a_sheet_are_found(cases):
    cards = cards_of(read_ruleset(SUMO, str(cases / "sheets" / "planted.csv")), 400)
    ranked = sorted((name for name in cards if worth(cards[name])), key=lambda n: -worth(cards[n]))
    assert set(ranked[:3]) == {"OP-prep-piu9", "OP-strat-piu9", "OP-vince-partita"}
    assert cards["OP-prep-piu9"]["verdict"] == cards["OP-strat-piu9"]["verdict"] == "too_strong"
    assert cards["OP-scarta5"]["verdict"] == "helpful"
    for blank in (cards["Vuota"], cards["Prep-vuota"]):
        assert blank["verdict"] == "does_nothing"
        assert abs(worth(blank)) < margin(blank)
    harmful = cards["Meno-dieci"]
    assert worth(harmful) < min(worth(cards["Vuota"]), -margin(harmful))


def test_a_card_that_wins_the_game_outright_is_worth_half_of_it():
    extras = [extra("crown", copies=1, reputation=100), extra("filler", copies=29)]
    crown = cards_of(STANDARD | {"max_bouts": 1, "extras": extras}, 600)["crown"]
    assert abs(worth(crown) - 0.5) < margin(crown) < 0.08


def planted_at_random(seed):
    """Short games, with a strong card, a harmful one, and triplets of a move and of a blank."""
    rng = Random(seed)
    effect = {rng.choice(["draw", "discard", "reputation"]): rng.randint(1, 2)}
    move = {"colours": COLOURS, "copies": 1, "impetus": rng.randint(1, 2), "effect": effect}
    stumbles = [{"on": on, "effect": {"push": -3}} for on in ("parry", "parried")]
    extras = [
        *rng.sample([card for card in STANDARD["extras"] if card["kind"] != "judge"], 3),
        extra("strong", rng.choice(["preparation", "stratagem"]), reputation=rng.randint(5, 9)),
        *(extra(f"blank {number}") for number in range(3)),
    ]
    moves = [
        *rng.sample(STANDARD["moves"], 5),
        move | {"name": "harmful", "impetus": 1, "effect": {"push": -3}, "clauses": stumbles},
        *(move | {"name": f"twin {number}"} for number in range(3)),
    ]
    return STANDARD | {"target": 6, "max_bouts": 4, "moves": moves, "extras": extras}


@pytest.mark.parametrize(
    ("rulesets", "most_misses"), [(3, 2), pytest.param(24, 8, marks=pytest.mark.slow)]
)
def test_cards_planted_at_random_are_ranked_and_twins_agree(rulesets, most_misses):
    twins_apart = blanks_off = 0
    for seed in range(rulesets):
        cards = cards_of(planted_at_random(seed), 150, str(seed))
        blanks, twins = ([cards[f"{kind} {n}"] for n in range(3)] for kind in ("blank", "twin"))
        assert worth(cards["strong"]) == max(map(worth, cards.values()))
        assert cards["harmful"]["verdict"] == "harmful"
        assert worth(cards["harmful"]) < sum(map(worth, blanks)) / 3
        blanks_off += sum(abs(worth(blank)) > margin(blank) for blank in blanks)
        twins_apart += sum(
            abs(worth(one) - worth(other)) > hypot(margin(one), margin(other))
            for one, other in combinations(twins, 2)
        )
    # Of three comparisons a ruleset, one in twenty may miss; more than this is rarer than 1 in 50.
    assert max(twins_apart, blanks_off) <= most_misses


def test_the_experiment_knows_the_decks_through_every_reshuffle():
    small = STANDARD | {
        "moves": STANDARD["moves"][:3],
        "extras": [*STANDARD["extras"][::3], STANDARD["extras"][-1]],
    }
    for ruleset in (small, small | {"external_judge": True}):
        experiment = DrawExperiment(ruleset)

        def watch(events, state, experiment=experiment):
            experiment.watch(events, state)
            tracked = {deck: +Counter(cards) for deck, cards in experiment._decks.items()}
            experiment._look_at_the_decks(state.to_json())
            assert tracked == experiment._decks

        play = SelfPlay("sumo", experiment.ruleset, "steady", house_only, "decks")
        for number in range(5):
            experiment.begin()
            play.watched(number, watch)


def test_a_judge_gets_the_change_that_it_makes_to_the_game():
    judges = [extra("lavish", "judge", 6, bonus=6), extra("idle", "judge", ban_stratagems=True)]
    cards = cards_of(STANDARD | {"extras": [*judges, extra("filler", copies=6)]}, 40)
    assert cards["lavish"]["changes"]["bouts_per_game"]["change_interval"][1] < -1
    assert (cards["lavish"]["verdict"], worth(cards["lavish"])) == (None, None)
    assert cards["idle"]["verdict"] == "does_nothing"


def test_the_default_bots_play_every_card_and_one_that_does_not_is_found_out():
    report = report_of(playtest_plan("sumo", ["standard"], games=30, seed="every"))
    verdicts = {card["verdict"] for row in report["results"] for card in row["cards"]}
    assert "never_played" not in verdicts
    cards = cards_of("standard", 12, bots=["greedy"]).values()
    assert {card["verdict"] for card in cards if card["kind"] == "stratagem"} == {"never_played"}


@pytest.mark.parametrize(("compared", "verdict"), [(1, "helpful"), (20, None)])
def test_a_verdict_allows_for_how_many_cards_are_compared(compared, verdict):
    effect = {"value": 0.05, "interval": [0.01, 0.09]}
    card = {"blank": False, "metrics": {"plays_per_game": {"value": 1}, "win_effect": effect}}
    assert with_verdicts([card] * compared, 200)[0]["verdict"] == verdict
