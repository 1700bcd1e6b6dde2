from collections import Counter
from random import Random

import pytest

from benchmarks.verdicts import renamed
from tachiai_lab.playtest.estimates import Sums, change, estimate
from tachiai_lab.playtest.findings import Playtest
from tachiai_lab.playtest.goals import read_goals
from tachiai_lab.playtest.measures import measure_of
from tachiai_lab.playtest.plan import playtest_plan
from tachiai_lab.playtest.summary import plain_answers
from tachiai_lab.playtest.verdicts import LOOKS, verdicts_of
from tachiai_shared.games import InvalidInput
from tachiai_shared.games.registry import find_game
from tests.lab.runs import report_of

DRAWS, STAKES, SKILL = "drawn_bout_rate", "stakes_growth", "skill_gap"
LENGTH = "decisions_per_game"
BEFORE = {DRAWS: 0.4, STAKES: 0.22, SKILL: 0.93, LENGTH: 70}


def report_with(by_bot, games, goals=None):
    """`by_bot` has the second ruleset's metrics. The first one's are `BEFORE`."""
    old = {name: {"value": value, "change_interval": None} for name, value in BEFORE.items()}
    return {
        "game": "sumo",
        "bots": list(by_bot),
        "rulesets": ["old", "new"],
        "goals": [goal.to_json() for goal in read_goals(goals, measure_of("sumo"))],
        "results": [
            {"ruleset": name, "bot": bot, "games": games, "metrics": metrics, "cards": []}
            for bot, new in by_bot.items()
            for name, metrics in (("old", old), ("new", new))
        ],
    }


def moved(margin=0.01, **changes):
    def found(name):
        by, reach = changes.get(name, 0), margin * (100 if name == LENGTH else 1)
        return {
            "value": BEFORE[name] + by,
            "change": by,
            "change_interval": [by - reach, by + reach],
        }

    return {name: found(name) for name in BEFORE}


def verdict(metrics, goals=None, games=500, **others):
    (found,) = verdicts_of(Playtest(report_with({"steady": metrics, **others}, games, goals)))
    return found


@pytest.mark.parametrize(
    ("changes", "goals", "wanted"),
    [
        ({DRAWS: -0.2}, None, ("better", [DRAWS], [])),
        ({DRAWS: -0.2, STAKES: 0.3}, None, ("better", [DRAWS, STAKES], [])),
        ({DRAWS: -0.2, SKILL: -0.09}, None, ("mixed", [DRAWS], [SKILL])),
        ({DRAWS: 0.1}, None, ("worse", [], [DRAWS])),
        ({STAKES: 0.04}, None, ("unclear", [], [])),
        ({SKILL: 0.05}, None, ("unclear", [], [])),
        ({SKILL: 0.05}, ["skill_gap>now"], ("better", [SKILL], [])),
        ({DRAWS: -0.2}, ["drawn_bout_rate>now"], ("worse", [], [DRAWS])),
        ({DRAWS: -0.2}, ["drawn_bout_rate<10%"], ("better", [DRAWS], [])),
        ({DRAWS: 0.05}, ["drawn_bout_rate<50%"], ("unclear", [], [])),
        ({DRAWS: 0.15}, ["drawn_bout_rate<50%"], ("worse", [], [DRAWS])),
        ({DRAWS: -0.2, LENGTH: 8}, [f"{DRAWS}<now", f"{LENGTH}<now*1.2"], ("better", [DRAWS], [])),
        ({LENGTH: 20}, [f"{DRAWS}<now", f"{LENGTH}<now*1.2"], ("worse", [], [LENGTH])),
    ],
)
def test_better_means_the_goals(changes, goals, wanted):
    found = verdict(moved(**changes), goals)
    assert (found["verdict"], found["better"], found["worse"]) == wanted


@pytest.mark.parametrize(("skill", "margin"), [(-0.03, 0.03), (0, 0.06)])
def test_a_gain_is_not_called_better_while_skill_may_have_been_lost(skill, margin):
    found = verdict(moved(margin, **{DRAWS: -0.3, SKILL: skill}))
    assert (found["verdict"], found["better"], found["open"]) == ("unclear", [DRAWS], [SKILL])
    assert found["more_games"] == 2000


def test_a_gain_is_not_called_better_while_another_goal_seems_to_lose():
    found = verdict(moved(0.04, **{DRAWS: -0.3, STAKES: -0.06}))
    assert (found["verdict"], found["worse"], found["open"]) == ("unclear", [], [STAKES])


def test_a_loss_that_only_a_weaker_bot_sees_counts_and_is_shown_as_its_own():
    by_bot = {"steady": moved(**{DRAWS: -0.2}), "greedy": moved(**{SKILL: -0.2, STAKES: 0.3})}
    first = plain_answers(report_with(by_bot, 500), "en")[0]
    assert first["headline"].startswith("Mixed")
    assert [(it["tone"], it["text"]) for it in first["findings"]] == [
        ("good", "40% → 20%"),
        ("bad", "93% → 73%, with Easy"),
        ("plain", "+22 → +22, no clear change"),
    ]


@pytest.mark.parametrize("games", [2, 19, 20, 100, 125, 126, 200, 500, 2500, 2501])
def test_playing_more_ends_within_the_looks_that_a_verdict_allows_for(games):
    looks = 0
    while games:
        looks, games = looks + 1, verdict(moved(), games=games)["more_games"]
    assert looks <= LOOKS


def designer(seed, draws):
    """Returns the last verdict on games of known odds, for one who plays more when he may."""
    rng, games = Random(seed), 200
    counts = {name: ([], []) for name in (DRAWS, STAKES, SKILL)}
    while games:
        for place, odds in enumerate((0.4, draws)):
            while len(counts[DRAWS][place]) < games:
                bouts = rng.randint(3, 9)
                counts[DRAWS][place].append((sum(rng.random() < odds for _ in range(bouts)), bouts))
                counts[STAKES][place].append((round(rng.gauss(22, 29)), 100))
                counts[SKILL][place].append((sum(rng.random() < 0.93 for _ in range(4)), 4))
        metrics = {
            name: estimate(Sums.of(new), False) | change(new, old)
            for name, (old, new) in counts.items()
        }
        report = report_with({"steady": metrics}, games)
        for name, (old, _) in counts.items():
            report["results"][0]["metrics"][name] |= estimate(Sums.of(old), False)
        (found,) = verdicts_of(Playtest(report))
        games = found["more_games"]
    return found["verdict"]


@pytest.mark.slow
def test_over_200_seeds_equal_odds_are_seldom_called_different_and_a_gain_is_found():
    assert Counter(designer(seed, 0.4) for seed in range(200))["unclear"] >= 190
    assert Counter(designer(seed, 0.35) for seed in range(200))["better"] >= 180


def test_overtime_is_mixed_since_it_costs_skill():
    report = report_of(playtest_plan("sumo", ["standard", "overtime"], games=160, seed="verdict"))
    (found,) = report["verdicts"]
    assert (found["verdict"], found["better"], found["worse"]) == ("mixed", [DRAWS], [SKILL])
    first = plain_answers(report, "it")[0]
    assert [it["label"] for it in first["findings"][:2]] == ["Meno patte", "L’abilità conta meno"]


def test_the_same_rules_on_the_same_deals_get_no_offer_to_play_more():
    report = report_of(playtest_plan("sumo", ["standard", "standard"], games=2))
    assert [(it["verdict"], it["more_games"]) for it in report["verdicts"]] == [("unclear", None)]


def test_the_labs_steady_plays_renamed_cards_as_it_played_them_before():
    sumo, steady = find_game("sumo"), measure_of("sumo").SHORTCUTS["steady"]
    old, new = sumo.ruleset(), renamed(sumo.ruleset())
    ids = {
        before: after
        for rows in zip(*(measure_of("sumo").cards(it).values() for it in (old, new)), strict=True)
        for before, after in zip(rows[0]["ids"], rows[1]["ids"], strict=True)
    }

    def translated(value):
        if isinstance(value, dict):
            return {key: it if key == "type" else translated(it) for key, it in value.items()}
        if isinstance(value, list):
            return list(map(translated, value))
        return ids.get(value, value) if isinstance(value, str) else value

    for seed in range(8):
        state = sumo.new(str(seed))
        while state.to_move is not None:
            twin = sumo.load(translated(state.to_json() | {"ruleset": None}) | {"ruleset": new})
            action, other = steady(state), steady(twin)
            wanted = translated(action)
            assert other == wanted | (
                {"cards": sorted(wanted["cards"])} if "cards" in other else {}
            )
            state.apply(action)


def test_a_goal_that_is_none_is_refused_before_any_game():
    with pytest.raises(InvalidInput, match='Did you mean "drawn_bout_rate"'):
        playtest_plan("sumo", ["standard"], goals=["drawn_bouts_rate<now"])
