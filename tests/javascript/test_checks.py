"""The JavaScript checks, on a small project with planted faults."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
OLD = "export function twice(n) { debugger; return 2 * n }\n"
NEW = 'import { twice } from "./old.js";\n\nexport const four = twice(2);\n'


def check(folder, **variables):
    command = [sys.executable, ROOT / "tests" / "javascript"]
    env = os.environ | variables
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, check=False)


@pytest.fixture
def project(tmp_path):
    if not os.environ.get("CI") and not (shutil.which("node") and (ROOT / "node_modules").exists()):
        pytest.skip("no Node, or its packages are not installed")
    for name in ("biome.json", "tsconfig.json"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    (tmp_path / "tests" / "javascript").mkdir(parents=True)
    (tmp_path / "tests" / "javascript" / "unchecked.txt").write_text("old.js\n")
    (tmp_path / "old.js").write_text(OLD)
    return tmp_path


@pytest.mark.slow
@pytest.mark.parametrize(
    ("planted", "said"),
    [("", None), ("debugger;\n", "noDebugger"), ("twice(1, 2);\n", "new.js(4,10): error TS2554")],
)
def test_only_a_new_files_faults_fail_the_checks(project, planted, said):
    (project / "new.js").write_text(NEW + planted)
    done = check(project)
    assert done.returncode == (1 if said else 0), done.stdout + done.stderr
    assert (said or "1 files checked") in done.stdout + done.stderr


def test_without_node_the_checks_say_that_they_skip_and_in_ci_they_fail(tmp_path):
    skipped = check(tmp_path, PATH=str(tmp_path), CI="")
    assert (skipped.returncode, skipped.stdout.split()[0]) == (0, "Skipped")
    assert check(tmp_path, PATH=str(tmp_path), CI="true").returncode == 1
