"""What ends and what goes when an account is banned, deleted or purged."""

import contextlib
import zlib

import pytest
from sqlalchemy import select

from tachiai_matchmaker import admin
from tachiai_matchmaker.players import accounts
from tachiai_matchmaker.stores.sql import tables
from tests.matchmaker.driving import CUSTOM, challenge
from tests.matchmaker.tournaments.on_paper import column

DAY = 86_400
BOTS = {"entrants": ["random", "steady"], "games": 20}


def stored(context):
    """All that the database holds, as text."""

    def unpacked(value):
        with contextlib.suppress(TypeError, zlib.error):
            return zlib.decompress(value)
        return value

    with context.engine.connect() as connection:
        every = (connection.execute(select(table)) for table in tables.metadata.sorted_tables)
        return str([[*map(unpacked, row)] for rows in every for row in rows])


@pytest.fixture
def author(anyone):
    bot = anyone.sign_up("author", bot=True)
    bot.call("PATCH", "/v1/me", {"bot_version": "secret-version"})
    return bot


@pytest.mark.parametrize("status", ["banned", "deleted"])
def test_tournaments_end_with_their_organiser_even_if_the_process_then_dies(hall, anyone, status):
    run = hall.started([], "gauntlet", repeat="daily", **BOTS)
    live = hall.live(run)
    # Nothing follows this call's one transaction, so the rest is up to any process's jobs.
    accounts.set_status(hall.context, accounts.named(hall.context, "boss"), status)
    runs = [hall.read(run), hall.read(run["next"], 2 * DAY)]
    assert [(it["status"], it["stop_reason"]) for it in runs] == [("cancelled", "organiser")] * 2
    assert runs[1]["next"] is None
    assert [anyone.match(id)["abort_reason"] for id in live] == ["tournament_cancelled"] * 8


def test_a_deleted_accounts_words_are_unreadable_at_once_and_then_erased(hall, anyone, author, bob):
    terms = {"entrants": ["author", "steady"], "games": 2, "repeat": "daily"}
    ids = []
    for organiser, name in ((author, "secret-title"), (hall.boss, "Kept")):
        id = hall.create("gauntlet", by=organiser, name=name, **terms)["id"]
        for _ in range(2):
            author.post(f"/v1/tournaments/{id}/join")
            organiser.post(f"/v1/tournaments/{id}/start")
            ids.append(id)
            id = hall.play_out(id)["next"]
    ids.append(hall.create(by=author, name="secret-title", ruleset=CUSTOM)["id"])
    bob.post(f"/v1/tournaments/{ids[-1]}/join")
    bob.resign(match := challenge(author, bob))
    forms = ("", "/report.html", "/standings.csv")
    paths = [f"/v1/tournaments/{id}{form}" for id in ids for form in forms]
    paths += [f"/v1/{kind}?tournament={ids[2]}" for kind in ("matches", "records")]
    paths += ["/v1/tournaments?player=bob", f"/v1/matches/{match}", f"/v1/matches/{match}/record"]

    def readable():
        answers = [bob.http.get(path, headers=bob.headers()).raise_for_status() for path in paths]
        return " ".join(answer.text for answer in answers)

    secrets = ("secret-title", "secret-version", "secret-draft")
    assert all(secret in readable() and secret in stored(hall.context) for secret in secrets)
    author.delete("/v1/me")
    assert "secret-" not in readable()
    kept = hall.read(ids[3])
    assert "secret-" not in readable() + stored(hall.context)
    assert (kept["name"], column(kept, "points")[None], len(kept["history"])) == ("Kept", 2, 1)


def test_custom_cards_stay_only_in_the_matches_of_a_player_who_is_still_there(hall, author, bob):
    shared = challenge(author, bob, ruleset=CUSTOM | {"name": "shared-draft"})
    practice = author.post("/v1/matches", {"game": "sumo", "bot": "random", "ruleset": CUSTOM})
    run = hall.create("gauntlet", by=author, ruleset=CUSTOM, **BOTS)
    author.post(f"/v1/tournaments/{run['id']}/start")
    private = [practice["id"], *hall.live(run)]
    author.delete("/v1/me")
    hall.run_jobs()
    for id in private:
        bob.get(f"/v1/matches/{id}", "not_found")
    assert bob.match(shared)["ruleset"]["name"] == "shared-draft"
    assert "secret-draft" not in stored(hall.context)
    bob.delete("/v1/me")
    hall.run_jobs()
    assert "-draft" not in stored(hall.context)


def test_the_operator_cancels_anybodys_tournament_with_its_repeats(hall, server, anyone):
    run = hall.started([], "gauntlet", repeat="daily", **BOTS)
    live = hall.live(run)
    assert admin.cancel_tournament(server.settings, run["id"]) == [run["id"], run["next"]]
    assert {anyone.match(id)["status"] for id in live} == {"aborted"}
    assert hall.read(run["next"])["stop_reason"] == "operator"
    with pytest.raises(admin.AdminError, match="over already"):
        admin.cancel_tournament(server.settings, run["id"])


@pytest.mark.parametrize("is_banned", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_a_purge_leaves_the_account_and_other_players_matches(hall, server, author, bob, is_banned):
    own = hall.create("gauntlet", by=author, name="secret-title", repeat="daily", **BOTS)
    author.post(f"/v1/tournaments/{own['id']}/start")
    live, others = hall.live(own), hall.create()
    author.post(f"/v1/tournaments/{others['id']}/join")
    bob.resign(match := challenge(author, bob))
    if is_banned:
        admin.ban(server.settings, "author")

    id, counts = admin.purge(server.settings, "author")
    assert (id, counts["tournaments"], counts["bot versions"]) == (author.id, 2, 1)
    assert "secret-" not in stored(hall.context)
    bob.get(f"/v1/tournaments/{own['id']}", "not_found")
    for id in live:
        bob.get(f"/v1/matches/{id}", "not_found")
    assert (hall.read(others)["standings"], bob.match(match)["status"]) == ([], "finished")
    author.get("/v1/me", 401 if is_banned else 200)
    assert not any(admin.purge(server.settings, "author")[1].values())
