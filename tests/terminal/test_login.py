"""`tachiai login` and `logout` on a real server, approved as the page does it."""

import json
import re
import secrets
import signal
import time
from types import SimpleNamespace
from urllib.parse import unquote

import pytest

from tachiai import ApiError, Client, _accounts
from tachiai_terminal import logins, saved_tokens
from tachiai_terminal.saved_tokens import Login, SavedToken
from tests.cli.connected import new_player
from tests.harness.parts import TACHIAI, environment
from tests.harness.ports import free_port
from tests.harness.process import Process
from tests.harness.up import Up
from tests.harness.waiting import PATIENCE, wait_until

CODE = re.compile(r"\b[A-Z]{4}-[A-Z]{4}\b")


@pytest.fixture(scope="module")
def up(tmp_path_factory):
    """These tests sign up more players than one address may."""
    with Up(tmp_path_factory.mktemp("up"), rate_limits="off") as server:
        yield server


def answer(owner, code, allow=True):
    owner.request("POST", "/v1/consents/device", {"user_code": code, "allow": allow})


@pytest.fixture
def run(terminal, up):
    return lambda *words, **keys: terminal.run(*words, "--url", up.url, **keys)


@pytest.fixture
def log_in(run, monkeypatch):
    """The owner answers as soon as the code is shown, so the first poll need not wait."""
    clock = SimpleNamespace(sleep=lambda _: None, monotonic=time.monotonic)
    monkeypatch.setattr(_accounts, "time", clock)

    def log_in(owner, *options, allow=True):
        monkeypatch.setattr(logins, "_show", lambda _, code: answer(owner, code, allow))
        return run("login", *options)

    return log_in


@pytest.fixture
def connect(run):
    def connect(*more, matches=0):
        options = ("--game", "face-to-face", "--bot-after", 0, "--matches", matches)
        return run("connect", "random", *options, *more)

    return connect


@pytest.fixture
def organiser(run):
    """Makes a tournament, and returns who organises it."""

    def organiser(*more):
        status, said = run("tournament", "create", "--game", "sumo", "--json", *more)
        assert status == 0, said
        return json.loads(said.splitlines()[0])["organiser"]["name"]

    return organiser


def applications(owner):
    return [token for token in owner.tokens() if token["application"]]


def saved_files():
    return {path: path.read_bytes() for path in saved_tokens.folder().iterdir()}


def new_name():
    return f"ada-{secrets.token_hex(4)}"


def test_after_a_login_play_and_tournament_act_for_that_account(
    up, terminal, run, log_in, organiser
):
    ada = new_player(up.url)
    status, said = log_in(ada)
    assert (status, f"as {ada.name}." in said) == (0, True)
    [token], [login] = applications(ada), saved_tokens.logins(up.url)
    assert token["scopes"] == ["read", "play", "organise", "programs"]
    assert (login.path.stat().st_mode & 0o777, login.token in said) == (0o600, False)
    assert run("play", "--game", "face-to-face", "--bot", "greedy", typed=terminal.newcomer)[0] == 0
    wait_until(lambda: list(ada.matches(player=ada.name, status="finished")), "the match")
    assert organiser() == organiser("--name", ada.name.upper()) == ada.name
    assert list(saved_files()) == [login.path]


def test_connect_plays_for_a_bots_login_and_a_person_keeps_the_rest(up, log_in, connect, organiser):
    ada, earlier, bot = new_player(up.url), new_player(up.url, True), new_player(up.url, True)
    for owner in (ada, earlier, bot):
        log_in(owner)
    status, said = connect(matches=1)
    assert (status, f"as {bot.name} on" in said, "Rating" in said) == (0, True, True)
    assert f"as {earlier.name} on" in connect("--name", earlier.name)[1]
    assert organiser() == ada.name


def test_a_bot_plays_on_a_persons_login_only_by_name_and_says_so(up, log_in, connect):
    ada = new_player(up.url)
    log_in(ada)
    status, said = connect()
    assert (status, "as my-random" in said, f"--name {ada.name}" in said) == (0, True, True)
    status, said = connect("--name", ada.name)
    assert (status, f"as {ada.name} on" in said, "a person's account" in said) == (0, True, True)


def test_a_name_and_a_token_in_the_environment_win(up, log_in, organiser, monkeypatch):
    ada, bea, name = new_player(up.url), new_player(up.url), new_name()
    log_in(ada)
    assert (organiser("--name", name), organiser()) == (name, ada.name)
    monkeypatch.setenv("TACHIAI_TOKEN", bea.token)
    assert "TACHIAI_TOKEN is set" in log_in(ada)[1]
    assert organiser() == bea.name


def test_login_and_logout_leave_the_token_from_signing_up_alone(up, run, log_in, organiser):
    name = organiser("--name", new_name())
    owner, before = Client(up.url, saved_tokens.load(up.url, name).token), saved_files()
    for _ in range(2):
        log_in(owner)
        assert len(applications(owner)) == 1
    assert run("logout") == (0, f"Logged {name} out of {up.url}.\n")
    assert (saved_files(), applications(owner), organiser()) == (before, [], name)
    assert "not logged in" in run("logout")[1]


def test_logout_ends_only_the_login_that_is_named(up, run, log_in):
    ada, bea = new_player(up.url), new_player(up.url)
    for owner in (ada, bea):
        log_in(owner)
    assert run("logout", "--name", bea.name)[0] == 0
    assert [login.name for login in saved_tokens.logins(up.url)] == [ada.name]
    assert (len(applications(ada)), len(applications(bea))) == (1, 0)


def test_logout_forgets_a_token_that_it_cannot_revoke_and_says_so(terminal):
    url = f"http://127.0.0.1:{free_port()}"
    saved_tokens.require_writable()
    saved_tokens.save_login(Login(url, "ada", "token", False, 1))
    status, said = terminal.run("logout", "--url", url)
    assert (status, "not revoked" in said, saved_files()) == (1, True, {})


def test_a_revoked_login_signs_nobody_up(up, run, log_in, connect):
    bot = new_player(up.url, bot=True)
    log_in(bot)
    bot.revoke_token(applications(bot)[0]["id"])
    before = saved_files()
    for status, said in (connect(), connect("--name", bot.name), run("play", "--game", "sumo")):
        assert (status, f"Run `tachiai login --url {up.url}`" in said) == (2, True)
    assert saved_files() == before


def test_a_revoked_token_from_signing_up_gives_way_to_a_login_and_never_to_a_stranger(
    up, run, log_in, organiser
):
    ada = new_player(up.url)
    saved_tokens.require_writable()
    for label in (ada.name, "usual guest"):
        saved_tokens.save(SavedToken(up.url, ada.name, "revoked"), label)
    status, said = run("tournament", "create", "--game", "sumo")
    assert (status, f"saved for {ada.name}. Run `tachiai login" in said) == (2, True)
    log_in(ada)
    assert organiser() == organiser("--name", ada.name) == ada.name


def test_a_taken_name_points_at_login(up, connect):
    status, said = connect("--name", new_player(up.url).name)
    assert (status, f"`tachiai login --url {up.url}`" in said) == (2, True)


def test_a_missing_scope_is_named_with_its_cure(up, run, log_in, connect):
    bot = new_player(up.url, bot=True)
    log_in(bot, "--scope", "read")
    bot.practice("sumo", "random")
    for scope, (status, said) in [
        ("organise", run("tournament", "create", "--game", "sumo")),
        ("play", run("play", "--game", "sumo")),
        ("play", connect()),
    ]:
        assert (status, f"lacks the scope {scope}. Run `tachiai login" in said) == (2, True)


def test_a_login_that_is_denied_or_asks_too_much_saves_nothing(up, log_in):
    ada = new_player(up.url)
    assert log_in(ada, allow=False) == (1, "tachiai: The login was denied in the browser.\n")
    for scope in ("account", "plya"):
        status, said = log_in(ada, "--scope", scope)
        assert (status, said.count("\n"), "organise" in said) == (2, 1, True)
    assert saved_files() == {}


def test_a_damaged_login_is_reported_and_not_passed_over(up, log_in, connect):
    log_in(new_player(up.url, bot=True))
    [path] = saved_files()
    path.write_text("{")
    status, said = connect()
    assert (status, str(path) in said) == (2, True)


def test_a_link_takes_an_account_that_signed_up_here_to_a_browser(up, run, connect):
    name = new_name()
    assert (run("login", "--link", "--name", name)[0], run("login", "--link")[0]) == (2, 2)
    connect("--name", name)
    status, link = run("login", "--link", "--name", name)
    found = re.fullmatch(rf"{up.url}/#/sign-in/(\S+)/(\S+)\n", link)
    with Client(up.url) as browser:
        redeemed = {"name": unquote(found[1]), "code": found[2]}
        browser.token = browser.request("POST", "/v1/sessions", redeemed)["token"]
        browser.set_password("correct horse")
        with pytest.raises(ApiError, match="unauthorized"):
            browser.request("POST", "/v1/sessions", redeemed)
    status, said = run("login", "--link", "--name", name)
    assert (status, "password" in said) == (2, True)
    assert f"as {name} on" in connect()[1]


@pytest.mark.slow
@pytest.mark.parametrize("approves", [True, False])
def test_the_real_command_shows_a_code_and_waits_for_approval_or_ctrl_c(up, tmp_path, approves):
    ada, env = new_player(up.url), environment() | {"XDG_CONFIG_HOME": str(tmp_path)}
    with Process([*TACHIAI, "login", "--url", up.url], tmp_path / "login.log", env=env) as login:
        code = wait_until(lambda: CODE.search(login.output()), "the code")[0]
        assert f"{up.url}/device\n" in login.output()
        if approves:
            answer(ada, code)
        status = login.popen.wait(PATIENCE) if approves else login.stop(signal.SIGINT)
        assert (status, "Traceback" in login.output()) == (0 if approves else 130, False)
    assert len(list(tmp_path.rglob("*.json"))) == approves
