"""From code on the page to a nightly report, and from there to a lost match's prints."""

import re

import pytest
from playwright.sync_api import expect

from tests.harness.up import Up
from tests.web.hosting import BROKEN, CHECK_SECONDS, FIRST, FLAKY, finished, gauntlet, upload
from tests.web.players import Player, new_name
from tests.web.visitor import PHONE, Visitor

pytestmark = pytest.mark.timeout(900)


def send(visitor, verdict):
    visitor.press(visitor.button("Send the bot"))
    expect(visitor.find("main")).to_contain_text(verdict, timeout=CHECK_SECONDS * 1000)


def pick(visitor, files):
    chosen = [{"name": name, "mimeType": "text/plain", "buffer": it} for name, it in files.items()]
    visitor.page.get_by_label("Open files").set_input_files(chosen)


def shorten(route):
    """Lets a new gauntlet through with a tenth of its games."""
    asked = route.request.post_data_json
    route.continue_(post_data=asked | {"games": asked["games"] // 10})


@pytest.mark.slow
def test_a_newcomer_goes_from_the_example_to_the_prints_of_a_lost_match(server, visit):
    visitor, name = visit(), new_name("bot")
    visitor.press(visitor.find("nav a", has_text="Bots"))
    visitor.find("#bot-name").fill(name)
    visitor.find("#name").fill(new_name())
    send(visitor, "was accepted")
    visitor.press(visitor.button("Edit the code"))
    expect(visitor.find("#code")).to_have_value(re.compile(r"context\.playouts"))
    visitor.find("#code").fill(FLAKY)
    send(visitor, "was accepted")
    expect(visitor.find(".programs .tag")).to_have_text(["playing", "accepted"])

    visitor.page.route("**/v1/tournaments", shorten)
    visitor.press(visitor.find(".nightly[data-game=sumo] button"))
    expect(visitor.find(".now")).to_be_visible()
    run = finished(Player(server), visitor.page.url.rpartition("/")[2])
    assert (run["repeat"], run["progress"]["done"]) == ("daily", 12)
    visitor.open(f"bots/{name}").sees("Starts", ".nightly[data-game=sumo]")
    expect(visitor.find(".nightly[data-game=sumo] button")).to_have_count(0)
    visitor.press(visitor.link("The latest report"))
    expect(visitor.link("Error in its code")).to_have_count(10)
    assert "my secret plan" not in visitor.page.content()
    visitor.link("Error in its code").first.click()

    visitor.sees("ValueError: my secret plan", ".prints")
    visitor.sees(f"{name} failed here")
    visitor.page.keyboard.press("Home")
    expect(visitor.find(".prints .faults")).to_have_count(0)
    visitor.press(visitor.button("To the failure"))
    visitor.sees("my secret plan", ".prints")
    visitor.press(visitor.button("Its previous print"))
    expect(visitor.find(".prints .faults")).to_have_count(0)
    visitor.sees("<b>thinking</b>", ".prints")


@pytest.mark.slow
def test_only_its_owner_sees_more_of_a_fault_than_its_kind(server, visit):
    owner, other, name = Player(server), Player(server), new_name("bot")
    upload(other, name, BROKEN)
    upload(owner, name, FLAKY)
    run = gauntlet(owner, name)

    for player in (None, other):
        visitor = visit(f"tournaments/{run['id']}", player=player)
        visitor.press(visitor.find(".losses a").first)
        visitor.sees(f"{name} failed here: Error in its code.")
        expect(visitor.find(".prints")).to_have_count(0)
        assert "my secret plan" not in visitor.page.content()
    visitor.open(f"players/{name}").sees(f"The server runs this bot for {owner.name}")

    visitor = visit(f"bots/{name}", player=owner, device=PHONE)
    visitor.page.get_by_label("Failed 2").check()
    visitor.press(visitor.find(".recent a").first)
    expect(visitor.find(".prints .faults")).to_be_in_viewport()
    assert visitor.sideways_scroll() == 0


@pytest.mark.slow
def test_a_rejected_version_keeps_its_code_and_leaves_the_last_good_one_playing(server, visit):
    owner, name = Player(server), new_name("bot")
    good = upload(owner, name, FIRST, accept=["bots", "student-1"])
    visitor = visit(f"bots/{name}", player=owner)
    visitor.press(visitor.button("Edit the code"))
    visitor.find("#code").fill(BROKEN)
    send(visitor, f"It was rejected. Version {good['version']} still plays.")

    visitor.page.reload()
    visitor.sees("SyntaxError", ".editor")
    expect(visitor.find("#code")).to_have_value(BROKEN)
    visitor.press(visitor.button("Go to line 2 of main.py"))
    expect(visitor.find("#code")).to_have_js_property("selectionStart", BROKEN.index("    return"))
    assert owner.get("/v1/programs")["items"][0]["accept"] == ["bots", "student-1"]
    visitor.press(visitor.button("Play it at Sumo"))
    match = owner.match(visitor.match_id())
    assert match["players"][1 - match["seat"]]["bot_version"] == good["version"]
    owner.resign(match)

    visitor.open(f"bots/{name}")
    for left in (1, 0):
        visitor.press(visitor.button("Delete version").first)
        visitor.press(visitor.find("dialog .primary"))
        expect(visitor.find(".programs li")).to_have_count(left)
    visitor.sees("A new bot")
    assert owner.get("/v1/programs")["items"] == []


@pytest.mark.slow
def test_the_javascript_example_is_accepted_and_can_be_a_gauntlets_tested_bot(server, visit):
    owner, name = Player(server), new_name("bot")
    visitor = visit("bots", player=owner, locale="it-IT")
    visitor.page.get_by_label("JavaScript").check()
    visitor.page.get_by_label("Sumo a coppie").uncheck()
    visitor.find("#bot-name").fill(name)
    visitor.press(visitor.button("Invia il bot"))
    expect(visitor.find("main")).to_contain_text("stata accettata", timeout=CHECK_SECONDS * 1000)

    visitor = visit("tournaments/new", player=owner)
    visitor.page.get_by_label("Gauntlet").check()
    expect(visitor.page.get_by_label("Which bot is tested")).to_have_value(name)
    visitor.page.get_by_label("steady").uncheck()
    visitor.find("summary").click()
    visitor.page.get_by_label("Matches in each pairing").select_option("1")
    visitor.press(visitor.button("Create the tournament"))
    visitor.press(visitor.button("Start now"))
    run = finished(owner, visitor.page.url.rpartition("/")[2])
    assert {it["name"]: it["games"] for it in run["standings"]} == {
        name: 2,
        "random": 1,
        "greedy": 1,
    }
    assert not any(it["faults"] for it in run["losses"])

    stranger = visit(f"players/{name}", player=Player(server))
    stranger.excuse("403")
    stranger.press(stranger.button("Challenge"))
    stranger.sees("takes no challenges from you")


@pytest.mark.slow
def test_files_are_read_as_people_save_them(visit, tmp_path):
    visitor, text = visit("bots"), "# perché\nimport plan\n"
    windows = text.replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        pick(visitor, {"My Bot.PY": f"{windows}# {encoding}".encode(encoding)})
        expect(visitor.find("#code")).to_have_value(f"{text}# {encoding}")
    for files, refusal in (
        ({"a.py": b"1", "b.py": b"2"}, "one must be called main.py"),
        ({"bot.zip": b"PK"}, "needs a file that ends in .py"),
        ({"bot.py": b"\0\1"}, "bot.py cannot be read as text"),
        ({"bot.py": b"#" * 300_000}, "at most 256 KiB"),
    ):
        pick(visitor, files)
        visitor.sees(refusal)
        expect(visitor.find("#code")).to_have_value(f"{text}# cp1252")

    for name in ("main.js", "lib/plan.js", "README.md", ".git/a.js", "node_modules/b/b.js"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"// {name}")
    visitor.page.get_by_label("A folder").set_input_files(tmp_path)
    visitor.sees("a bot cannot use them: README.md")
    assert sorted(visitor.find(".editor select").first.inner_text().split()) == [
        "lib/plan.js",
        "main.js",
    ]
    expect(visitor.page.get_by_label("JavaScript")).to_be_checked()


def test_code_outlasts_a_refusal_and_a_reload_but_not_signing_out(server, visit):
    owner = Player(server)
    visitor = visit("bots", player=owner)
    visitor.excuse("409")
    visitor.find("#code").fill(FIRST)
    visitor.find("#bot-name").fill(owner.name)
    send(visitor, "That name is taken")
    visitor.page.reload()
    visitor.press(visitor.button("Start from the example"))
    visitor.press(visitor.button("Cancel"))
    expect(visitor.find("#code")).to_have_value(FIRST)

    visitor.page.evaluate("ownModule('./core/account.js').then((it) => it.account.forget())")
    assert "legal_actions" not in visitor.page.evaluate("JSON.stringify(localStorage)")


@pytest.mark.slow
def test_a_server_that_hosts_no_bots_says_so(browser, tmp_path):
    with Up(tmp_path, hosting="off") as up:
        visitor = Visitor(browser, up.url, Player(up)).open("bots")
        visitor.sees("This server does not run")
        expect(visitor.find("#code")).to_have_count(0)
        assert visitor.leave() == []
