"""What a bot gets in the sandbox."""

import json
import re
from pathlib import Path

import pytest

from tachiai_lab.sandbox import decisions, trial
from tachiai_lab.seats.game_loop import play_game
from tachiai_lab.seats.isolation import isolated_player
from tachiai_lab.seats.players import HousePlayer
from tachiai_shared.games import InvalidInput
from tachiai_shared.games.playouts import Playouts
from tachiai_shared.games.registry import GAMES
from tachiai_shared.programs import read_program
from tests.lab.sandbox.asking import (
    ask,
    close_processes,
    javascript,
    needs_node,
    printed,
    prompt,
    python,
)

DOCS = Path(__file__).parents[3] / "docs"
BOTH = ["python", pytest.param("javascript", marks=needs_node)]
CHANCE = {
    "python": python(
        "import secrets, uuid\n"
        "print(context.rng.random(), random.random(), random.Random().random())\n"
        "print(secrets.token_hex(), uuid.uuid4(), context.playouts(legal, 3))"
    ),
    "javascript": javascript("console.log(context.random(), Math.random());"),
}


def from_the_docs(name):
    text = "".join(page.read_text() for page in sorted(DOCS.glob("*.md")))
    return re.search(rf"^(#|//) {re.escape(name)}\n.*?(?=```)", text, re.DOTALL | re.MULTILINE)[0]


def play(spec, game="sumo", number=0):
    players = [isolated_player(spec, 1e-9), HousePlayer("random", game)]
    return play_game(GAMES[game], None, players, "seed", number, 0)


def test_the_search_of_the_docs_runs_unchanged_and_repeats_its_game(tmp_path):
    (tmp_path / "search.py").write_text(from_the_docs("search.py"))
    first, again = (play(f"sandbox:{tmp_path}/search.py") for _ in range(2))
    assert first.fault is None
    assert first.actions == again.actions


@needs_node
@pytest.mark.parametrize("game", ["sumo", "face-to-face"])
def test_the_javascript_of_the_docs_plays_every_game(tmp_path, game):
    (tmp_path / "bot.js").write_text(from_the_docs("playouts.js"))
    assert play(f"sandbox:{tmp_path}/bot.js", game).fault is None


@pytest.mark.parametrize("game", list(GAMES))
def test_the_rules_inside_play_as_those_outside(game):
    body = """import tachiai
state = tachiai.game(view["game"]).sample(view, "deal")
while not state.result:
    state.apply(state.legal_actions()[-1])
return state.to_json()"""
    state = GAMES[game].sample(prompt(game).view, "deal")
    while not state.result:
        state.apply(state.legal_actions()[-1])
    assert ask(python(body), game=game).answer == state.to_json()


@pytest.mark.parametrize("language", BOTH)
def test_all_chance_follows_from_the_seed(language):
    first, again, other = (ask(CHANCE[language], seed) for seed in "aab")
    assert (first.output, first.fuel) == (again.output, again.fuel)
    assert all(map(str.__ne__, first.output.split()[:5], other.output.split()[:5]))


def test_a_decision_does_not_depend_on_those_before_it():
    close_processes()
    assert len({ask(CHANCE["python"]).fuel for _ in range(12)}) == 1


def test_sets_have_the_order_that_every_build_gives_them():
    assert printed(python("print(sys.flags.hash_randomization, hash('a'))")) == "0 -468864544"


def test_a_bot_that_thinks_for_a_time_does_the_same_work_each_time():
    body = "n = 0\nwhile time.monotonic() < context.seconds_left / 20: n += 1\nprint(n)"
    assert 100 < int(printed(python(body))) == int(printed(python(body)))


@pytest.mark.parametrize("language", BOTH)
def test_a_bot_gets_its_events_and_its_match(language):
    bot = {
        "python": python("return [context.events, context.match]"),
        "javascript": javascript("return [context.events, context.match];"),
    }[language]
    assert ask(bot).answer == [prompt().events(), "g1"]


def test_its_playouts_are_those_of_any_other_bot():
    asked = prompt()
    expected = Playouts(GAMES["sumo"], asked.view, asked.legal_actions, 9, "x")
    list(expected)
    assert ask(python("return context.play_out(legal, 9, 'x')")).answer == expected.scores


def test_python_imports_its_own_modules_its_data_and_the_whole_library():
    files = {
        "main.py": "import tomllib\nfrom parts.weights import WEIGHTS\nchoose = lambda *_: WEIGHTS",
        "parts/weights.py": (
            "import json, pathlib\n"
            "WEIGHTS = json.loads(pathlib.Path(__file__).with_name('w.json').read_text())"
        ),
        "parts/w.json": "[1, 2]",
        "unused.py": "def (",
    }
    assert ask(read_program("python", files)).answer == [1, 2]


@needs_node
def test_javascript_has_every_form_of_import_and_export():
    files = {
        "main.js": """#!/usr/bin/env node
import named, { count, add as more } from "./lib/a.js"
import * as all from "./lib/all.mjs";
import data from "./w.json" with { type: "json" };
const pick = () => (more(), [named(), count, Object.keys(all).sort(), all.a.x, all.b, data])
export { pick as choose }; // export const fake = 1""",
        "lib/a.js": """export let count = 0, { x, y: [z] } = { x: 7, y: [8] };
export function add() { count += 1 }
export default (function () { return `export ${z}` })""",
        "lib/all.mjs": """export * from "./a.js"; export * as a from "./a.js";
export { default as b } from "../b.js";""",
        "b.js": 'import "./main.js"; export default 5',
        "w.json": '{"w": 1}',
    }
    names = ["a", "add", "b", "count", "x", "z"]
    assert ask(read_program("javascript", files)).answer == ["export 8", 1, names, 7, 5, {"w": 1}]


@pytest.mark.parametrize(
    ("language", "source", "told"),
    [
        ("python", "x = 1\ndef choose(:", "SyntaxError: invalid syntax (main.py, line 2)"),
        ("python", {"main.py": "import b", "b.py": "\n\n1 / 0"}, "by zero (b.py, line 3)"),
        ("python", "def chose(view, legal): ...", "no function choose"),
        pytest.param("javascript", "\n\nlet let", "(main.js, line 3)", marks=needs_node),
        pytest.param(
            "javascript",
            {"main.js": 'import {\n} from "./z.js"', "z.js": "export {\n};\nnull.x"},
            "(z.js, line 3)",
            marks=needs_node,
        ),
        pytest.param("javascript", "function choose() {}", "exports no", marks=needs_node),
    ],
)
def test_an_error_in_loading_names_its_file_and_line(language, source, told):
    assert told in decisions.load(read_program(language, source)).fault.detail


def test_a_bot_that_does_not_load_takes_no_seat(tmp_path):
    (tmp_path / "bot.py").write_text("import numpy")
    with pytest.raises(InvalidInput, match="Loading it raised ModuleNotFoundError"):
        isolated_player(f"sandbox:{tmp_path}/bot.py", 1).prepare()


def test_its_prints_reach_standard_error_without_a_terminals_codes(tmp_path, capfd):
    source = "def choose(view, legal):\n    print('\\x1b[2Jé')\n    return legal[0]"
    (tmp_path / "bot.py").write_text(source)
    play(f"sandbox:{tmp_path}/bot.py")
    assert set(capfd.readouterr().err.splitlines()) == {"[2Jé"}


def test_trials_accept_a_sound_bot():
    error, seconds = trial.try_out(python(""), [GAMES["sumo"]])
    assert error is None
    assert seconds > 0


def test_trials_tell_where_a_bot_failed_and_what_it_had_printed():
    body = "print('seat', view['seat'])\nif view['seat'] == 1: return {'type': 'accept_draw'}"
    error, _ = trial.try_out(python(body), [GAMES["sumo"]])
    assert error.startswith("It failed in trial game 2 of Sumo!, at its decision 1. ")
    assert error.endswith("It had printed:\nseat 1")


def test_trials_of_a_slow_bot_end_early(monkeypatch):
    monkeypatch.setattr(trial, "MOST_FUEL", 1)
    assert trial.try_out(python("assert view['seat'] == 0"), [GAMES["sumo"]])[0] is None


def test_an_answer_is_the_json_that_the_bot_returned():
    assert json.dumps(ask(python("return (legal[0], 'é')")).answer).endswith('"\\u00e9"]')
