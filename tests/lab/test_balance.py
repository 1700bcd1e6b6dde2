from itertools import combinations
from random import Random

import pytest

from tachiai_bots.runs.kinds import open_plan
from tachiai_lab.balance.plan import balance_plan
from tachiai_lab.balance.report import findings
from tachiai_lab.balance.search import BalanceSearch
from tachiai_lab.balance.trials import CONFIRM, SEARCH, SECOND_BOT, Tally
from tachiai_lab.playtest.goals import read_goal
from tachiai_lab.playtest.measures import measure_of
from tachiai_lab.report import render_html
from tachiai_lab.seats.players import house_only
from tachiai_shared.games import InvalidInput
from tachiai_shared.games.registry import GAMES
from tachiai_shared.words import words_for
from tachiai_sumo.edits import edited, possible_edits, read_locks
from tests.lab.runs import stored

SUMO = GAMES["sumo"]
STANDARD = SUMO.ruleset()
METRICS = measure_of("sumo").METRICS


def goal(text):
    return read_goal(text, "goal", measure_of("sumo"))


def found(value, margin):
    return {"value": value, "interval": [value - margin, value + margin]}


@pytest.mark.parametrize(
    ("text", "value", "verdict"),
    [
        ("skill_gap > 85%", 0.87, "met"),
        ("skill_gap>0,85", 0.855, "unclear"),
        ("skill_gap<0.85", 0.87, "missed"),
        ("skill_gap>=now", 0.9, "met"),
        ("skill_gap>=now", 0.86, "missed"),
        ("skill_gap>now", 0.9, "unclear"),
        ("skill_gap<now*0.5", 0.43, "met"),
        ("stakes_growth>now", 0.93, "missed"),
    ],
)
def test_a_goal_is_met_only_if_the_whole_interval_meets_it(text, value, verdict):
    assert goal(text).verdict(found(value, 0.01), now=found(0.9, 0.01)) == verdict


@pytest.mark.parametrize(
    ("changed", "said"),
    [
        ({"goals": ["drawn_bout_rate=0"]}, "Write one like"),
        ({"goals": ["drawn_bouts<0.1"]}, 'mean "drawn_bout_rate"'),
        ({"goals": ["drawn_bout_rate<10"]}, "add the sign %"),
        ({"goals": ["bouts_per_game<120%"]}, "now\\*1.2"),
        ({"locks": ["tsuridachi"]}, 'mean "tsuridashi"'),
        ({"locks": ["cards", "options"]}, "nothing to change"),
        ({"games": 100}, "at least"),
        ({"bots": ["steady", "steady"]}, "must be another"),
        ({"game": "face-to-face"}, "has no rules that a balance search can change"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(changed, said):
    with pytest.raises(InvalidInput, match=said):
        balance_plan(**{"game": "sumo", "goals": ["drawn_bout_rate<0.1"]} | changed)


def test_each_edit_is_one_change_and_a_variants_is_that_variant():
    for edit in possible_edits(STANDARD, []):
        varied = SUMO.ruleset(f"standard+{edit.variant}") if edit.variant else STANDARD
        told = words_for("sumo").differences(varied, edited(STANDARD, [edit]))
        assert len(told) == (edit.variant is None), edit.id


def test_no_edit_touches_what_is_locked_even_through_a_variant():
    locks = read_locks(["Henka", "target", "hand_limit", "copies"], STANDARD)
    edits = possible_edits(STANDARD, locks)
    assert {edit.variant for edit in edits} == {None, "external-judge", "edge-loses", "overtime"}
    for edit in edits:
        ruleset = edited(STANDARD, [edit])
        assert (ruleset["target"], ruleset["hand_limit"]) == (10, [5])
        assert ruleset["moves"][7] == STANDARD["moves"][7]
        assert [card["copies"] for card in ruleset["extras"]] == [
            card["copies"] for card in STANDARD["extras"]
        ]


def run_search(length, locks=()):
    """A search for `bouts_per_game<2`, in a world where `length(phase, changes)` gives it."""
    edits = possible_edits(STANDARD, locks)
    search = BalanceSearch([goal("bouts_per_game<2")], edits, 4, look=10, second_bot_deals=8)
    games = 0
    while trials := search.next_trials():
        for phase, changes, deals in trials:
            # Half of the games are one bout longer than the mean, and half one shorter.
            mean = round(10 * length(phase, set(changes)))
            sums = [1, mean, 10, mean**2 + 100, 10 * mean, 100]
            tally = search.tallies[phase].setdefault(changes, Tally())
            tally.add(deals, {"bouts_per_game": [deals * part for part in sums]})
            games += deals * (1 + (phase == CONFIRM))
    assert games <= search.most_games()
    return search


def searched(length, locks=()):
    search = run_search(length, locks)
    return [set(changes) for changes in search.tallies[CONFIRM] if search.meets_goals(changes)]


PLANTED = {"target=16", "moves.0.copies=0", "extras.2.effect.withdraw=2"}


def test_three_planted_changes_are_found_among_all_and_no_fourth_is_added():
    assert searched(lambda phase, changes: 6 - 1.5 * len(changes & PLANTED)) == [PLANTED]


@pytest.mark.parametrize("lucky", [{SEARCH, SECOND_BOT}, {SEARCH, CONFIRM}])
def test_a_candidate_that_fails_on_fresh_deals_or_with_the_second_bot_is_not_reported(lucky):
    assert searched(lambda phase, changes: 1 if phase in lucky and changes & PLANTED else 6) == []


FEW = ["cards", "deal", "hand-limit", "bout-reward"]
FOUR = {"target=16", "overtime=3", "edge-loses", "keep_stratagems=True"}


@pytest.mark.parametrize("size", [1, 2, 3])
def test_a_fix_that_works_with_changes_taken_out_gives_way_to_the_smaller_one(size):
    needed = set(sorted(FOUR)[:size])

    def length(phase, changes):
        """On the search's own deals it seems to take all four."""
        if phase == SEARCH:
            return 6 - 1.2 * len(changes & FOUR)
        return 1 if needed <= changes else 6

    assert searched(length, FEW) == [needed]


def test_every_reported_fix_was_played_without_each_of_its_changes():
    search = run_search(lambda phase, changes: 6 - 1.2 * len(changes & FOUR), FEW)
    (fix,) = filter(search.meets_goals, search.tallies[CONFIRM])
    assert set(fix) == FOUR
    assert [search.verdicts(CONFIRM, it) for it in combinations(fix, 3)] == [["missed"]] * 4


def test_a_smaller_fix_that_the_second_bot_rejects_leaves_the_larger_one_standing():
    def length(phase, changes):
        if phase != SEARCH and changes == FOUR - {"edge-loses"}:
            return 1 if phase == CONFIRM else 6
        return 6 - 1.2 * len(changes & FOUR)

    assert searched(length, FEW) == [FOUR]


def test_a_fix_that_is_only_just_good_enough_gets_more_deals_and_no_more_changes():
    pair = {"target=16", "overtime=3"}
    # One confirmation measures to 0.12 bouts either way, and three to 0.07.
    lengths = {0: 6, 1: 4, 2: 1.9}
    assert searched(
        lambda _, changes: lengths[len(changes & pair)] - 0.3 * (len(changes) > 2), FEW
    ) == [pair]


@pytest.mark.parametrize("seed", range(8))
def test_no_luck_takes_a_search_past_its_budget_or_reports_a_fix_with_a_needless_change(seed):
    def length(phase, changes):
        luck = Random(f"{seed} {phase} {sorted(changes)}").choice([1, 1.9, 1.9, 6])
        return 6 if not changes or len(changes) <= seed % 4 * (phase == SEARCH) else luck

    search = run_search(length, FEW)
    for fix in filter(search.meets_goals, search.tallies[CONFIRM]):
        for smaller in combinations(fix, len(fix) - 1):
            assert smaller in search.tallies[CONFIRM]
            is_rejected = search.verdicts(SECOND_BOT, smaller) == ["missed"]
            assert is_rejected or search.verdicts(CONFIRM, smaller) != ["met"]


def test_a_fix_names_every_card_that_it_alters_and_says_which_it_leaves_with_no_effect():
    fix = {"first-to-four", "extras.3.effect.discard=0"}
    search = run_search(lambda phase, changes: 6 - 2.5 * len(changes & fix), ["copies"])
    plan = balance_plan("sumo", ["bouts_per_game<2"], bots=["steady", "greedy"])
    report = open_plan(plan).heading() | findings(plan, STANDARD, search, 1)
    (candidate,) = report["candidates"]
    variant, feint = candidate["changes"]
    named = [line[2:].partition(":")[0] for line in variant.splitlines()[3:]]
    assert named == ["nage", "henka", "utchari", "withdraw", "feint", "offering", "generous judge"]
    assert variant.count("left with no effect") == 5
    assert feint.startswith("feint: left with no effect.")
    assert "\n– offerta: resta senza effetto." in candidate["changes_by_language"]["it"][0]
    assert "<br> – giudice generoso: resta senza effetto." in render_html(report, "it")


def test_with_no_goals_a_search_takes_the_games_usual_ones():
    assert balance_plan("sumo")["goals"] == measure_of("sumo").usual_goals()


def report_of(goals, **options):
    options |= {"ruleset": "standard+target=4", "bots": ["steady", "greedy"], "seed": "b"}
    stage = open_plan(balance_plan("sumo", goals, max_changes=1, games=2500, **options))
    while True:
        stage = open_plan(stored(stage.stored))
        results = [stored(stage.play(number, house_only)) for number in range(stage.chunk_count)]
        if not (following := stage.next_stage(results)):
            return stored(stage.report(results))
        stage = following


def test_a_ruleset_that_already_meets_the_goals_is_left_alone():
    (candidate,) = report_of(["bouts_per_game<5", "one_shot_rate<=now"], locks=["cards"])[
        "candidates"
    ]
    assert (candidate["changes"], candidate["meets_goals"]) == ([], True)
    assert set(candidate["metrics"]) == set(METRICS)


def test_it_says_so_when_nothing_meets_the_goals():
    report = report_of(["drawn_bout_rate<5%"], locks=["cards", "overtime", "edge_loses"])
    assert not report["meets_goals"]
    assert [found["verdicts"] for found in report["candidates"]] == [["missed"]] * 3
    assert report["games"] <= report["budget"]
    assert "Nothing that was tried meets the goals" in render_html(report)
    assert "le carte, <bdi>Supplementari</bdi>" in render_html(report, "it")
