from tachiai_shared.house import HOUSE_BOTS
from tests.matchmaker.driving import challenge, mover_first, verified_record


def versions_in(match):
    return {player["name"]: player["bot_version"] for player in match["players"]}


def test_a_match_and_its_record_keep_the_version_that_played(server, anyone, bob):
    robot = anyone.sign_up("robot", bot=True)
    assert robot.call("PATCH", "/v1/me", {"bot_version": "v1"})["bot_version"] == "v1"
    lost, won = server.rated_match(robot, bob), challenge(robot, bob)
    robot.call("PATCH", "/v1/me", {"bot_version": "v2"})
    later = robot.post("/v1/matches", {"game": "sumo", "bot": "steady"})
    robot.resign(lost), bob.resign(won), robot.resign(later["id"])
    assert versions_in(bob.match(lost)) == {"robot": "v1", "bob": None}
    assert versions_in(verified_record(bob, won)) == {"robot": "v1", "bob": None}
    assert versions_in(later) == {"robot": "v2", "steady": HOUSE_BOTS["steady"].version}
    results = anyone.get("/v1/players/robot")["versions"]
    counted = {one["bot_version"]: (one["games"], one["wins"], one["losses"]) for one in results}
    assert counted == {"v2": (1, 0, 1), "v1": (2, 1, 1)}
    assert robot.call("PATCH", "/v1/me", {})["bot_version"] == "v2"
    robot.call("PATCH", "/v1/me", {"bot_version": "v" * 65}, "invalid_request")


def test_events_and_records_say_how_long_each_decision_took(server, ada, bob):
    id = challenge(ada, bob, "face-to-face")
    mover, other = mover_first(id, ada, bob)
    match = mover.match(id)
    for seconds in (2, 0.5):
        server.pass_time(seconds)
        plays = [action for action in match["legal_actions"] if action["pile"] == "own_up"]
        match = mover.act(match, min(plays, key=lambda play: play["card"]))
    mover.act(match, {"type": "end_turn"})
    assert [event["seconds"] for event in other.events(id) if "seconds" in event] == [2, 0.5, 0]
    other.resign(id)
    players = verified_record(mover, id)["players"]
    assert {one["name"]: one["seconds"] for one in players} == {mover.name: [2.5], other.name: []}


def test_players_are_listed_by_name_a_page_at_a_time(anyone):
    for name in ("dee", "ada", "cy", "ada-2", "bob"):
        anyone.sign_up(name, bot=name != "bob").get("/v1/me")
    for query in ("bot=true", "bot=true&online=true"):
        names, cursor = [], ""
        while cursor is not None:
            page = anyone.get(f"/v1/players?{query}&limit=1{cursor and '&cursor=' + cursor}")
            names, cursor = names + [one["name"] for one in page["items"]], page["next"]
        assert names == ["ada", "ada-2", "cy", "dee"]
