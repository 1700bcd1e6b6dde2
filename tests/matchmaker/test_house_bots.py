import pytest

from tachiai_matchmaker import house_bots
from tachiai_matchmaker.scripts import key
from tachiai_shared.broker import celery_client
from tests.harness.waiting import wait_until
from tests.matchmaker.driving import Visitor, challenge


@pytest.fixture
def turn(server, ada):
    """The task of a house bot that is to move in a rated match against ada."""
    match = ada.match(ada.queue(bot_after=0)["match"])
    while match["legal_actions"]:
        match = ada.act(match)
    return server.context.bot_turns.get_nowait()


def test_a_seat_token_acts_for_its_one_seat_and_is_no_player(anyone, ada, bob, turn):
    bot, elsewhere = Visitor(anyone.http, turn["token"]), challenge(ada, bob)
    match = bot.match(turn["match"])
    assert match["players"][match["seat"]]["name"] == turn["bot"]
    assert bot.act(match)["version"] == match["version"] + 1
    assert bot.match(elsewhere)["seat"] is None
    bot.resign(elsewhere, "forbidden")
    bot.get("/v1/me", "unauthorized")
    bot.queue(expect="unauthorized")
    other_seat = turn["token"].replace(f".{match['seat']}.", f".{1 - match['seat']}.")
    for forged in (other_seat, turn["token"].replace(turn["match"], elsewhere)):
        Visitor(anyone.http, forged).get(f"/v1/matches/{elsewhere}", "unauthorized")


def test_a_bots_seed_is_not_the_matchs(ada, turn):
    ada.resign(turn["match"])
    assert ada.get(f"/v1/matches/{turn['match']}/record")["seed"] not in turn["seed"]


def test_an_idle_bot_is_woken_again_unless_its_task_still_waits_for_a_worker(server, turn):
    context = server.context

    def woken_again():
        server.redis.zadd(key("bot-turns"), {turn["match"]: 0}, xx=True)
        house_bots.wake_idle(context)
        return context.bot_turns.qsize()

    assert woken_again() == 1
    assert context.bot_turns.queue[0]["token"] == turn["token"]
    with celery_client(server.settings.redis_url) as celery:
        house_bots.send_turns(context, celery)
    assert woken_again() == 0
    wait_until(lambda: server.redis.rpop("celery:live"))
    assert woken_again() == 1


def test_a_match_aborts_when_the_house_bot_runs_out_of_time(server, ada, turn):
    server.pass_time(700)
    match = ada.match(turn["match"])
    assert (match["status"], match["abort_reason"]) == ("aborted", "bot_timeout")
    assert ada.rating()["games"] == 0
    assert not server.redis.exists(key("bot-turns"))


def test_only_the_player_is_rated(anyone, ada, turn):
    match = ada.resign(turn["match"])
    own, house = match["players"][match["seat"]], match["players"][1 - match["seat"]]
    assert own["rating_change"] < house["rating_change"] == 0
    rating = anyone.get(f"/v1/players/{turn['bot']}")["ratings"]["sumo"]
    assert (rating["rating"], rating["games"]) == (house["rating"], 1)
