"""The project with each dependency at the lowest version that pyproject.toml allows."""

import tomllib

import pytest

from tests.harness.up import Up
from tests.released.installing import ROOT, install
from tests.system.test_install import check_it_works, copy_source, run

pytestmark = [pytest.mark.slow, pytest.mark.timeout(1500)]

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
DEPENDENCIES = [*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["rl"]]
#: The tests that lean hardest on the libraries' behaviour.
TESTS = [
    "tests/shared/storage",
    "tests/operating/test_backup.py",
    "tests/released/test_files.py",
    "tests/client/rl/test_environment.py",
]


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lowest")
    # The tests' own tools keep their locked versions.
    locked = (ROOT / "requirements" / "test.txt").read_text().splitlines()
    tools = [line for line in locked if line.startswith(("pytest", "hypothesis=", "playwright="))]
    lowest = [
        "--resolution",
        "lowest-direct",
        "--only-binary",
        ":all:",
        "--no-binary",
        "tachiai",
        *DEPENDENCIES,
    ]
    return install(folder, *lowest, *tools, copy_source(folder / "source"))


def test_a_server_works_and_is_backed_up_in_a_folder_with_an_odd_name(programs, tmp_path):
    (folder := tmp_path / "100%25 sure?").mkdir()
    server = Up(folder, program=[programs / "tachiai"])
    check_it_works(programs / "tachiai", server)
    assert (server.data / "tachiai.db").is_file()
    for command in (["backup"], ["restore", "--replace"]):
        run(programs / "tachiai", "admin", *command, folder / "backup.gz", "--data", server.data)


def test_every_command_gives_its_help(programs):
    listed = run(programs / "tachiai", "--help").splitlines()
    commands = [line.split()[0] for line in listed if line.startswith("  ")]
    assert "admin" in commands
    for command in commands:
        assert "Usage" in run(programs / "tachiai", command, "--help")


def test_the_tests_of_storage_and_files_pass(programs):
    run(programs / "pytest", "-q", "-x", "-m", "not slow", *TESTS, cwd=ROOT)
