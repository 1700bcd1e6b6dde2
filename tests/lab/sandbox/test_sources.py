"""Reading a program from files."""

import pytest

from tachiai_lab.sandbox.sources import program_at, program_of
from tachiai_shared.games import InvalidInput
from tachiai_shared.programs import MAX_FILES, MAX_SOURCE_BYTES, read_program

SOURCE = "# Perché no? È così.\ndef choose(view, legal):\n    return legal[0]\n"


def folder_of(path, files):
    for name, text in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_text(text)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_is_the_same_program_however_it_was_saved(tmp_path, encoding, newline):
    (tmp_path / "My Bot.PY").write_text(SOURCE, encoding, newline=newline)
    assert program_at(tmp_path / "My Bot.PY") == read_program("python", SOURCE)


def test_a_folder_gives_its_code_and_data_and_nothing_hidden_or_linked(tmp_path):
    own = {"main.py": SOURCE, "parts/a.py": "", "w.json": "[]"}
    others = ["README.md", ".env.txt", "._main.py", ".git/a.py", "__pycache__/a.py", "../b.txt"]
    folder = folder_of(tmp_path / "bot", own | dict.fromkeys(others, "x"))
    (folder / "link.txt").symlink_to(tmp_path / "b.txt")
    (folder / "up").symlink_to(tmp_path)
    assert program_of(f"sandbox:{folder}").files == own


def test_a_version_covers_every_file_and_its_name():
    variants = [{}, {"a.py": "1"}, {"a.py": "2"}, {"b.py": "2"}, {"b.txt": "2"}]
    assert len({read_program("python", {"main.py": "1"} | it).version for it in variants}) == 5


@pytest.mark.parametrize(
    ("source", "told"),
    [
        (" \n", "main.py is empty"),
        ({"bot.py": "1"}, "main.py is missing"),
        ({"main.py": "1", "../a.py": ""}, "no name for a file"),
        ({"main.py": "1", "a.so": ""}, "must end in one of"),
        ({"main.py": "\0"}, "must be text"),
        ({"main.py": 1}, "must be text"),
        ([], "text or an object"),
        ("é" * (MAX_SOURCE_BYTES // 2 + 1), "at most 256 KiB, and these have 257 KiB"),
        ({f"{n}.py": "" for n in range(MAX_FILES + 1)}, "at most 32 files"),
    ],
    ids=range(9),
)
def test_a_bad_source_is_refused_with_its_cause(source, told):
    with pytest.raises(InvalidInput, match=told):
        read_program("python", source)


@pytest.mark.parametrize(
    ("name", "told"),
    [("", "needs a main.py"), ("bot.rb", r"ends in \.py"), ("none.py", "There is no file")],
)
def test_a_path_that_is_no_bot_says_why(tmp_path, name, told):
    with pytest.raises(InvalidInput, match=told):
        program_at(folder_of(tmp_path, {"bot.rb": "1"}) / name)
