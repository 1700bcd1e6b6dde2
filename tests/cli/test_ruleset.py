import json
from pathlib import Path

import pytest
from pypdf import PdfReader

import tachiai
from tachiai_cli.ruleset_files import read_ruleset
from tests.harness.outside_games import register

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


def test_options_are_set_in_place_and_warnings_go_to_standard_error(tmp_path, capsys):
    path = tmp_path / "carte.csv"
    path.write_text("tipo;nome;colori;copie;impeto;disegno\nmossa;a;A;30;1;pesca 1")
    ruleset = read_ruleset(SUMO, f"{path}+overtime=3+no-judges+deal=4,6", "it")
    assert (ruleset["overtime"], ruleset["deal"]) == (3, [4, 6])
    assert ruleset["name"] == "carte+overtime=3+no-judges+deal=4,6"
    printed, said = capsys.readouterr()
    column, deal = said.splitlines()
    assert (printed, column.startswith(f"Attenzione: {path}: Riga 1, colonna F")) == ("", True)
    assert "limite mano" in deal


WORDED = "kind,name,colours,copies,impetus,effect\nmove,Slap,A B C,9,1,Draw a move"


@pytest.mark.parametrize(
    "command",
    [
        "playtest {}",
        "playtest standard {}+overtime",
        "balance {} --goal drawn_bout_rate<0.1",
        "play --game sumo --ruleset {}",
        "play --game sumo-tag --ruleset {}",
        "eval greedy random --game sumo --ruleset {}",
        "ruleset {} --out a.pdf",
    ],
)
def test_effects_in_words_stop_every_command_that_plays_or_prints(terminal, command):
    Path("a.csv").write_text(WORDED)
    status, said = terminal.run(*command.format("a.csv").split())
    assert (status, 'the effects of "Slap"' in " ".join(said.split())) == (2, True)
    assert not Path("a.pdf").exists()


@pytest.mark.parametrize("suffix", ["json", "csv", "xlsx"])
def test_such_a_sheet_is_read_and_converted_and_the_copy_stops_too(terminal, suffix):
    Path("a.csv").write_text(WORDED)
    status, printed = terminal.run("ruleset", "a.csv")
    assert (status, '"unplayed": "Draw a move"' in printed, "Warning" in printed) == (0, True, True)
    assert terminal.run("ruleset", "a.csv", "--out", f"b.{suffix}")[0] == 0
    status, said = terminal.run("playtest", f"b.{suffix}")
    assert (status, '"Slap"' in said) == (2, True)


def test_flavour_is_shown_in_a_match(terminal):
    Path("a.csv").write_text(WORDED.replace("effect", "flavour"))
    assert "“Draw a move”" in terminal.run("play", "--game", "sumo", "--ruleset", "a.csv")[1]


def test_errors_and_cards_come_in_the_chosen_language(terminal):
    Path("a.csv").write_text("kind,name,colours,copies,impetus\nmove,a,z,1,9")
    assert "Riga 2, colonna E" in terminal.run("ruleset", "a.csv", "--lang", "it")[1]
    assert "Pesca 1 mossa." in terminal.run("ruleset", "standard", "--lang", "it")[1]


def test_a_ruleset_is_written_as_cards_to_print(terminal):
    options = ("--out", "a.pdf", "--lang", "it", "--paper", "letter")
    assert terminal.run("ruleset", "tuned+target=17", *options)[0] == 0
    pages = PdfReader("a.pdf").pages
    text = "".join(page.extract_text() for page in pages)
    assert (round(pages[0].mediabox.width), "17" in text, "banchetto" in text.lower()) == (
        612,
        True,
        True,
    )


def test_a_game_that_is_only_its_rules_has_a_ruleset_in_json(terminal, monkeypatch):
    ruleset = register(monkeypatch, "kuhn-poker").ruleset()
    assert terminal.run("ruleset", "standard", "--game", "kuhn-poker", "--out", "a.json")[0] == 0
    status, printed = terminal.run("ruleset", "a.json", "--game", "kuhn-poker")
    assert (status, json.loads(printed)) == (0, ruleset)


@pytest.mark.parametrize(
    ("arguments", "lacks"),
    [
        ("a.csv", "card list, so it has no sheet"),
        ("standard --out b.xlsx", "card list, so it has no sheet"),
        ("standard --out b.pdf", "cards to print"),
    ],
)
def test_such_a_game_refuses_sheets_and_printing(terminal, monkeypatch, arguments, lacks):
    register(monkeypatch, "kuhn-poker")
    Path("a.csv").write_text(WORDED)
    status, said = terminal.run("ruleset", *arguments.split(), "--game", "kuhn-poker")
    assert (status, said.count("\n"), f"Kuhn poker has no {lacks}." in said) == (2, 1, True)
    assert list(Path().glob("b.*")) == []
