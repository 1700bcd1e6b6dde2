"""One stream for an account, with each player on another process."""

from tachiai_matchmaker.stores.redis.scripts import key
from tests.harness.waiting import wait_until
from tests.matchmaker.driving import TAG, AccountStream, challenge, mover_first


def test_a_client_can_play_a_whole_match_from_the_stream_alone(cluster):
    ada, bob = cluster.players()
    with AccountStream(ada) as stream:
        assert stream.opening() == []
        offer = bob.post("/v1/challenges", {"game": "face-to-face", "opponent": ada.name})
        assert stream.next() == {"type": "challenge", "challenge": offer}
        id = ada.post(f"/v1/challenges/{offer['id']}/accept")["match"]
        match, told = bob.match(id), []
        while match["status"] == "live":
            if match["to_move"] == bob.match(id)["seat"]:
                match = bob.act(bob.match(id))
            else:
                turn = stream.until("your_turn")["match"]
                told.append(turn["version"] == match["version"])
                match = ada.act(turn)
        assert told
        assert all(told)
        assert stream.until("match_over")["match"] == ada.match(id)


def test_a_stream_opens_with_all_that_waits(cluster):
    ada, bob = cluster.players()
    id = challenge(ada, bob)
    mover, other = mover_first(id, ada, bob)
    offer = other.post("/v1/challenges", {"game": "sumo", "opponent": mover.name})
    ticket = mover.queue(humans_only=True)
    with AccountStream(mover) as stream:
        opening = {event["type"]: event for event in stream.opening()}
        assert opening.keys() == {"ticket", "your_turn", "challenge"}
        assert opening["your_turn"]["match"]["view"] == mover.match(id)["view"]
        declined = mover.post(f"/v1/challenges/{offer['id']}/decline", {"reason": "Busy."})
        assert declined["decline_reason"] == "Busy."
        assert stream.next() == {"type": "challenge_closed", "challenge": declined}
        cancelled = mover.delete(f"/v1/tickets/{ticket['id']}")
        assert stream.next() == {"type": "ticket", "ticket": cancelled}
    with AccountStream(other) as stream:
        (event,) = stream.opening()
        assert (event["type"], event["match"]["legal_actions"]) == ("match_live", [])
        assert event["match"]["view"] == other.match(id)["view"]


def test_a_stream_tells_of_its_tickets_match_and_shows_up_for_it(cluster):
    cluster.empty_queues()
    ada, bob = cluster.players()
    with AccountStream(ada) as stream:
        stream.opening()
        ada.queue()
        assert stream.next()["ticket"]["status"] == "waiting"
        bob.queue()
        id = stream.next()["ticket"]["match"]
        assert stream.next()["match"]["id"] == id
    bob.match(id)
    cluster.pass_time(31)
    assert bob.match(id)["status"] == "live"


def test_a_process_is_sent_news_only_of_what_its_clients_wait_for(cluster):
    ada, bob = cluster.players()
    watched, other = challenge(ada, bob), challenge(ada, bob)

    def listeners(id):
        return cluster.redis.pubsub_numsub(key("news", id))[0][1]

    with cluster.redis.pubsub() as overheard, cluster.anyone.stream(watched) as stream:
        overheard.psubscribe(key("news"))
        assert overheard.get_message(timeout=30)["type"] == "psubscribe"
        lines = stream.iter_lines()
        next(lines)
        wait_until(lambda: listeners(watched) == 1)
        ada.resign(other)
        assert listeners(other) == 0
        overheard.ping()
        assert overheard.get_message(timeout=30)["type"] == "pong"
        ada.resign(watched)
        assert any("game_over" in line for line in lines)
    wait_until(lambda: listeners(watched) == 0)


def test_players_are_online_in_every_process_until_they_have_been_silent(cluster):
    robot = cluster.anyone.sign_up(bot=True)
    elsewhere = cluster.anyone.at(cluster.clients[1])

    def listed(query):
        return robot.name in [one["name"] for one in elsewhere.get(f"/v1/players?{query}")["items"]]

    assert not elsewhere.get(f"/v1/players/{robot.name}")["online"]
    robot.get("/v1/me")
    wait_until(lambda: listed("bot=true&online=true"))
    assert not listed("bot=false&online=true")
    assert not listed("bot=true&online=false")
    cluster.redis.zincrby(key("seen", "bots"), -31_000, f"{robot.name} {robot.id}")
    wait_until(lambda: listed("bot=true&online=false"))
    assert not listed("online=true")


def test_a_stream_tells_of_each_change_at_a_table(cluster):
    ada, bob, eve = cluster.players(3)
    with AccountStream(bob) as stream:
        stream.opening()
        table = ada.post("/v1/challenges", {"game": TAG, "seats": [ada.name, bob.name, None, None]})
        assert stream.next() == {"type": "challenge", "challenge": table}
        for player in (eve, bob):
            table = player.post(f"/v1/challenges/{table['id']}/accept")
            assert stream.next() == {"type": "challenge", "challenge": table}
        table = ada.post(f"/v1/challenges/{table['id']}/seats", {"player": "random"})
        told = {event["type"]: event for event in (stream.next(), stream.next())}
        assert told.pop("challenge_closed")["challenge"] == table
        assert [event["match"]["id"] for event in told.values()] == [table["match"]]
    ada.resign(table["match"])
