import json

import pytest

from tachiai_lab.playtest.plan import PlaytestPlan, playtest_plan
from tachiai_lab.playtest.self_play import SelfPlay
from tachiai_lab.playtest.summary import plain_answers
from tachiai_lab.report import render_html
from tachiai_lab.seats.players import house_only
from tachiai_shared.games.registry import find_game
from tests.lab.runs import matches_of, report_of

LINE = "<b>Troppe</b> patte & {0}"


def measured(records, ruleset="standard", game="sumo", **options):
    options = {"bots": []} | options
    return report_of(playtest_plan(game, [ruleset], records=[records], **options))


def figure(entry, metric):
    return entry["metrics"][metric]["value"]


@pytest.mark.parametrize("game", ["sumo", "sumo-tag", "face-to-face"])
def test_the_records_of_a_bots_games_give_that_bots_figures_but_for_experiments(game):
    play = SelfPlay(game, "standard", "greedy", house_only, "same")
    records = [play.watched(number, None).record([]) for number in range(4)]
    bots, real = measured(records, game=game, bots=["greedy"], games=4, seed="same")["results"]
    assert (real["bot"], real["games"], figure(real, "skill_gap")) == (None, 4, None)
    for name in bots["metrics"].keys() - {"skill_gap"}:
        assert real["metrics"][name] == bots["metrics"][name]
    for theirs, ours in zip(bots["cards"], real["cards"], strict=True):
        columns = theirs["metrics"] | {"win_effect": {"value": None, "interval": None}}
        assert columns.items() <= ours["metrics"].items()
        assert ours.get("changes") is None
        assert ours["verdict"] in (None, "never_played")


@pytest.fixture(scope="module")
def planted():
    """Pupils who never play `feint`, never parry, and think 20 s over a parry and 5 s else."""

    def pupil(state):
        legal = state.legal_actions()
        liked = [it for it in legal if "feint" not in it.get("card", "") and it["type"] != "parry"]
        return (liked or legal)[0], 20 if state.view(None)["phase"] == "parry" else 5

    rules = {"extends": "standard", "name": "class", "target": 12}
    whole = matches_of("sumo", rules, 12, pupil)
    whole[0]["players"][0]["feedback"] = {"fun": 2, "comment": LINE}
    whole[1]["players"][1]["feedback"] = {"fun": 5}
    left = [
        it | {"actions": it["actions"][:5], "result": {"winners": [0], "reason": why}}
        for it, why in zip(whole[2:6], ("resigned", "resigned", "timeout", "aborted"), strict=True)
    ]
    against = matches_of("sumo", rules, 2, pupil, bots=[1])
    records = [*whole, *left, *against, whole[6] | {"from": {"match": "m_1", "index": 3}}]
    return whole, measured(records, rules, bots=["steady"], games=40, seed="planted")


def test_matches_between_people_are_kept_apart_from_those_against_bots(planted):
    found = [(it["bot"], it.get("players"), it["games"]) for it in planted[1]["results"]]
    assert found == [("steady", None, 40), (None, "people", 12), (None, "against_bots", 2)]


def test_the_minutes_the_pace_and_who_gave_up_are_the_planted_ones(planted):
    whole, report = planted
    bots, people, _ = report["results"]
    seconds = sum(sum(player["seconds"]) for record in whole for player in record["players"])
    assert figure(people, "minutes_per_game") == pytest.approx(seconds / 60 / 12)
    assert (people["matches"], figure(people, "gave_up_rate")) == (15, 0.2)
    assert 5 < report["pace"] < 20
    minutes = figure(bots, "decisions_per_game") * report["pace"] / 60
    assert figure(bots, "minutes_per_game") == pytest.approx(minutes)


def test_the_unplayed_card_the_long_thought_and_the_answers_are_found(planted):
    people = planted[1]["results"][1]
    assert "feint" in [it["name"] for it in people["cards"] if it["verdict"] == "never_played"]
    assert "oshi" not in [it["name"] for it in people["cards"] if it["verdict"]]
    assert [(it["moment"], it["value"]) for it in people["thinking"][:1]] == [("parry", 20)]
    assert (figure(people, "fun"), people["answers"]) == (3.5, [0, 1, 0, 0, 1])
    low, high = people["metrics"]["fun"]["interval"]
    assert 1 <= low < 2.5 < 4.5 < high <= 5


def test_only_a_clear_difference_from_the_bots_is_claimed(planted):
    _, people, against = planted[1]["results"]
    assert "drawn_bout_rate" in people["unlike_bots"]["below"]
    assert against["unlike_bots"] == {"bot": "steady", "above": [], "below": []}


@pytest.mark.parametrize(("lang", "minutes"), [("en", "minutes."), ("it", "minuti.")])
def test_the_page_and_the_plain_answers_tell_it_with_the_players_lines_as_text(
    planted, lang, minutes
):
    _, people, _ = plain_answers(planted[1], lang)
    assert "15" in people["sentences"][0]
    assert LINE in people["listed"][0]
    html = render_html(planted[1], lang)
    assert "&lt;b&gt;Troppe&lt;/b&gt; patte &amp; {0}" in html
    assert minutes in html


def test_a_plan_has_no_names_and_what_is_kept_of_it_no_records(planted):
    plan = playtest_plan("sumo", [planted[0][0]["ruleset"]], records=[planted[0]])
    assert "player-0" not in json.dumps(plan)
    assert "Troppe" in json.dumps(plan)
    assert "Troppe" not in json.dumps(PlaytestPlan(plan).kept())


@pytest.mark.parametrize("game", ["sumo", "face-to-face"])
def test_matches_that_were_all_given_up_still_make_a_report(game):
    (record,) = matches_of(game, "standard", 1)
    left = record | {"actions": [], "result": {"winners": [0], "reason": "timeout"}}
    report = measured([left], game=game)
    assert (report["results"][0]["games"], figure(report["results"][0], "gave_up_rate")) == (0, 1)
    assert "1 of 1" in render_html(report)


def test_with_no_bots_the_verdict_rests_on_the_real_matches():
    rulesets = ["standard", "overtime", "tuned"]
    records = [matches_of("sumo", it, 20) for it in rulesets[:2]]
    report = report_of(playtest_plan("sumo", rulesets, bots=[], records=records, under_test=1))
    found = [(it["verdict"], it["better"], it["more_games"]) for it in report["verdicts"]]
    assert found == [("better", ["drawn_bout_rate"], None), ("unclear", [], None)]
    assert "These matches cannot tell." in render_html(report)


def test_a_record_that_the_rules_no_longer_allow_fails_no_run():
    good, bad = matches_of("sumo", "standard", 2)
    bad["actions"] = [find_game("sumo").read_action({"type": "accept_draw"}, "action")]
    assert measured([good, bad])["results"][0]["matches"] == 1
