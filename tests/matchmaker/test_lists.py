import pytest

from tachiai_matchmaker.model.times import DAY, now_ms
from tachiai_matchmaker.players.tokens import seat_token
from tests.harness.parts import SECRET
from tests.matchmaker.driving import CUSTOM, Visitor, challenge, contest


def listed(visitor, query=""):
    return [match["id"] for match in visitor.get(f"/v1/matches?{query}")["items"]]


def test_history_is_filtered_by_player_game_and_status(server, anyone, ada, bob, eve):
    finished = ada.resign(challenge(ada, bob))["id"]
    aborted = eve.queue(bot_after=0)["match"]
    server.pass_time(30)
    server.settle()
    live = challenge(bob, eve, "face-to-face")
    assert listed(anyone) == [live, aborted, finished]
    for query, expected in {
        "player=bob": [live, finished],
        "player=bob&game=sumo": [finished],
        "player=eve&status=live": [live],
        "game=face-to-face": [live],
        "status=finished": [finished],
        "status=aborted": [aborted],
    }.items():
        assert listed(anyone, query) == expected, query
    house = next(one for one in anyone.match(aborted)["players"] if one["bot"])
    assert listed(anyone, f"player={house['name']}") == [aborted]


def test_paging_neither_skips_nor_repeats_while_matches_end(anyone, ada, bob):
    ids = [challenge(ada, bob, game) for game in ("sumo", "face-to-face") * 4]
    for whose in ("", "player=ada&"):
        seen, cursor = [], ""
        for ending in ids[::2] if whose else ids[1::2]:
            page = anyone.get(f"/v1/matches?{whose}limit=2{cursor}")
            seen += [match["id"] for match in page["items"]]
            cursor = f"&cursor={page['next']}"
            ada.resign(ending)
        assert (seen, page["next"]) == (ids[::-1], None)


def test_a_custom_ruleset_is_in_no_public_list(anyone, ada, bob, eve):
    public = challenge(ada, bob)
    private = [ada.resign(challenge(ada, bob, ruleset=CUSTOM))["id"]]
    private += [challenge(ada, bob, ruleset=CUSTOM) for _ in range(3)]
    for visitor in (anyone, eve, bob):
        assert listed(visitor) == listed(visitor, "player=ada&limit=1") == [public]
    assert listed(ada, "player=ada") == [*private[::-1], public]


def test_history_charts_a_rating_over_time(server, ada, bob):
    for loser in (ada, bob, bob):
        loser.resign(server.rated_match(ada, bob))
    rating = 1500
    for match in reversed(ada.get("/v1/matches?player=ada")["items"]):
        own = match["players"][match["seat"]]
        assert own["rating"] == rating
        rating += own["rating_change"]
    assert rating == ada.rating()["rating"] != 1500


def test_the_leaderboard_lists_established_players_and_marks_bots(server, anyone):
    for name, changes in {
        "first": {"rating": 1900},
        "robot": {"rating": 1800},
        "third": {"rating": 1700},
        "unsure": {"deviation": 111},
        "unproven": {"proven_games": 9},
        "absent": {"rated_ms": now_ms() - 400 * DAY},
    }.items():
        server.set_standing(anyone.sign_up(name, bot=name == "robot"), **changes)
    first = anyone.get("/v1/leaderboards/sumo?limit=2")
    second = anyone.get(f"/v1/leaderboards/sumo?limit=2&cursor={first['next']}")
    rows = [(row["rank"], row["name"], row["bot"]) for row in first["items"] + second["items"]]
    assert rows == [(1, "first", False), (2, "robot", True), (3, "third", False)]
    assert second["next"] is None
    assert anyone.get("/v1/leaderboards/face-to-face")["items"] == []


def test_a_tenth_contest_against_a_house_bot_puts_a_player_on_the_leaderboard(server, anyone, ada):
    server.set_standing(ada, proven_games=9)
    ada.resign(ada.queue("sumo", bot_after=0)["match"])
    assert anyone.get("/v1/leaderboards/sumo")["items"] == []
    match = ada.match(ada.queue(bot_after=0)["match"])
    bot = Visitor(ada.http, seat_token(SECRET, match["id"], 1 - match["seat"]))
    contest(match["id"], ada, bot)
    assert [row["name"] for row in anyone.get("/v1/leaderboards/sumo")["items"]] == ["ada"]


@pytest.mark.parametrize("path", ["matches", "leaderboards/sumo"])
def test_a_made_up_cursor_is_refused(anyone, path):
    for cursor in ("x", "9" * 99, "1~nan~p", "²"):
        assert "cursor" in anyone.get(f"/v1/{path}?cursor={cursor}", 422)["errors"]
