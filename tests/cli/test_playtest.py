import json
import os
import re
import subprocess

import pytest

from tachiai_lab.playtest.plan import playtest_plan
from tests.harness.parts import TACHIAI, run_tachiai
from tests.lab.runs import report_of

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


def test_a_bot_that_forfeits_stops_the_playtest(tmp_path):
    (tmp_path / "bot.py").write_text("def choose(view, legal_actions):\n    return 1 / 0\n")
    done = run_tachiai("playtest", "--bot", tmp_path / "bot.py", "--jobs", 1, "--move-time", 100)
    assert done.returncode == 2
    assert "ZeroDivisionError" in done.stderr
    assert done.stderr.count("\n") == 1
