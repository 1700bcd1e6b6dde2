import json
import re

import pytest

from tachiai_cli.lab.history_file import HistoryFile
from tachiai_lab.duel.results import Scoreboard
from tachiai_lab.league.history import history_entry
from tachiai_lab.league.plan import league_plan
from tachiai_lab.league.report import league_report
from tachiai_lab.report import render_html
from tachiai_shared.command_error import CommandError
from tachiai_shared.games import InvalidInput
from tests.harness.parts import run_tachiai
from tests.harness.waiting import PATIENCE

EAGER = """
def choose(view, legal_actions):
    return min(legal_actions, key=lambda action: action["type"] not in ("attack", "parry"))
"""
TIMID = EAGER.replace("min(", "max(")


def league(*arguments):
    return run_tachiai("league", "--game", "sumo", "--move-time", PATIENCE, *arguments)


def report_with(halves, bots=("random", "greedy"), history=(), fault=None, **terms):
    """A league in which the first bot of each duel scores that in each of 40 games."""
    plan = league_plan("sumo", list(bots), **terms)
    game = {"half_points": halves, "decisions": [1, 1], "seconds": [0, 0], "fault": fault}
    boards = [Scoreboard(duel) for duel in plan["parts"]]
    for board in boards:
        board.add({"pairs": [[game, game]] * 20})
    return league_report(plan, boards, history)


@pytest.mark.slow
def test_a_round_robin_ranks_every_bot_and_is_the_same_for_any_jobs():
    terms = ("random", "steady", "greedy", "--games", 40, "--seed", "s", "--json")
    one, other = (json.loads(league(*terms, "--jobs", jobs).stdout) for jobs in (1, 2))
    assert one["standings"] == other["standings"]
    assert [row["bot"] for row in one["standings"]] == ["steady", "greedy", "random"]
    for row in one["standings"]:
        assert (row["games"], row["version"]) == (80, "1")
        assert row["elo_interval"][0] < row["elo"] < row["elo_interval"][1]
    assert [duel["games"] for duel in one["duels"]] == [40] * 3
    assert len({duel["seed"] for duel in one["duels"]}) == 3


def test_a_bot_that_is_made_weaker_fails_its_nightly_gauntlet(tmp_path):
    bot, history, page = (tmp_path / name for name in ("bot.py", "runs/history.jsonl", "p.html"))

    def night(source, seed):
        bot.write_text(source)
        terms = ("--gauntlet", "--house-scale", "--games", 16, "--seed", seed, "--jobs", 1)
        return league(bot, "random", "greedy", *terms, "--history", history, "--out", page)

    assert [night(EAGER, seed).returncode for seed in "ab"] == [0, 0]
    done = night(TIMID, "c")
    assert done.returncode == 1
    assert f"{bot} is weaker: " in done.stdout
    assert re.search(r"greedy +1 +16 +\S+ +1260 +fixed", done.stdout)
    runs = [json.loads(line) for line in history.read_text().splitlines()]
    old, same, new = (run["duels"][0]["bot_versions"][str(bot)] for run in runs)
    assert old == same != new
    assert [len(run["duels"]) for run in runs] == [2] * 3
    (trend,) = re.findall(r"<svg.*</svg>", page.read_text())
    assert (old in trend, new in trend, trend.count("<g>")) == (True, True, 3)


@pytest.mark.parametrize(
    ("bots", "terms", "said"),
    [
        (["random"], {}, "2 to 100 bots"),
        (["random", "greedy", "random"], {}, "named twice"),
        (["random", "gone.py"], {}, "no file gone.py"),
        (["a:b", "c:d"], {"house_scale": True}, "Name a house bot"),
        (["random", "greedy", "steady"], {"games": 400_000}, "333,332 a pair"),
    ],
)
def test_a_league_that_cannot_be_played_is_refused(bots, terms, said):
    with pytest.raises(InvalidInput, match=said):
        league_plan("sumo", bots, **terms)


def test_only_runs_on_the_same_rules_are_compared_and_house_bots_are_never_blamed():
    bots, custom = ("a:b", "random"), {"extends": "standard", "name": "mine", "target": 5}
    strong = [history_entry(report_with(2, bots, ruleset=custom))]
    assert report_with(0, bots, strong, ruleset=custom)["regressions"]
    assert not report_with(0, bots, strong, ruleset=custom | {"target": 6})["history"]
    weak = [history_entry(report_with(0, bots))]
    assert not report_with(2, bots, weak)["regressions"]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.rstrip().encode(),
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: (text + text[:70]).encode(),
    ],
    ids=["no last newline", "Notepad", "UTF-16", "cut short"],
)
def test_a_history_reads_alike_however_it_was_saved_and_can_be_added_to(tmp_path, save):
    path, report = tmp_path / "history", report_with(2)
    HistoryFile(path).append(report)
    path.write_bytes(save(path.read_text()))
    HistoryFile(path).append(report)
    assert HistoryFile(path).runs == [history_entry(report)] * 2


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda line: EAGER, "line 2: This is no run of a league"),
        (lambda line: line.replace('"format": 1', '"format": 2'), "format 1, not 2"),
        (lambda line: line.replace("[0, 0, 0, 0, 20]", "[20]"), "line 1: This is no run"),
        (lambda line: json.dumps(json.loads(line), indent=2), "line 1: This is no run"),
    ],
)
def test_a_file_that_is_no_history_is_refused_and_left_alone(tmp_path, spoil, said):
    path = tmp_path / "history"
    path.write_text(text := spoil(json.dumps(history_entry(report_with(2)))))
    with pytest.raises(InvalidInput, match=said):
        HistoryFile(path)
    assert path.read_text() == text
    with pytest.raises(CommandError, match="Is a directory"):
        HistoryFile(tmp_path)


@pytest.mark.parametrize(("lang", "said"), [("en", "took too long: 40"), ("it", "troppo: 40")])
def test_the_page_tells_of_faults_and_keeps_names_as_text(lang, said):
    bots = ("cmd:sh -c '<script>'", "random")
    earlier = [history_entry(report_with(2, bots))]
    page = render_html(report_with(0, bots, earlier, {"side": 0, "kind": "overran"}), lang)
    assert said in page
    assert ("<script>" in page, "&lt;script&gt;" in page) == (False, True)
