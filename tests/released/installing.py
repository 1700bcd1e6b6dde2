"""Installs some source into an environment of its own, as plain Python, with uv."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.released.kept import unpack

ROOT = Path(__file__).parents[2]


def install(folder, *requirements):
    """Returns the environment's folder of programs."""
    python = folder / "venv" / "bin" / "python"
    for command in (
        ["venv", "--python", sys.executable, folder / "venv"],
        ["pip", "install", "--python", python, *requirements],
    ):
        env = os.environ | {"TACHIAI_PURE": "1"}
        subprocess.run([sys.executable, "-m", "uv", "-q", *command], env=env, check=True)
    return python.parent


def unpack_release(source, commit):
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=False)
    if archive.returncode:
        reason = f"this checkout's history lacks commit {commit}"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    unpack(archive.stdout, source)


def install_release(folder, commit):
    """Installs that commit of ours, with the versions that it had locked."""
    source = folder / "source"
    unpack_release(source, commit)
    return install(folder, "--constraint", source / "requirements" / "run.txt", source)
