import pytest

from tachiai_bots.runs.kinds import open_plan
from tachiai_lab.balance.plan import balance_plan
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


def searched(length):
    """A search for `bouts_per_game<2`, in a world where `length(phase, changes)` gives it."""
    edits = possible_edits(STANDARD, [])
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
    return [set(changes) for changes in search.tallies[CONFIRM] if search.meets_goals(changes)]


PLANTED = {"target=16", "moves.0.copies=0", "extras.2.effect.withdraw=2"}


def test_three_planted_changes_are_found_among_all_and_no_fourth_is_added():
    assert searched(lambda phase, changes: 6 - 1.5 * len(changes & PLANTED)) == [PLANTED]


@pytest.mark.parametrize("lucky", [{SEARCH, SECOND_BOT}, {SEARCH, CONFIRM}])
def test_a_candidate_that_fails_on_fresh_deals_or_with_the_second_bot_is_not_reported(lucky):
    assert searched(lambda phase, changes: 1 if phase in lucky and changes & PLANTED else 6) == []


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
