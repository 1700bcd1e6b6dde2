"""A league for a class: its roster, the bots that fail in it, and its records."""

import json
import re
import shlex
import sys
from contextlib import closing
from pathlib import Path
from urllib.parse import unquote

import psutil
import pytest

from tachiai_cli.lab import league_text
from tachiai_cli.lab.record_files import RecordFolder
from tachiai_lab.league import errors
from tachiai_lab.league.entrants import Entrant, loaded, named_entrant
from tachiai_lab.league.plan import LeaguePlan, league_plan
from tachiai_lab.league.roster import read_roster
from tachiai_lab.report import LANGUAGES, render_html
from tachiai_lab.runner.seating import MAX_PLAYERS, LocalSeating
from tachiai_lab.seats import isolation
from tachiai_lab.seats.versions import version_of
from tachiai_shared.games import InvalidInput
from tachiai_shared.games.registry import GAMES
from tests.cli.test_forfeits import EVEN, FIRST_FAILS, LOST, MINE, SECOND_FAILS, league, run
from tests.cli.test_league import EAGER, TIMID
from tests.harness.parts import run_tachiai
from tests.harness.process import is_running
from tests.harness.waiting import PATIENCE

__all__ = ["run"]

ROSTER = "name,bot\nstudent-1,bots/one.py\nstudènt 2,two\n,greedy\n"
RAISES = "def choose(view, legal_actions):\n    raise ValueError('<b>no idea</b>')\n"


def roster(text):
    return read_roster(text if isinstance(text, bytes) else text.encode(), Path("/class/r.csv"))


def student(number, error=None):
    return Entrant(f"student-{number}", "theirs:choose", on_roster=True, error=error)


def running_children():
    return [it for it in psutil.Process().children() if is_running(it)]


def checked(*entrants):
    return loaded(entrants, GAMES["sumo"], "standard", PATIENCE)


@pytest.mark.parametrize(
    "saved",
    [
        ROSTER,
        ROSTER.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        ROSTER.replace(",", "\t").encode("utf-16"),
        ROSTER.encode("cp1252"),
        "Class 3,,\n\n BOT ,mark,Name\n"
        "bots\\one.py,7,student-1\n,,\nsandbox:two,,studènt  2\nGreedy",
    ],
    ids=["plain", "Excel", "Unicode text", "Windows-1252", "typed by hand"],
)
def test_a_roster_reads_alike_however_it_was_saved(saved):
    assert roster(saved) == [
        Entrant("student-1", "sandbox:/class/bots/one.py", on_roster=True),
        Entrant("studènt 2", "sandbox:/class/two", on_roster=True),
        Entrant("greedy", "greedy", on_roster=True),
    ]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "empty"),
        ("name,file\na,a.py", 'headings "name" and "bot"'),
        ("name,bot\n", "lists no bot"),
        ("name,bot,Name\na,a.py,b", 'Two columns are headed "name"'),
        ("name,bot\nab,a.py\n\nA\u200dB,b.py", "row 4: The name .* is in row 2 too"),
        ("name,bot\n,a.py", "row 2: .* has no name"),
        ("name,bot\nMaster,a.py", "house bot's name"),
        ("name,bot\ngr\u0435edy,a.py", "house bot's name"),
        ("name,bot\nmaster,random", "house bot's name"),
        (f"name,bot\n{'x' * 61},a.py", "at most 60"),
        ("name,bot\n" + "a,b\n" * 6000, "far more than a roster"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_roster_is_refused(text, said):
    with pytest.raises(InvalidInput, match=said):
        roster(text)


@pytest.mark.parametrize("bot", ["cmd:touch ran", "os:getcwd", "mine.py:other", ""])
def test_a_roster_runs_no_command_and_no_module(bot):
    (entrant,) = roster(f"name,bot\nstudent-1,{bot}")
    assert re.match("A roster takes only house bots|Its row names no bot", entrant.error)
    assert entrant.spec.startswith("sandbox:")


def test_a_misspelt_house_bot_is_bad_input():
    with pytest.raises(InvalidInput, match="No such house bot"):
        named_entrant("gredy")


@pytest.mark.slow
def test_each_way_of_not_loading_is_found_before_play(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, source in {"typo.py": "def choose(:", "idle.py": "x = 1", "good.py": EAGER}.items():
        Path(name).write_text(source)
    Path("large.py").write_text(EAGER + "#" * 300_000)
    python = f"cmd:{shlex.quote(sys.executable)}"
    said = {
        "gone.py": "no file",
        "typo.py": "SyntaxError",
        "idle.py": "choose",
        f"{python} typo.py": "never read its input",
        "cmd:no-such-program": "no program",
        "sandbox:gone.py": "no file",
        "sandbox:typo.py": "SyntaxError",
        "sandbox:idle.py": "choose",
        "sandbox:large.py": "256 KiB",
    }
    with checked(*map(named_entrant, [*said, "good.py", "sandbox:good.py"])) as (*bad, one, other):
        assert (one.error, other.error) == (None, None)
    for entrant in bad:
        assert said[entrant.name] in entrant.error


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["", "sandbox:"])
def test_a_loop_at_import_does_not_load(tmp_path, monkeypatch, kind):
    if not kind:
        monkeypatch.setattr(isolation, "LOAD_SECONDS", 0.5)
    (bot := tmp_path / "loop.py").write_text("while True:\n    pass\n" + EAGER)
    with checked(named_entrant(f"{kind}{bot}")) as (entrant,):
        assert entrant.error


@pytest.mark.slow
def test_a_sandboxed_bot_plays_as_it_was_when_the_league_began(tmp_path):
    (bot := tmp_path / "bot.py").write_text(EAGER)
    version = version_of(f"sandbox:{bot}")
    with checked(Entrant("student-1", f"sandbox:{bot}"), named_entrant("random")) as entrants:
        bot.write_text(RAISES)
        plan = league_plan("sumo", entrants, games=2)
        with closing(LocalSeating(PATIENCE, plan["specs"])) as seating:
            (pair,) = LeaguePlan(plan).play(0, seating)["pairs"]
    assert (plan["versions"]["student-1"], ["fault" in it for it in pair]) == (version, [False] * 2)


def test_a_bot_that_stops_loading_forfeits_and_ends_no_league(tmp_path):
    (bot := tmp_path / "bot.py").write_text(EAGER)
    plan = league_plan("sumo", [str(bot), "random"], games=2)
    bot.unlink()
    with closing(LocalSeating(PATIENCE, plan["specs"])) as seating:
        (pair,) = LeaguePlan(plan).play(0, seating)["pairs"]
    assert [game["fault"]["detail"][:19] for game in pair] == ["It no longer loads."] * 2


@pytest.mark.slow
def test_a_worker_keeps_few_bots_running(tmp_path):
    (bot := tmp_path / "bot.py").write_text(EAGER)
    with closing(LocalSeating(PATIENCE, None)) as seating:
        for number in range(MAX_PLAYERS + 1):
            seating(str(bot), "sumo", number).begin("seed")
        assert sum(str(bot) in it.cmdline() for it in running_children()) == MAX_PLAYERS


@pytest.mark.parametrize(
    ("bots", "status", "said"),
    [
        ("gone.py random greedy", 3, "gone.py did not load."),
        ("gone.py random greedy --history h", 3, "nothing added to h: gone.py did not load."),
        ("gone.py random greedy --history h --gauntlet", 2, "cannot run a gauntlet."),
        ("gone.py random --history h", 2, "no game can be played."),
    ],
)
def test_ones_own_bot_that_does_not_load_never_passes(run, tmp_path, bots, status, said):
    (tmp_path / "h").touch()
    code, out, err = run(f"league {bots} --games 2")
    assert (code, err.splitlines()[-1].endswith(said)) == (status, True)
    assert ("There is no file gone.py" in err, (tmp_path / "h").read_text()) == (True, "")
    assert ("A round robin of 2 games" in out) == (status == 3)


def test_students_who_fail_leave_the_others_their_ratings_and_their_verdict():
    bots = [student(1), student(2), student(3), student(4, "It has a typo.")]
    usual = league(bots, [EVEN, SECOND_FAILS, SECOND_FAILS])
    assert [(row["bot"][-1], row["elo"]) for row in usual["standings"]] == [
        ("1", 0),
        ("2", 0),
        ("3", None),
    ]
    assert (usual["void"], usual["unreliable"]) == (False, ["student-3"])
    later = league(bots, [LOST, SECOND_FAILS, SECOND_FAILS], [usual])
    assert [found["bot"] for found in later["regressions"]] == ["student-1"]


@pytest.mark.parametrize(
    ("bots", "pairs", "gauntlet"),
    [
        ([student(1), student(2)], [SECOND_FAILS], False),
        ([student(1), "greedy"], [FIRST_FAILS], True),
        ([MINE, student(1), student(2)], [FIRST_FAILS, FIRST_FAILS, EVEN], False),
    ],
    ids=["no duel counts", "a gauntlet's first", "one's own bot"],
)
def test_a_roster_excuses_no_failure_of_what_is_under_test(bots, pairs, gauntlet):
    assert league(bots, pairs, gauntlet=gauntlet)["void"]


def test_a_bots_errors_are_bounded():
    found = errors.ErrorList()
    for number in range(3000):
        fault = {
            "bot": "b",
            "kind": "raised",
            "detail": f"{number % 20} " * 5000,
            "traceback": None,
        }
        found.add(fault | {"traceback": "t" * 9000}, "random", number, None)
    assert [(it["count"], len(it["games"])) for it in found.listed] == [(150, 100)] * 10
    assert len(json.dumps(found.listed)) < 120_000


@pytest.mark.parametrize("lang", LANGUAGES)
def test_names_and_errors_stay_text(lang, tmp_path):
    name = roster("name,bot\n../<i>\x1b[2J" + "力" * 50 + ",a.py")[0].name
    bots = [Entrant(name, "a:b", True), "greedy", Entrant("<u>", "", True, "<s>\x1b\n  ^")]
    game = {"record": {"seed": "0123456789"}, "half_points": 0, "fault": {}}
    kept = RecordFolder(tmp_path).add_to_duel([name, name], 1, game)
    assert [file.relative_to(tmp_path).as_posix() for file in tmp_path.glob("*/*")] == [kept]
    found = errors.ErrorList()
    found.add({"bot": name, "kind": "raised", "detail": "<s>", "traceback": "<s>"}, name, 1, kept)
    report = league(bots, [EVEN]) | {"errors": found.listed, "records": "javascript:a#b"}
    page, printed = render_html(report, lang), "\n".join(league_text.summary(report))
    assert not re.search("<[ius]>|\x1b", page)
    assert ('href="javascript%3Aa%23b/' in page, "\x1b" in printed) == (True, False)


@pytest.mark.slow
def test_a_class_gets_its_standings_and_finds_each_lost_game(tmp_path):
    sources = {"one.py": EAGER, "two/main.py": TIMID, "raises.py": RAISES, "typo.py": "def (:"}
    for name, source in sources.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(source)
    bots = ["one.py", "one.py", "two", "raises.py", "typo.py", f"cmd:touch {tmp_path}/ran"]
    rows = (f"student-{number};{bot}" for number, bot in enumerate(bots, 1))
    (tmp_path / "class.csv").write_text("\n".join(["Name;Bot", *rows]))
    page, records, history = (tmp_path / it for it in ("out/p.html", "all games", "history"))
    done = run_tachiai(
        *("league", "random", "--roster", tmp_path / "class.csv", "--game", "sumo", "--games", 2),
        *("--records", records, "--out", page, "--history", history, "--json", "--seed", "s"),
    )
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    rated = {row["bot"] for row in report["standings"] if row["elo"] is not None}
    assert rated == {"random", "student-1", "student-2", "student-3"}
    assert [it["bot"] for it in report["not_loaded"]] == ["student-5", "student-6"]
    assert json.loads(history.read_text())["standings"] == report["standings"]
    assert ("SyntaxError" in page.read_text(), (tmp_path / "ran").exists()) == (True, False)
    assert len(list(records.glob("*/*.json"))) == report["games"] == 20
    lost = next(records.glob("student-1-vs-student-3/*-student-3-lost.json"))
    record = json.loads(lost.read_text())
    assert [record["players"][it]["name"] for it in record["result"]["winners"]] == ["student-1"]
    links = re.findall(r'<a href="(.*?)"', page.read_text())
    linked = {(page.parent / unquote(link)).resolve() for link in links}
    assert (linked, len(linked)) == (set(records.glob("*/*-student-4-forfeited.json")), 8)
    told = run_tachiai("replay", min(linked))
    assert told.returncode == 0
    assert re.search(r"student-4 raised an error\..*no idea.*main\.py\", line 2", told.stdout, re.S)


@pytest.mark.parametrize(
    ("fault", "status", "said"),
    [
        (None, 0, "a.py raised an error.\nIt raised ZeroDivisionError"),
        ({"seat": 0, "kind": "overran"}, 0, "a.py took too long.\nVerified"),
        ({"seat": 2, "kind": "raised"}, 2, "fault.seat"),
    ],
)
def test_a_forfeited_games_record_tells_of_its_fault(forfeited, tmp_path, fault, status, said):
    assert set(forfeited["fault"]) == {"seat", "kind", "detail", "traceback"}
    (file := tmp_path / "r.json").write_text(
        json.dumps(forfeited | ({"fault": fault} if fault else {}))
    )
    done = run_tachiai("replay", file)
    assert (done.returncode, said in done.stdout + done.stderr) == (status, True)


@pytest.fixture(scope="module")
def forfeited(tmp_path_factory):
    folder = tmp_path_factory.mktemp("eval")
    (folder / "a.py").write_text("def choose(view, legal_actions):\n    return 1 / 0\n")
    terms = ("--game", "sumo", "--games", 2, "--move-time", PATIENCE, "--records", folder)
    assert run_tachiai("eval", folder / "a.py", "random", *terms).returncode == 0
    record = json.loads(min(folder.glob("*.json")).read_text())
    return record | {"players": ["a.py", "random"]}
