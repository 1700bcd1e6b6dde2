import random
import sys

import pytest

from tachiai import Context
from tachiai_lab.seats.loading import load_function
from tachiai_shared.games import InvalidInput

LAST = "def choose(view, legal_actions):\n    return legal_actions[-1]  # più\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield tmp_path
    sys.modules.pop("my_bot", None)


def answer(spec):
    return load_function(spec)({}, ["first", "last"], Context(random.Random(0)))


@pytest.mark.parametrize("spec", ["my_bot.py:choose", "MY_BOT.PY", "my_bot:choose"])
def test_a_bot_is_found_by_its_file_or_its_module(folder, spec):
    for name in ("my_bot.py", "MY_BOT.PY"):
        (folder / name).write_text(LAST)
    assert answer(spec) == "last"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_bots_file_loads_as_an_editor_on_windows_saves_it(folder, encoding):
    (folder / "my_bot.py").write_text(LAST, encoding=encoding, newline="\r\n")
    assert answer("my_bot.py") == "last"


def test_a_file_named_like_a_loaded_module_leaves_that_module_alone(folder):
    (folder / "random.py").write_text(LAST)
    assert answer("random.py:choose") == "last"
    assert sys.modules["random"] is random


@pytest.mark.parametrize(
    ("spec", "source", "complaint"),
    [
        ("stedy", "", 'Did you mean "steady"'),
        ("gone.py:choose", "", "There is no file gone.py"),
        ("gone:choose", "", "No module named 'gone'"),
        ("my_bot.py:chose", LAST, 'Did you mean "choose"'),
        ("my_bot.py", "\ndef choose(:", "SyntaxError.*line 2"),
        ("my_bot.py", "\n1 / 0", r"ZeroDivisionError.*my_bot.py, line 2"),
        ("my_bot.py", "raise SystemExit", "SystemExit"),
        ("my_bot.py", "def choose(view): ...", r"def choose\(view, legal_actions\)"),
        ("my_bot.py", "async def choose(view, legal): ...", "plain def"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_refused_with_the_cause(folder, spec, source, complaint):
    (folder / "my_bot.py").write_text(source)
    with pytest.raises(InvalidInput, match=complaint):
        load_function(spec)
