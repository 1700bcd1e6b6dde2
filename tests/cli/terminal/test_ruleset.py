import json
from pathlib import Path

import pytest

import tachiai
from tachiai_cli.ruleset_files import read_ruleset

SUMO = tachiai.game("sumo")


@pytest.mark.parametrize("suffix", ["json", "csv", "XLSX"])
def test_a_written_file_takes_variants_on_top(terminal, suffix):
    Path("c++").mkdir()
    assert terminal.run("ruleset", "edge-loses", "--out", f"c++/a+b.{suffix}")[0] == 0
    status, printed = terminal.run("ruleset", f"c++/a+b.{suffix}+overtime")
    ruleset = json.loads(printed)
    assert (status, ruleset["name"].endswith("+overtime")) == (0, True)
    assert ruleset | {"name": ""} == SUMO.ruleset("edge-loses+overtime") | {"name": ""}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_json_reads_the_same_in_any_encoding(tmp_path, encoding):
    path = tmp_path / "rules.json"
    path.write_text('{"extends": "standard",\r\n"name": "più corto", "target": 6}', encoding)
    assert read_ruleset(SUMO, str(path)) == SUMO.ruleset_reference(
        {"extends": "standard", "name": "più corto", "target": 6}
    )


@pytest.mark.parametrize(
    ("name", "text", "says"),
    [
        ("a.json", '{"target": 1, "target": 2}', '"target" is there twice'),
        ("a.json", '{"target": 1,\n}', "Remove the comma"),
        ("a.json", "// mine\n{}", "JSON has no comments"),
        ("a.json", "[" * 100_000, "nested too deep"),
        ("a.json", '{"extends": "standard", "target": 0}', "a.json: target: Must be"),
        ("a.csv", "kind,name,colours,copies,impetus\nmove,a,z,1,9", "\n  Row 2, column E"),
        ("b.csv", "", "a.csv: No such file"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused_with_its_cause(terminal, name, text, says):
    Path(name).write_text(text)
    status, said = terminal.run("ruleset", name.replace("b", "a"))
    assert status == 2
    assert says in said


def test_a_sheet_is_never_written_over_itself(terminal):
    sheet = "kind,name,colours,copies,impetus,notes\nmove,a,red,9,1,precious"
    Path("a.csv").write_text(sheet)
    assert terminal.run("ruleset", "a.csv+overtime", "--out", "./a.csv")[0] == 2
    assert Path("a.csv").read_text() == sheet
