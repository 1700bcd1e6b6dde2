"""The README's examples, run as they are written, and the links of all the docs."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness.parts import environment

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text(encoding="utf-8")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def example(language, holding):
    (block,) = [
        b for b in re.findall(f"```{language}\n(.*?)```", README, re.DOTALL) if holding in b
    ]
    return block


def run(command, code, cwd, url=""):
    env = environment()
    env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{env['PATH']}"
    code = code.replace("http://127.0.0.1:8000", url)
    done = subprocess.run([*command, code], cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_curl_calls_play_a_whole_match(up, tmp_path):
    result = json.loads(run(["bash", "-ec"], example("bash", "curl"), tmp_path, up.url))
    assert result["reason"] == "reputation"


def test_the_python_bot_plays_a_whole_match(up, tmp_path):
    assert "blocked" in run([sys.executable, "-c"], example("python", "choose"), tmp_path, up.url)


@pytest.mark.slow
def test_the_commands_measure_a_bot_and_playtest_a_sheet(tmp_path):
    assert "Elo" in run(["bash", "-ec"], example("bash", "tachiai eval"), tmp_path)
    assert ">Overtime<" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in README] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
