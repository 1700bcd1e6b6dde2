import json
import shlex
import sys
from collections import defaultdict
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from random import Random

import pytest

from tachiai.bots import playouts_from
from tachiai_lab.duel.plan import duel_plan
from tachiai_lab.seats import isolation
from tachiai_lab.seats.game_loop import play_game
from tachiai_lab.seats.isolation import isolated_player
from tachiai_lab.seats.loading import check_bot
from tachiai_lab.seats.players import Fault, HousePlayer, Prompt
from tachiai_lab.seats.versions import version_of
from tachiai_shared.games import InvalidInput
from tachiai_shared.games.records import replay
from tachiai_shared.games.registry import GAMES
from tests.harness.waiting import PATIENCE, wait_until
from tests.lab.runs import cut, play_chunk
from tests.lab.test_isolation import ended
from tests.shared.games.kits import KITS, random_game

#: Runs the line that the view holds, and then answers with its own process id.
OBEDIENT = """
while read -r line; do
  id=${line#*:}; id=${id%%,*}
  code=${line#*'"do":"'}; eval "${code%%'"'*}"
  echo "{\\"id\\": $id, \\"actions\\": [$$, ${child:-0}]}"
done
echo goodbye
"""
RECORDING = """
import json, os, sys
with open(sys.argv[1], "a") as log:
    for line in sys.stdin:
        asked = json.loads(line)
        print(json.dumps(asked | {"pid": os.getpid()}), file=log, flush=True)
        print(json.dumps({"id": asked["id"], "actions": asked["legal_actions"][:1]}))
"""
RECORDING_FUNCTION = """
import json, os, pathlib

def choose(view, legal_actions, context):
    asked = {"view": view, "events": context.events, "match": context.match, "pid": os.getpid()}
    with pathlib.Path(__file__).with_name("log").open("a") as log:
        print(json.dumps(asked), file=log)
    context.events.clear()
    return legal_actions[0]
"""


def command(*words):
    return "cmd:" + shlex.join(map(str, words))


@pytest.fixture
def seat():
    with ExitStack() as stack:

        @cache
        def seat(spec, game=None, side=None):
            if spec == "random":
                return HousePlayer(spec, game)
            player = isolated_player(spec, PATIENCE)
            stack.callback(player.close)
            return player

        yield seat


def do(player, code=":", seconds=None, padding=""):
    view = {"game": "sumo", "do": code, "padding": padding}
    return player.choose(Prompt(view, [], list, "g1", None, PATIENCE - seconds if seconds else 0))


def recording(folder, kind="cmd"):
    """The bot, and a function that takes all that it has been asked so far."""
    log = folder / "log"
    (folder / "bot.py").write_text(RECORDING if kind == "cmd" else RECORDING_FUNCTION)

    def asked():
        lines = log.read_text().splitlines()
        log.write_text("")
        return list(map(json.loads, lines))

    path = str(folder / "bot.py")
    return command(sys.executable, "-S", path, log) if kind == "cmd" else path, asked


@pytest.mark.parametrize(
    ("code", "seconds", "kind", "detail"),
    [
        ("exit 7", None, "exited", "exit status 7"),
        ("sleep 600", 0.1, "overran", "took more than"),
        ("echo hello; sleep 600", 1, "overran", 'no JSON object with an "id"'),
        ("yes", None, "illegal_action", "over 16 MiB"),
        ("cat /dev/zero", None, "illegal_action", "over 1 MiB"),
        ("id=99", None, "illegal_action", "id 99, and was asked 2"),
        ("echo $line", None, "illegal_action", 'no "actions"'),
    ],
)
def test_a_command_that_fails_is_replaced_with_its_children(
    seat, capfd, code, seconds, kind, detail
):
    player = seat(command("sh", "-c", OBEDIENT))
    first = do(player, "sleep 600 & child=$!")
    with pytest.raises(Fault) as fault:
        do(player, code, seconds)
    assert fault.value.kind == kind
    assert detail in fault.value.detail
    wait_until(lambda: all(map(ended, first)))
    assert do(player)[0] != first[0]
    assert len(capfd.readouterr().err) < 70_000


def test_other_lines_go_to_standard_error_and_the_end_of_input_ends_the_command(seat, capfd):
    player = seat(command("sh", "-c", OBEDIENT))
    pids = do(player, "echo thinking; echo [1]; echo {}; setsid sleep 600 >&2 & child=$!")
    player.forget()
    assert capfd.readouterr() == ("", "thinking\n[1]\n{}\ngoodbye\n")
    wait_until(lambda: all(map(ended, pids)))


@pytest.mark.parametrize("kind", ["cmd", "python"])
def test_a_bot_inherits_the_environment_without_our_secrets(seat, tmp_path, monkeypatch, kind):
    for name in ("TACHIAI_TOKEN", "TACHIAI_SECRET", "TACHIAI_DATABASE_URL", "MY_MODEL"):
        monkeypatch.setenv(name, "hush")
    spy = tmp_path / "spy.py"
    spy.write_text("import os\nseen = dict(os.environ)\ndef choose(view, legal): return seen\n")
    jq = command("jq", "-c", "--unbuffered", "{id, actions: env}")
    seen = do(seat(jq if kind == "cmd" else str(spy)))
    assert [name for name, value in seen.items() if value == "hush"] == ["MY_MODEL"]


def test_an_answer_may_come_as_a_windows_program_writes_it(seat):
    script = r"""read -r line; printf '\357\273\277{"id": 1, "actions": [5]}\r\n'"""
    assert do(seat(command("sh", "-c", script))) == [5]


def test_a_slow_start_is_not_on_the_clock_and_a_long_question_arrives_whole(seat):
    question = Prompt({"game": "sumo", "do": ":", "more": "x" * 100_000}, [], list, "g1")
    assert seat(command("sh", "-c", f"sleep 2; {OBEDIENT}")).choose(question)
    assert question.spent < 1.5


def test_a_servers_clock_is_told_and_left_to_the_server_to_enforce(seat):
    question = Prompt({"game": "sumo", "do": "sleep 0.2"}, [], list, "g1", clock=0.01)
    assert seat(command("sh", "-c", OBEDIENT)).choose(question)


@pytest.mark.parametrize(
    ("spec", "complaint"),
    [
        ("cmd:", "Put a command after it"),
        ("cmd:node 'bot.js", "No closing quotation"),
        ("cmd:no-such-program", "There is no program no-such-program"),
        (command(__file__), "Name its interpreter first"),
        ("cmd:false", r"never read its input.*exit status 1"),
        ("cmd:yes", "never read its input.*16 MiB"),
        ("cmd:sleep 600", "never read its input.*after 2 s"),
    ],
)
def test_a_command_that_does_not_start_is_bad_input(monkeypatch, spec, complaint):
    def start():
        check_bot(spec)
        do(isolated_player(spec, 0.1), padding="x" * 100_000)

    monkeypatch.setattr(isolation, "START_SECONDS", 2 if "sleep" in spec else PATIENCE)
    with pytest.raises(InvalidInput, match=complaint):
        start()


def test_a_command_that_stops_reading_loses_on_time(seat):
    player = seat(command("sh", "-c", """read -r l; echo '{"id": 1, "actions": []}'; sleep 600"""))
    do(player)
    with pytest.raises(Fault, match="took more than"):
        do(player, seconds=0.1, padding="x" * 1_000_000)


@pytest.mark.parametrize("kind", ["cmd", "function"])
def test_the_two_seats_of_a_side_are_two_processes_that_each_see_one_hand(tmp_path, seat, kind):
    spec, asked = recording(tmp_path, kind)
    plan = cut(duel_plan("sumo-tag", [spec, "random"], games=2, seed="apart", own_bots=True), 1)
    play_chunk(plan, 0, seat)
    by_process = defaultdict(set)
    for question in asked():
        hands = [player["hand"] is not None for player in question["view"]["players"]]
        by_process[question["pid"]].add((question["match"], hands.index(True), sum(hands)))
    assert [len(seen) for seen in by_process.values()] == [1] * 4
    assert {seen.pop()[1:] for seen in by_process.values()} == {(place, 1) for place in range(4)}


@pytest.mark.parametrize("game", [id for id in GAMES if GAMES[id].seats == 2])
@pytest.mark.parametrize("kind", ["cmd", "function"])
def test_a_bot_gets_each_event_of_its_seat_in_order(tmp_path, seat, game, kind):
    spec, asked = recording(tmp_path, kind)
    plan = cut(duel_plan(game, [spec, "random"], games=4, seed="hush", own_bots=True), 2)
    pairs = play_chunk(plan, 0, seat, records=True)["pairs"]
    by_match = defaultdict(list)
    for question in asked():
        by_match[question["match"]].append(question)
    games = [(leg, pair[leg]["record"]) for leg in (0, 1) for pair in pairs]
    for (place, record), questions in zip(games, by_match.values(), strict=True):
        rules = GAMES[game]
        seen = [rules.event_for(event, place) for event in replay(rules, record).events]
        got = questions[-1]["events"]
        if kind == "cmd":
            got = [event for question in questions for event in question["events"]]
            assert len({question["seed"] for question in questions}) == len(questions)
        assert len(got) > len(seen) / 2
        assert got == seen[: len(got)]
        assert record["seed"][:8] not in json.dumps(questions)
    if kind == "cmd":
        pids = [questions[0]["pid"] for questions in by_match.values()]
        assert pids[0] == pids[1] != pids[2] == pids[3]


class StartingFrom:
    """The game, but it starts from that state."""

    def __init__(self, game, state):
        self.game, self.state = game, state

    def __getattr__(self, name):
        return getattr(self.game, name)

    def start(self, seed, ruleset):
        return self.game.load(self.state), []


class Once:
    """Passes one question on, and then gives up."""

    def __init__(self, player):
        self.player, self.begin = player, player.begin

    def choose(self, question):
        self.player.choose(question)

    def forget(self):
        pass


def with_decks_reversed(state):
    if isinstance(state, dict):
        return {
            key: value[::-1] if key == "deck" else with_decks_reversed(value)
            for key, value in state.items()
        }
    return list(map(with_decks_reversed, state)) if isinstance(state, list) else state


@pytest.mark.parametrize("id", GAMES)
@pytest.mark.parametrize("kind", ["cmd", "function"])
def test_twin_games_look_the_same_to_a_bot(tmp_path, seat, id, kind):
    spec, asked = recording(tmp_path, kind)
    kit, players = KITS[id], [Once(seat(spec))]
    players += [HousePlayer("random", id) for _ in range(1, kit.game.seats)]

    def play(state):
        events = []
        game = StartingFrom(kit.game, state)
        outcome = play_game(game, None, players, "s", 0, 0, lambda new, _: events.extend(new))
        told = asked() if outcome.fault else []
        return outcome.actions, events, [question | {"id": 0} for question in told]

    games = [random_game(kit.game, None, f"twins {number}") for number in range(30)]
    states = [state.to_json() for game in games for state, _ in game if state.to_move == 1]
    states = [state for state in states if 0 in state.get("in_ring", [0])]
    secrets = 0
    for state in Random(1).sample(states, min(150, len(states))):
        actions, events, told = play(state)
        twin_actions, twin_events, twin_told = play(with_decks_reversed(state))
        shown = any(kit.shows_a_new_card(event, 0) for event in events + twin_events)
        if told and actions == twin_actions and not shown:
            assert told == twin_told
            secrets += events != twin_events
    assert secrets, "No event held a secret, so nothing was proved"


@pytest.mark.parametrize("spec", ["bot.py", "bot:choose"])
def test_a_version_follows_the_modules_that_a_bot_imports(tmp_path, monkeypatch, spec):
    monkeypatch.chdir(tmp_path)
    imported = {
        "bot.py": "import json, near\ndef choose():\n    from brain.search import best",
        "near.py": "import bot",
        "brain/__init__.py": "",
        "brain/search.py": "from . import tables\nfrom .more.value import *",
        "brain/tables.py": "def broken(:",
        "brain/more/value.py": "from ..cards import CARDS",
        "brain/cards.py": "CARDS = 1",
    }
    for name, source in (imported | {"other.py": "", "brain/unused.py": ""}).items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(source)

    def is_changed_by(file):
        before = version_of(spec)
        file.write_text(f"{file.read_text()}\n# edited")
        return version_of(spec) != before

    assert set(map(str, filter(is_changed_by, Path().rglob("*.py")))) == set(imported)


def test_a_version_follows_the_bots_own_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("team").mkdir()
    for name in ("team/__init__.py", "team/bot.py", "log"):
        Path(name).write_text(f"raise SystemExit('{name}')")
    Path("team/bot.py").chmod(0o755)
    specs = ["team/bot.py", "team.bot:choose", "cmd:sh team/bot.py log", "cmd:team/bot.py log"]
    (before,) = set(map(version_of, specs))
    Path("log").write_text("more")
    assert set(map(version_of, specs)) == {before}
    Path("team/bot.py").write_text("pass")
    (after,) = set(map(version_of, specs))
    assert before != after
    assert (version_of("steady"), version_of("no.such:module")) == ("1", None)
    assert version_of(command("sh", "-c", "x" * 999)) == version_of("cmd:sh")


SEARCHING = """
import json, sys
for line in sys.stdin:
    asked = json.loads(line)
    replies = []
    for request in json.loads(sys.argv[1]):
        choices = [[action] for action in asked["legal_actions"]]
        print(json.dumps({"id": asked["id"], "playouts": {"choices": choices} | request}))
        replies.append(json.loads(sys.stdin.readline()))
    print(json.dumps({"id": asked["id"], "actions": [asked, *replies]}))
"""


def search(seat, *requests, seconds=PATIENCE):
    player = seat(command(sys.executable, "-S", "-c", SEARCHING, json.dumps(requests)))
    state = GAMES["sumo"].new(1)
    view, spent = state.view(state.to_move), PATIENCE - seconds
    player.begin("seed")
    return player.choose(Prompt(view, state.legal_actions(), list, "g1", None, spent))


def test_a_command_gets_playouts_on_new_deals_each_time_and_still_answers(seat):
    asked, *replies = search(seat, {"deals": 50}, {"deals": 50})
    for number, reply in enumerate(replies):
        play_out = playouts_from(asked["view"])
        scores = play_out(asked["legal_actions"], 50, f"{asked['seed']}:{number}")
        assert reply == {"id": asked["id"], "scores": scores}
    assert replies[0] != replies[1]


def test_playouts_take_the_commands_own_time(seat):
    with pytest.raises(Fault, match="took more than"):
        search(seat, *[{"deals": 10_000}] * 1000, seconds=0.1)


def test_a_wrong_request_for_playouts_forfeits_with_its_cause(seat):
    with pytest.raises(Fault, match=r"request for playouts is wrong\. deals: "):
        search(seat, {"deals": 0})
