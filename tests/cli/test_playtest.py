import json
import os
import re
import subprocess

import pytest

from tachiai_lab.playtest.plan import playtest_plan
from tachiai_shared.games.registry import find_game
from tests.harness.parts import TACHIAI, run_tachiai
from tests.lab.runs import matches_of, report_of

QUICK = ("--bot", "random", "--games", 3, "--seed", "s", "--jobs", 1)


def test_the_command_gives_the_report_that_a_server_gives():
    done = run_tachiai("playtest", "standard", "overtime", *QUICK, "--jobs", 2, "--json")
    plan = playtest_plan("sumo", ["standard", "overtime"], bots=["random"], games=3, seed="s")
    assert json.loads(done.stdout) == report_of(plan)


def test_a_designer_tries_every_proposal_on_his_sheet_and_reads_it_in_italian(tmp_path):
    sheet, page = tmp_path / "carte.csv", tmp_path / "esiti" / "report.html"
    sheet.write_text("tipo;nome;colori;copie;impeto\nmossa;Spinta [/b];A, B, C;8;2\n")
    done = run_tachiai(
        "playtest", sheet, f"{sheet}+overtime", "--proposals", *QUICK, "--lang", "it", "--out", page
    )
    assert done.returncode == 0, done.stderr
    assert "Quale modifica riduce le patte?" in done.stdout
    assert re.search(r"^Supplementari( +[▲▼]? ?\S+){6} *$", done.stdout, re.MULTILINE)
    html = page.read_text(encoding="utf-8")
    assert '<html lang="it">' in html
    assert html.count("<summary>") == 9
    assert "<summary><bdi>carte + Supplementari</bdi>" in html
    assert "Spinta [/b]" in html


@pytest.mark.parametrize("command", ["playtest --bot random", "eval random greedy"])
def test_the_page_is_written_though_nobody_reads_the_output(tmp_path, command):
    page = tmp_path / "report.html"
    options = ["--game", "sumo", "--games", "4", "--jobs", "1", "--out", page]
    reader, writer = os.pipe()
    os.close(reader)
    unbuffered = os.environ | {"PYTHONUNBUFFERED": "1"}
    subprocess.run([*TACHIAI, *command.split(), *options], stdout=writer, env=unbuffered)
    os.close(writer)
    assert page.read_text(encoding="utf-8").rstrip().endswith("</html>")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [(("overtme",), 'mean "overtime"'), (("--out", "carte.xlsx"), "ends in .html")],
)
def test_bad_input_is_refused_before_any_game(arguments, said):
    done = run_tachiai("playtest", "--bot", "master", "--games", 100_000, *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert said in done.stderr


def test_a_folder_of_records_is_measured_and_all_else_in_it_is_counted(tmp_path):
    first, second, third, forged = matches_of("sumo", "standard", 4)
    renamed = find_game("sumo").ruleset() | {"name": "mine"}
    lines = [first | {"id": "m_1"}, second | {"ruleset": renamed}, *matches_of("sumo", "tuned", 1)]
    (tmp_path / "class").mkdir()
    files = {
        "all.jsonl": "".join(f"{json.dumps(it)}\r\n" for it in lines),
        "class/one.json": "\ufeff" + json.dumps(third, indent=2),
        "class/one (1).json": json.dumps(third),
        "other game.json": json.dumps(matches_of("face-to-face", "standard", 1)[0]),
        "forged.json": json.dumps(forged | {"actions": forged["actions"][1:]}),
        "cut.json": json.dumps(forged)[:99],
        "._one.json": "\0\5",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    done = run_tachiai("playtest", "standard", "--records", tmp_path, "--jobs", 1, "--json")
    report = json.loads(done.stdout)
    assert [(it["bot"], it["games"]) for it in report["results"]] == [(None, 3)]
    left_out = {"other_rules": 2, "repeated": 1, "unreadable": 2}
    assert report["records"] == {"measured": 3, "left_out": left_out}
    assert re.findall(r"(\w+)\.json", done.stderr) == ["cut", "forged"]
    refused = run_tachiai("playtest", "overtime", "--records", tmp_path / "all.jsonl")
    assert (refused.returncode, "other rules: 3" in refused.stderr) == (2, True)


def test_the_terminal_opens_with_the_verdict_and_says_how_to_play_more():
    done = run_tachiai("playtest", "standard", "overtime", *QUICK, "--goal", "drama>now")
    assert " ".join(done.stdout.split()).startswith(
        "Is Overtime better than Standard? Too close to tell. 3 games each are too few. "
        "To play more, add: --games 500 --seed s Drama:"
    )


def test_a_bot_that_forfeits_stops_the_playtest(tmp_path):
    (tmp_path / "bot.py").write_text("def choose(view, legal_actions):\n    return 1 / 0\n")
    done = run_tachiai("playtest", "--bot", tmp_path / "bot.py", "--jobs", 1, "--move-time", 100)
    assert done.returncode == 2
    assert "ZeroDivisionError" in done.stderr
    assert done.stderr.count("\n") == 1
