from tests.matchmaker.driving import verified_record

#: The shortest matches.
SHORT = {"ruleset": {"extends": "standard", "name": "short", "max_bouts": 1}}


def test_an_accepted_bot_plays_its_owners_challenge_to_the_end(worker, anyone, ada):
    program = worker.submit(ada)
    id = worker.waiting_match(ada, **SHORT)
    while worker.play_all():
        worker.answer(ada, id)
    record = verified_record(anyone, id)
    assert record["result"]["reason"] not in ("resigned", "timeout")
    assert "fault" not in record
    (results,) = anyone.get("/v1/players/mybot")["versions"]
    assert (results["bot_version"], results["games"]) == (program["version"], 1)


def test_a_gauntlet_is_played_with_nothing_connected_and_no_turn_waits_for_the_poll(worker, hall):
    program = worker.submit(hall.boss)
    made = hall.started([], "gauntlet", games=2, entrants=["mybot", "greedy"], **SHORT)
    worker.play_all()
    ended = hall.read(made)
    assert ended["status"] == "finished"
    (own,) = [row for row in ended["standings"] if row["name"] == "mybot"]
    assert (own["games"], own["bot_version"]) == (2, program["version"])
