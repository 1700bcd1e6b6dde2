"""A bot that keeps forfeiting gives its opponent no verdict, no rating and no baseline."""

import json
import sys

import pytest

from tachiai_cli.lab import duel_text, league_text
from tachiai_cli.main import main
from tachiai_lab.duel.plan import DuelPlan, duel_plan
from tachiai_lab.duel.results import Scoreboard
from tachiai_lab.league.history import history_entry
from tachiai_lab.league.nightly import compared
from tachiai_lab.league.plan import league_plan
from tachiai_lab.league.report import league_report
from tachiai_lab.report import LANGUAGES, render_html

NO_VERDICT = {"en": "No verdict", "it": "Nessun verdetto"}
MINE, THEIRS = "mine:choose", "theirs:choose"


def game(halves, side=None):
    fault = {"side": side, "bot": "b", "kind": "raised", "detail": "It raised."}
    timing = {"decisions": [1, 1], "seconds": [0, 0]}
    return timing | {"half_points": halves, "fault": None if side is None else fault}


EVEN, WON, LOST = [game(2), game(0)], [game(2)] * 2, [game(0)] * 2
FIRST_FAILS, SECOND_FAILS, BOTH_FAIL = [game(0, 0)] * 2, [game(2, 1)] * 2, [game(0, 0), game(2, 1)]


def scored(plan, pairs):
    board = Scoreboard(plan)
    board.add({"pairs": pairs})
    return board


def duel(pairs, sprt=None):
    plan = duel_plan("sumo", ["steady", "greedy"], sprt=sprt)
    return DuelPlan(plan).report_of(scored(plan, pairs))


def league(bots, pairs, history=(), **terms):
    """Each duel repeats its entry of `pairs` 20 times."""
    plan = league_plan("sumo", bots, **terms)
    boards = [scored(one, [pair] * 20) for one, pair in zip(plan["parts"], pairs, strict=True)]
    return league_report(plan, boards, [history_entry(run) for run in history])


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command in this process, beside two bots that always raise."""
    for name in ("a.py", "b.py"):
        (tmp_path / name).write_text("def choose(view, legal_actions):\n    return 1 / 0\n")
    monkeypatch.chdir(tmp_path)

    def run(command):
        arguments = f"tachiai {command} --game sumo --jobs 1 --move-time 100 --seed s"
        monkeypatch.setattr(sys, "argv", arguments.split())
        streams = sys.stdout, sys.stderr
        with pytest.raises(SystemExit) as ended:
            main()
        sys.stdout, sys.stderr = streams
        return ended.value.code, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ("a.py b.py --sprt -20 0", 3),
        ("a.py b.py --fail-under 0.45 --games 4", 3),
        ("random b.py --fail-under 0 --games 4", 3),
        ("a.py random --fail-under 0.45 --games 4", 1),
    ],
)
def test_a_check_fails_for_the_bots_own_forfeits_and_is_void_for_the_others(run, arguments, status):
    code, out, err = run(f"eval {arguments} --json")
    report = json.loads(out)
    assert (code, report["void"], report["games"] < 50) == (status, status == 3, True)
    assert ("No verdict: b.py forfeited" in err.splitlines()[-1]) == (status == 3)


def test_a_void_league_exits_with_3_and_leaves_its_history_alone(run, tmp_path):
    status, out, err = run("league a.py b.py --games 4 --history runs.jsonl")
    assert (status, (tmp_path / "runs.jsonl").read_text()) == (3, "")
    assert "No verdict, and nothing added to runs.jsonl" in err
    assert "Left out of the ratings, for its forfeits: a.py against b.py" in out


@pytest.mark.parametrize(("forfeited", "void"), [(5, False), (6, True)])
def test_a_tenth_of_the_games_may_be_forfeited_and_no_more(forfeited, void):
    report = duel([SECOND_FAILS] * forfeited + [EVEN] * (50 - forfeited))
    assert (report["void"], report["elo"] is None) == (void, void)


def test_an_sprt_plays_on_past_early_forfeits_and_decides_once_they_are_few():
    assert duel([WON] * 99, (0, 200))["games"] < 40
    report = duel([SECOND_FAILS] * 2 + [WON] * 99, (0, 200))
    assert (report["sprt"]["verdict"], report["void"], report["games"]) == ("H1", False, 40)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_void_duel_names_no_winner_anywhere(lang):
    report = duel([SECOND_FAILS] * 99, (0, 200))
    assert (report["sprt"]["verdict"], report["games"]) == ("undecided", 12)
    page, printed = render_html(report, lang), "\n".join(duel_text.summary(report))
    assert NO_VERDICT[lang] in page
    assert not any(said in page for said in ("is stronger than", "più forte di", "∞"))
    assert not any(said in printed for said in ("accepted", "inf", "--games"))


@pytest.mark.parametrize(
    ("bots", "gauntlet", "pairs", "void", "weaker"),
    [
        ([MINE, THEIRS, "greedy"], True, [SECOND_FAILS, LOST], True, set()),
        ([MINE, THEIRS, "greedy"], True, [BOTH_FAIL, FIRST_FAILS], True, set()),
        ([MINE, THEIRS, "greedy"], True, [FIRST_FAILS, FIRST_FAILS], False, {MINE}),
        (["greedy", MINE], False, [SECOND_FAILS], False, {MINE}),
        ([MINE, THEIRS], False, [FIRST_FAILS], True, set()),
    ],
)
def test_a_league_blames_a_bot_for_its_own_forfeits_only(bots, gauntlet, pairs, void, weaker):
    history = [league(bots, [EVEN] * len(pairs), gauntlet=gauntlet)]
    report = league(bots, pairs, history, gauntlet=gauntlet)
    assert (report["void"], {found["bot"] for found in report["regressions"]}) == (void, weaker)
    assert "No bot is clearly weaker" not in "\n".join(league_text.summary(report))
    for lang, said in NO_VERDICT.items():
        assert (said in render_html(report, lang)) == void


def test_a_bot_that_crashes_on_its_first_night_does_not_pass():
    assert league([MINE, "greedy"], [FIRST_FAILS])["void"]


@pytest.mark.parametrize("more", [[], [FIRST_FAILS]], ids=["gauntlet", "round robin"])
def test_wins_by_forfeit_raise_no_rating(more):
    report = league([MINE, THEIRS, "greedy"], [SECOND_FAILS, EVEN, *more], gauntlet=not more)
    rows = [(row["bot"], row["score"], row["elo"]) for row in report["standings"]]
    assert rows == [(MINE, 0.5, 0), ("greedy", 0.5, 0), (THEIRS, 0, None)]


def test_wins_by_forfeit_in_an_old_history_are_no_baseline_and_no_trend():
    bots = [MINE, THEIRS]
    report = league(bots, [EVEN], [league(bots, [SECOND_FAILS])])
    assert (report["regressions"], report["history"][0]["standings"]) == ([], [])


def test_a_nightly_run_flags_the_bot_that_fails_and_never_its_opponent():
    def night(pair, earlier=()):
        report = {"format": 1, "kind": "nightly", "date": "2027-01-01", "playtests": []}
        return compared(report | {"duels": [duel([pair] * 20)]}, earlier)

    usual = night(EVEN)
    assert [found["bot"] for found in night(SECOND_FAILS, [usual])["regressions"]] == ["greedy"]
    assert night(EVEN, [night(SECOND_FAILS)])["regressions"] == []
    both = night(BOTH_FAIL, [night(WON)])
    assert (both["regressions"], "No verdict" in render_html(both)) == ([], True)
