import pytest

from tachiai_matchmaker.lobby import queues
from tachiai_shared.games.registry import GAMES


def test_two_newcomers_are_paired_at_once(ada, bob):
    first, second = ada.queue(expect=201), bob.queue(expect=201)
    assert (first["status"], second["status"]) == ("waiting", "matched")
    assert ada.ticket(first)["match"] == second["match"]
    match = ada.match(second["match"])
    assert (match["rated"], match["ruleset"]) == (True, "standard")
    assert match["clock"] == {
        "name": "rapid",
        "initial": 600,
        "increment": 5,
        "remaining": [600] * 2,
    }


def test_each_game_and_clock_has_its_own_queue(server, anyone, ada, bob, eve):
    ada.queue(), bob.queue(clock="blitz"), eve.queue("face-to-face")
    server.pass_time(4)
    anyone.sign_up().queue()
    listed = anyone.get("/v1/queues")["items"]
    assert {(q["game"], q["clock"]): (q["waiting"], q["typical_wait"]) for q in listed} == {
        ("sumo", "rapid"): (0, 2),
        ("sumo", "blitz"): (1, None),
        ("face-to-face", "rapid"): (1, None),
        ("face-to-face", "blitz"): (0, None),
    }


def test_distant_ratings_are_paired_once_both_have_waited(server, ada, bob):
    tickets = server.set_standing(ada, rating=2000).queue(), bob.queue()
    server.pass_time(5)
    assert ada.ticket(tickets[0])["status"] == "waiting"
    server.pass_time(10)
    assert ada.ticket(tickets[0])["status"] == "matched"


def test_a_newcomer_is_preferred_to_ones_last_opponent(server, ada, bob, eve):
    ada.resign(server.rated_match(server.set_standing(ada), server.set_standing(bob)))
    assert [player.queue()["status"] for player in (ada, bob, eve)] == ["waiting"] * 2 + ["matched"]


def test_the_same_request_gives_the_same_ticket_until_its_match_is_fetched(ada, bob):
    ticket = ada.queue(bot_after=20)
    assert ada.queue(expect=200, bot_after=20.0) == ticket
    assert ada.queue(expect="already_queued", clock="blitz")["ticket"] == ticket
    id = bob.queue()["match"]
    assert ada.queue(expect=200, bot_after=20)["match"] == id
    ada.events(id)
    assert ada.queue(expect=201)["id"] != ticket["id"]


def test_an_idempotency_key_gives_the_same_ticket_even_later(ada, bob):
    ticket = ada.queue(key="one")
    ada.match(bob.queue(key="one", expect=201)["match"])
    assert ada.queue(key="one", expect=200)["id"] == ticket["id"]
    assert "Idempotency-Key" in ada.queue(key="one", clock="blitz", expect=422)["errors"]


def test_a_cancelled_ticket_is_never_paired(ada, bob):
    path = f"/v1/tickets/{ada.queue()['id']}"
    assert ada.delete(path)["status"] == ada.delete(path)["status"] == "cancelled"
    assert bob.queue()["status"] == "waiting"
    ada.delete(f"/v1/tickets/{ada.queue()['id']}", "already_matched")


def test_a_ticket_is_its_owners_alone(server, ada, bob):
    ticket = ada.queue()
    server.pass_time(29)
    bob.get(f"/v1/tickets/{ticket['id']}", "forbidden")
    bob.delete(f"/v1/tickets/{ticket['id']}", "forbidden")
    server.pass_time(1)
    assert ada.ticket(ticket)["status"] == "expired"


def test_asking_keeps_a_ticket_alive(server, ada):
    ticket = ada.queue()
    for ask in (lambda: ada.ticket(ticket), lambda: ada.get("/v1/me")["ticket"], ada.queue) * 2:
        server.pass_time(29)
        assert ask() == ticket
    server.pass_time(30)
    assert ada.get("/v1/me")["ticket"] is None


def test_the_nearest_house_bot_takes_the_seat_after_20_seconds(server, ada):
    server.set_standing(ada, rating=GAMES["sumo"].ratings["greedy"] + 1)
    ticket = ada.post("/v1/tickets", {"game": "sumo"})
    server.pass_time(19)
    assert ada.ticket(ticket)["status"] == "waiting"
    server.pass_time(1)
    match = ada.match(ada.ticket(ticket)["match"])
    assert match["rated"]
    assert match["players"][1 - match["seat"]]["name"] == "greedy"


def test_humans_only_leaves_out_every_bot(server, anyone, ada, bob):
    ticket = ada.queue(humans_only=True, bot_after=5)
    server.pass_time(1)  # Or she and the bot tie for the longest wait.
    anyone.sign_up(bot=True).queue()
    server.pass_time(25)
    assert ada.ticket(ticket)["status"] == "waiting"
    assert bob.queue()["match"] == ada.ticket(ticket)["match"] is not None


def test_a_queue_longer_than_one_reading_is_paired_to_its_end(server, anyone, monkeypatch):
    monkeypatch.setattr(queues, "_STRETCH", 4)
    for step in range(10):
        server.set_standing(anyone.sign_up(), rating=1000 + 150 * step).queue()
    server.pass_time(10)
    assert len(anyone.get("/v1/matches")["items"]) == 5


def test_one_whose_matches_keep_aborting_waits_and_is_told_why(server, ada, bob):
    for _ in range(3):
        ada.queue(), bob.queue()
        server.pass_time(3)
        bob.match(bob.queue()["match"])
        server.pass_time(30)
    refusal = ada.send("POST", "/v1/tickets", {"game": "sumo"})
    assert (refusal.status_code, refusal.headers["Retry-After"]) == (429, "180")
    assert "aborted" in refusal.json()["detail"]
    bob.queue(expect=201)
    server.pass_time(180)
    ada.queue(expect=201)


@pytest.mark.parametrize(
    "terms",
    [
        {"game": "chess"},
        {"clock": {"initial": 5}},
        {"bot_after": -1},
        {"bot_after": True},
        {"x": 1},
    ],
)
def test_bad_terms_are_refused_by_field(ada, terms):
    assert ada.post("/v1/tickets", {"game": "sumo"} | terms, 422)["errors"].keys() == terms.keys()
