"""The supervisor's pieces, on small programs."""

import os
import re
from dataclasses import fields
from pathlib import Path

import pytest

from tachiai_operating import part as part_module
from tachiai_operating.data_folder import DataFolder
from tachiai_operating.part import Part
from tachiai_shared.command_error import CommandError
from tachiai_shared.settings import Settings
from tests.harness.waiting import wait_until


def shell_part(script, logs):
    return Part("part", lambda: os.execv("/bin/sh", ["sh", "-c", script]), logs, [])


def test_a_long_log_is_set_aside_and_the_part_writes_on(tmp_path, monkeypatch):
    monkeypatch.setattr(part_module, "MAX_LOG_BYTES", 5)
    older = tmp_path / "part.log.1"
    go = tmp_path / "go"
    part = shell_part(f"echo earlier; until [ -e '{go}' ]; do sleep 0.1; done; echo now", tmp_path)
    try:
        wait_until(lambda: part.rotate_log() or older.exists(), "the log to be rotated")
        go.touch()
        wait_until(lambda: part.status == 0)
    finally:
        part.kill()
    assert (older.read_text(), part.log.read_text()) == ("earlier\n", "now\n")


def test_a_failed_part_is_quoted_by_its_own_error_from_this_start(tmp_path):
    (tmp_path / "part.log").write_text("tachiai: Long ago.\n")
    for script, said in [("echo 'tachiai: No.'; echo bye", "No."), ("true", "it said nothing")]:
        part = shell_part(script, tmp_path)
        wait_until(lambda part=part: part.status is not None)
        part.kill()
        assert part.last_words() == said


def test_a_data_folder_from_a_later_release_is_left_alone(tmp_path):
    (tmp_path / "format").write_text("3\n")
    with pytest.raises(CommandError, match="upgrade"), DataFolder(tmp_path).claim():
        pass
    assert [path.name for path in tmp_path.iterdir()] == ["format"]


def test_someone_elses_files_are_not_taken_for_ours(tmp_path):
    (tmp_path / "run" / "precious").mkdir(parents=True)
    with pytest.raises(CommandError, match="not tachiai's"), DataFolder(tmp_path).claim():
        pass
    assert (tmp_path / "run" / "precious").exists()


def test_a_file_is_no_data_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(CommandError, match="Cannot keep"), DataFolder(tmp_path / "file").claim():
        pass


def test_the_operators_page_lists_every_setting():
    page = (Path(__file__).parents[2] / "docs" / "operating.md").read_text()
    listed = re.findall(r"^\| `TACHIAI_(\w+)` \|", page, re.MULTILINE)
    assert sorted(listed) == sorted(field.name.upper() for field in fields(Settings))
