"""A game from another package, in the terminal and the Python client."""

import json
import re
import secrets
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from rich.console import Console

import tachiai
from tachiai_terminal.board import Cast, NotUnderstood
from tachiai_terminal.plain_board import PlainBoard
from tachiai_terminal.story import result_line
from tests.cli.connected import at_random, new_player
from tests.client.scripted_server import ScriptedServer, problem
from tests.harness.outside_games import register
from tests.harness.waiting import wait_until

BOARD = PlainBoard({}, Cast(("ada", "bob", "cy"), 0, ((0,), (1,), (2,))))
ACTIONS = [
    {"type": "end_turn"},
    {"type": "bid", "chips": 1},
    {"type": "bid", "chips": 10},
    {"to": 2},
]


def first(screen):
    return "1"


def draft(view=None, actions=ACTIONS):
    match = {"view": {"game": "any", "seat": 0, **(view or {})}, "legal_actions": actions}
    return BOARD.draft(None, match)


@pytest.fixture
def on_server(up_with_games):
    return "--url", up_with_games.url, "--name", f"ada-{secrets.token_hex(4)}"


@pytest.mark.parametrize(
    ("game", "seats"),
    [("kuhn-poker", "Seat 1: greedy.\n"), ("high-card", "Seat 1: greedy 1. Seat 2: greedy 2.\n")],
)
def test_it_is_played_offline_and_replayed(terminal, monkeypatch, game, seats):
    register(monkeypatch, game)
    options = ("--game", game, "--bot", "greedy", "--seed", "1", "--record", "r.json")
    status, played = terminal.run("play", *options, typed=first)
    assert (status, f"Seat 0: You. {seats}" in played) == (0, True)
    assert re.search(r"\n  card: \w+\n", played)
    assert re.search(r"wins?: (more chips|high card)\.|Nobody wins \(level chips\)", played)
    assert "Seat 1 is dealt a card. (" not in played
    status, told = terminal.run("replay", "r.json")
    assert (status, "Verified" in told) == (0, True)


def test_a_seat_sees_its_own_private_events_and_a_review_names_the_actions(terminal, monkeypatch):
    register(monkeypatch, "kuhn-poker")
    options = ("--game", "kuhn-poker", "--bot", "steady", "--seed", "1", "--record", "r.json")
    _, played = terminal.run("play", *options, typed=first)
    assert re.search(r"Seat 0 is dealt a card\. \(card \w+\)\nSeat 1 is dealt a card\.\n", played)
    assert "Seat 1 is dealt a card. (card " in terminal.run("replay", "r.json")[1]
    status, said = terminal.run("review", "r.json")
    assert status == 0
    assert re.search(r"decision \d+ \(index \d+\), (check|fold|bet|call)", said)


def test_a_game_that_raises_offline_gets_a_line_and_no_traceback(terminal, monkeypatch):
    register(monkeypatch, "brittle")
    status, said = terminal.run("play", "--game", "brittle", "--bot", "random", typed=first)
    assert (status != 0, "Traceback" in said) == (True, False)
    assert "The game brittle failed while applying an action." in said


def test_any_view_is_laid_out_and_none_of_a_games_text_reaches_the_terminal_raw():
    view = {"top_card": "[red]\x1b[2J", "open": False, "players": [{"hand": [1, 2]}, {"hand": []}]}
    console = Console(width=80)
    with console.capture() as shown:
        console.print(BOARD.show(draft(view, [*ACTIONS, {"type": "\x1b", "\x07": None}])))
        console.print(BOARD.tell({"type": "said", "seat": 0, "text": "\x1b", "private": ["\x9b"]}))
    assert shown.get().splitlines() == [
        "You are seat 0.",
        "  top card: [red]\ufffd[2J",
        "  open: no",
        "  players:",
        "    0:",
        "      hand: 1, 2",
        "    1: hand none",
        "Type an action's number:",
        "  1  end turn",
        "  2  bid: chips 1",
        "  3  bid: chips 10",
        "  4  to 2",
        "  5  \ufffd: \ufffd none",
        "\ufffd (\ufffd)",
    ]


@pytest.mark.parametrize(("line", "index"), [("4", 3), ("END", 0), ("bid: chips 1", 1)])
def test_an_action_is_chosen_by_its_number_or_its_words(line, index):
    BOARD.read(line, chosen := draft())
    assert (chosen.actions, chosen.complete) == ([ACTIONS[index]], True)


@pytest.mark.parametrize("line", ["", "0", "5", "bid", "9" * 5000])
def test_an_unclear_action_is_never_guessed(line):
    with pytest.raises(NotUnderstood, match="from 1 to 4"):
        BOARD.read(line, draft())


def test_winners_need_not_be_one_side():
    line = result_line(BOARD, {"result": {"winners": [2, 0], "reason": "shared_{pot}"}})
    assert line.plain == "You and cy win: shared {pot}."


def test_python_has_its_rules_and_house_bots_and_refuses_an_encoding(monkeypatch):
    register(monkeypatch, "high-card")
    state, bot = tachiai.game("high-card").new("1"), tachiai.house_bot("greedy", "high-card")
    assert bot(state.view(0), state.legal_actions()) in state.legal_actions()
    for needs_it in (tachiai.env, tachiai.encoding):
        with pytest.raises(tachiai.InvalidInput, match="High card has no encoding for learning"):
            needs_it("high-card")


def test_a_games_failure_is_not_sent_again_and_never_loops():
    live = {"id": "m", "status": "live", "seat": 0, "to_move": 0, "version": 1, "view": {}}
    live |= {"legal_actions": ACTIONS, "clock": {"remaining": [9, 9]}}
    with ScriptedServer(live, problem(500, "game_failed"), live) as server:
        with pytest.raises(tachiai.ApiError, match="game_failed"):
            tachiai.Client(server.url).play_match("m", at_random)
        assert [seen.method for seen in server.seen] == ["GET", "POST", "GET"]


@pytest.mark.slow
class TestOnAServer:
    """This process has none of the server's outside games, unless a test registers one."""

    def test_the_operator_is_told_once_of_each_game_that_failed_to_load(self, up_with_games):
        logs = up_with_games.logs()
        for said in (up_with_games.output(), logs["server"], logs["live-worker"]):
            assert said.count("The game crowded failed while loading. It has 5 seats") == 1
            assert said.count("The game unloadable failed while loading. ModuleNotFound") == 1

    def test_a_person_plays_it_without_its_rules(self, terminal, on_server):
        options = ("--game", "kuhn-poker", "--bot", "greedy", "--ruleset", "standard")
        status, said = terminal.run("play", *options, *on_server, "--record", "r.json", typed=first)
        assert (status, "Kuhn poker against greedy" in said) == (0, True)
        assert json.loads(Path("r.json").read_text())["result"]["reason"].endswith("_chips")
        status, said = terminal.run("play", "--game", "kuhn-pokr", *on_server)
        assert (status, 'Did you mean "kuhn-poker"' in said) == (2, True)

    def test_a_person_invites_two_who_each_play_for_themselves(self, terminal, on_server):
        friend = new_player(on_server[1])

        def accept_and_play():
            (table,) = wait_until(lambda: friend.me()["tables"])
            return friend.play_match(friend.accept(table["id"])["match"], at_random)

        with ThreadPoolExecutor(1) as pool:
            played = pool.submit(accept_and_play)
            options = ("--game", "high-card", "--invite", f"{friend.name},random")
            status, said = terminal.run("play", *options, *on_server, typed=first)
        assert (status, played.result()["result"]["reason"]) == (0, "high_card")
        assert f"{on_server[3]} against {friend.name} (invited) against random" in said

    def test_a_person_hears_that_the_game_failed_and_no_hidden_card(self, terminal, on_server):
        options = ("--game", "brittle", "--bot", "random")
        status, said = terminal.run("play", *options, *on_server, typed=first)
        assert (status, "secret" in said) == (0, False)
        assert said.endswith("The match was aborted: the game failed.\n")

    def test_a_client_plays_on_after_a_match_that_its_game_aborted(self, up_with_games):
        client = new_player(up_with_games.url, bot=True)
        assert client.play("brittle", at_random, bot_after=0)["abort_reason"] == "game_failed"
        played = client.play_many(["brittle", "kuhn-poker"], at_random, bot_after=0, matches=2)
        assert [match["status"] for match in played] == ["aborted", "finished"]

    @pytest.mark.parametrize("bot", ["bot.py", "greedy"])
    def test_connect_outlasts_a_game_that_fails(self, terminal, on_server, monkeypatch, bot):
        Path("bot.py").write_text("def choose(view, legal_actions):\n    return legal_actions[0]\n")
        games = ("--game", "brittle", "--game", "kuhn-poker")
        command = ("connect", bot, *games, "--bot-after", 0, "--matches", 2, *on_server)
        if bot == "greedy":
            assert "needs the rules of brittle on this computer" in terminal.run(*command)[1]
            register(monkeypatch, "brittle")
            register(monkeypatch, "kuhn-poker")
        status, said = terminal.run(*command)
        assert status == 0
        assert re.search(r"aborted against \w+ \(game_failed\)\..*_chips\)", said, re.DOTALL)

    def test_a_tournament_of_it_is_followed_to_its_end(self, terminal, on_server):
        terms = ("--game", "kuhn-poker", "--system", "round-robin", "--at", "now", "--follow")
        status, said = terminal.run("tournament", "create", "greedy", "random", *terms, *on_server)
        assert (status, "Kuhn poker round-robin" in said, "Finished." in said) == (0, True, True)
        status, said = terminal.run("tournament", "create", "--game", "high-card", *on_server)
        assert (status, "no queue or tournaments" in said) == (2, True)


def test_a_walkover_names_who_did_not_come():
    line = result_line(BOARD, {"result": None, "abort_reason": "no_show", "left_by": 1})
    assert line.plain == f"A walkover: {BOARD.cast.who(1)} did not come in time."
