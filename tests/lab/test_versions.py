"""Which files a bot's version covers."""

from hashlib import sha256
from pathlib import Path

import pytest

from tachiai_lab.sandbox.sources import program_at
from tachiai_lab.seats.versions import files_of, version_of


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files):
    for name, source in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(source)


@pytest.mark.parametrize(
    ("spec", "covered", "others"),
    [
        (
            "cmd:sh run.sh bot.lua --book=b.json a.log",
            {"run.sh": "", "bot.lua": "", "b.json": ""},
            ["a.log"],
        ),
        ("cmd:sh t/bot.py", {"t/bot.py": "import near", "t/near.py": ""}, ["t/far.py"]),
        ("cmd:sh -m team", {"team/__main__.py": "import near", "near.py": ""}, ["team/far.py"]),
        (
            "cmd:sh t/bot.mjs",
            {"t/bot.mjs": "import './a/b.mjs'", "t/a/b.mjs": "require('../c')", "t/c.js": ""},
            ["t/d.js"],
        ),
        ("t/bot.py", {"t/bot.py": "load('w.npz', 'a.log')", "t/w.npz": ""}, ["t/a.log", "t/x.npz"]),
        ("bot.py", {"bot.py": "import near\nopen('notes.txt', 'a')", "near.py": ""}, ["notes.txt"]),
        ("sandbox:t", {"t/main.py": "1", "t/a/b.py": "", "t/book.json": ""}, ["t/a.log", "c.py"]),
        ("sandbox:bot.js", {"bot.js": "1"}, ["near.js"]),
    ],
)
def test_a_version_covers_all_of_a_bots_files_and_no_other(spec, covered, others):
    write(covered | dict.fromkeys(others, ""))

    def is_changed_by(name):
        before = version_of(spec)
        write({name: f"{Path(name).read_text()}\n# edited"})
        return version_of(spec) != before

    assert set(filter(is_changed_by, [*covered, *others])) == set(covered)
    assert {file.resolve() for file in files_of(spec)} >= {Path(it).resolve() for it in covered}


def test_a_bot_of_one_file_keeps_its_version_and_a_sandboxed_one_has_the_servers():
    write({"bot.py": (source := "import json\nNAME = 'bot.py'\n")})
    assert {version_of(it) for it in ("bot.py", "cmd:sh bot.py")} == {
        sha256(source.encode()).hexdigest()[:8]
    }
    assert version_of("sandbox:bot.py") == program_at(Path("bot.py")).version
