"""The fixture `terminal`, which runs a command with somebody at the keyboard."""

import re
import sys

import pytest

from tachiai_cli.main import main


class Terminal:
    """Runs a command in this process, with someone at the keyboard."""

    def __init__(self, monkeypatch, capsys):
        self._monkeypatch, self._capsys = monkeypatch, capsys

    def run(self, *arguments, typed=()):
        """The exit status and all output. `typed` is lines, or a function of the last screen."""
        screens, lines = [], None if callable(typed) else list(typed)

        def keyboard(prompt):
            screens.append("".join(self._capsys.readouterr()) + prompt)
            assert screens[-50:] != screens[-1:] * 50, f"Stuck after: {screens[-52:-49]}"
            if lines == []:
                raise EOFError
            return typed(screens[-1]) if lines is None else lines.pop(0)

        self._monkeypatch.setattr("builtins.input", keyboard)
        self._monkeypatch.setattr(sys, "argv", ["tachiai", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, "".join([*screens, *self._capsys.readouterr()])

    @staticmethod
    def newcomer(screen):
        """Knows no rules, and types what the board offers."""
        board = re.split(r"╭─ Bout|their RISING", screen)[-1]
        if found := re.search(r"for example: (\d+ \w+)|Type (end|p)\b|▸ ?(\d+)", board):
            return found[found.lastindex]
        return "y" if "(y/n)" in board else ""


@pytest.fixture
def terminal(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    for name in ("TACHIAI_TOKEN", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    # Loading a bot changes the import path, and `connect` takes over SIGTERM.
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr("signal.signal", lambda *_: None)
    return Terminal(monkeypatch, capsys)
