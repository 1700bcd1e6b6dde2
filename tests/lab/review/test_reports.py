from itertools import count

import pytest

from games.sumo.tests.positions import SUMO, custom, move
from tachiai_bots.api.review_schemas import ReviewReport
from tachiai_lab.review import plan as kind
from tachiai_lab.review.plan import review
from tachiai_lab.review.seats import seat_report
from tachiai_lab.seats.players import house_only
from tachiai_shared.games import InvalidInput
from tachiai_shared.games.records import make_record
from tachiai_shared.games.registry import GAMES
from tachiai_sumo.training.random_rulesets import random_ruleset_with_clauses
from tests.bots.reviewing import SHORT, random_record

RESIGNED = {"winners": [1], "reason": "resigned"}


@pytest.fixture(autouse=True)
def little_work(monkeypatch):
    monkeypatch.setattr(kind, "FULL_DECISIONS", 1)


def decisions(*rows):
    return [
        {"index": index, "seat": seat, "chance": chance, "loss": loss, "verdict": verdict}
        | {"played": [{"type": "pass"}]}
        for index, (seat, chance, loss, verdict) in enumerate(rows)
    ]


def kinds(seat):
    return [(moment["kind"], moment["index"]) for moment in seat["moments"]]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_game_has_a_review_whose_parts_add_up(game):
    record = random_record(game.id, ruleset=SHORT if game.base == "sumo" else "standard")
    report = review(record)
    assert ReviewReport().validate(report) == {}
    assert [action for each in report["decisions"] for action in each["played"]] == record[
        "actions"
    ]
    for each in report["decisions"]:
        assert 0 <= each["loss"] <= each["chance"] <= 1
        state = game.new(record["seed"], record["ruleset"])
        for action in record["actions"][: each["index"]] + each["best"]:
            state.apply(action)
    assert [seat["seat"] for seat in report["seats"]] == list(range(game.seats))
    for seat in report["seats"]:
        own = [each["loss"] for each in report["decisions"] if each["seat"] == seat["seat"]]
        assert seat["loss"] == pytest.approx(sum(own))
        assert 0.5 + seat["play"] + seat["luck"] == pytest.approx(seat["score"])


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_taken_up_match_is_judged_from_there_on(game):
    record = random_record(game.id, ruleset=SHORT if game.base == "sumo" else "standard")
    places = [each["index"] for each in review(record)["decisions"]]
    for copied in (places[-1], places[-2] + 1, len(record["actions"])):
        report = review(record | {"from": {"match": "m_earlier", "index": copied}})
        assert [each["index"] for each in report["decisions"]] == [
            place for place in places if place >= copied
        ]
        assert sum(seat["decisions"] for seat in report["seats"]) == len(report["decisions"])


@pytest.mark.parametrize("seed", range(8))
def test_an_odd_ruleset_has_a_review(seed):
    record = random_record(ruleset=random_ruleset_with_clauses(seed), until=12, result=RESIGNED)
    report = review(record)
    assert len(report["decisions"]) == len(record["actions"])
    assert all(0 <= each["loss"] <= each["chance"] <= 1 for each in report["decisions"])


def test_records_of_two_deals_that_look_alike_to_a_seat_give_it_one_verdict():
    moves = [move("a", ["red", "blue"], 3), move("b", ["green"], 3, 2)]
    rules, seen = custom(moves=moves, extras=[], deal=[3]), {}
    for seed in map(str, count()):
        state = SUMO.new(seed, rules)
        twin, hands = seen.setdefault(str(state.view(state.to_move)), (seed, hands_of(state)))
        if hands != hands_of(state) and len(state.legal_actions()) > 1:
            break
    first = state.legal_actions()[:1]
    one, other = (
        review(make_record("sumo", rules, each, [], first, None)) for each in (seed, twin)
    )
    assert one["decisions"] == other["decisions"]


def hands_of(state):
    return [player["hand"] for player in state.to_json()["players"]]


def test_how_the_work_is_cut_changes_nothing(monkeypatch):
    record = random_record(ruleset="standard", until=7)
    whole = review(record)
    monkeypatch.setattr(kind, "CHUNK_DECISIONS", 2)
    assert review(record) == whole


def test_a_turn_that_a_resignation_cut_short_is_left_out():
    report = review(random_record("face-to-face", ruleset="standard", until=1, result=RESIGNED))
    assert report["decisions"] == []
    assert [(seat["luck"], seat["leaving"]) for seat in report["seats"]] == [(0, -0.5), (0, 0.5)]


def test_a_win_after_a_blunder_is_luck_and_the_blunder_is_the_other_seats_gift():
    made = decisions((1, 0.5, 0, "best"), (0, 0.5, 0.4, "blunder"), (1, 0.9, 0, "best"))
    result = {"winners": [0], "reason": "reputation"}
    winner, loser = (seat_report(SUMO, seat, made, result) for seat in (0, 1))
    assert (winner["play"], winner["luck"], winner["leaving"]) == (-0.4, 0.9, 0)
    assert (loser["play"], loser["luck"]) == (0.4, -0.9)
    assert kinds(winner) == [("fault", 1), ("luck", 1)]
    assert kinds(loser) == [("gift", 0), ("luck", 2)]
    assert [each["until"] for each in winner["moments"] + loser["moments"]] == [2, 3, 2, 3]


def test_resigning_a_won_position_is_neither_luck_nor_play():
    seat = seat_report(SUMO, 0, decisions((1, 0.2, 0, "best")), RESIGNED)
    assert (seat["play"], seat["luck"], seat["leaving"]) == (0, 0.3, -0.8)


def test_partners_share_their_play_but_not_their_mistakes():
    made = decisions((0, 0.5, 0, "best"), (2, 0.5, 0.3, "blunder"), (0, 0.2, 0, "best"))
    result = {"winners": [1, 3], "reason": "reputation"}
    seats = [seat_report(GAMES["sumo-tag"], seat, made, result) for seat in range(4)]
    assert [seat["play"] for seat in seats] == [-0.3, 0.3, -0.3, 0.3]
    assert [seat["loss"] for seat in seats] == [0, 0, 0.3, 0]
    assert kinds(seats[0]) == [("partner", 0), ("luck", 2)]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_try_is_weighed_as_in_its_review_even_of_a_long_taken_up_match(game):
    record = random_record(game.id, ruleset="standard", until=16)
    record |= {"from": {"match": "m_earlier", "index": 2}}
    plan, made = kind.review_plan(record), review(record)["decisions"]
    faults = [each for each in made if each["loss"]]
    assert faults
    assert len(made) > kind.FULL_DECISIONS
    for fault in faults:
        again, best = (plan.trying(fault["index"], fault[name]) for name in ("played", "best"))
        assert again.play(0, house_only)["decisions"] == [fault]
        assert [each["verdict"] for each in best.play(0, house_only)["decisions"]] == ["best"]
    with pytest.raises(InvalidInput, match="reviewed decision"):
        plan.trying(0, record["actions"][:1])
