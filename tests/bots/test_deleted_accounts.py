from tachiai_bots.admin import purge
from tachiai_bots.deleted_accounts import purge_deleted_accounts
from tachiai_bots.matchmaker import Matchmaker
from tachiai_bots.runs import leases, worker
from tachiai_bots.runs.wakeups import SWEEP_TASK
from tachiai_bots.tables import chunks, designers, pages, simulations, uploads, whole_plans
from tachiai_shared.broker import celery_client
from tachiai_shared.house import SIMULATION_QUEUE
from tachiai_shared.settings import Settings
from tachiai_shared.storage.sql import create_engine
from tests.bots.reviewing import SHORT, random_record
from tests.bots.simulating import post, token, work_until_idle
from tests.harness.http_player import HttpPlayer
from tests.harness.ports import free_port
from tests.harness.waiting import wait_until

SHEET = b"kind,name,colours,copies,impetus\nmove,Secret,A B C,9,1\n"


def test_a_deleted_accounts_cards_go_and_nobody_elses(up):
    leaver, stayer = HttpPlayer(up.url), HttpPlayer(up.url)
    gone, kept = (
        player.http.post("/v1/uploads", files={"file": ("cards.csv", SHEET)}).json()
        for player in (leaver, stayer)
    )
    run = leaver.post(
        "/v1/simulations", kind="playtest", game="sumo", rulesets=[gone["ruleset"]], games=2
    )
    endless = leaver.post(
        "/v1/simulations", kind="duel", game="sumo", bots=["random"] * 2, games=100_000
    )
    secret = SHORT | {"name": "secret"}
    review = leaver.post("/v1/reviews", record=random_record(ruleset=secret, until=2))
    engine = create_engine(up.database_url)

    def stored():
        with engine.connect() as connection:
            return {row.id for row in connection.execute(uploads.select())} & {
                gone["id"],
                kept["id"],
            }

    purge_deleted_accounts(engine, Matchmaker(f"http://127.0.0.1:{free_port()}"))
    purge_deleted_accounts(engine, Matchmaker(up.url))
    assert stored() == {gone["id"], kept["id"]}

    leaver.send("DELETE", "/v1/me").raise_for_status()
    with celery_client(up.redis_url) as celery:
        celery.send_task(SWEEP_TASK, queue=SIMULATION_QUEUE)

    wait_until(lambda: stored() == {kept["id"]}, "the sweep")
    for kind, made in ("simulations", run), ("simulations", endless), ("reviews", review):
        assert stayer.send("GET", f"/v1/{kind}/{made['id']}").status_code == 404
    engine.dispose()


def test_the_sweep_finds_a_deleted_account_that_left_only_goals(api, engine, up):
    leaver = HttpPlayer(up.url)
    own = token(leaver.get("/v1/me")["id"])
    assert api.put("/v1/goals/sumo", json={"goals": ["skill_gap>now"]}, headers=own).json["own"]
    leaver.send("DELETE", "/v1/me").raise_for_status()
    purge_deleted_accounts(engine, Matchmaker(up.url))
    assert not api.get("/v1/goals/sumo", headers=own).json["own"]


def test_a_purge_counts_what_it_deletes_and_a_chunk_in_play_leaves_nothing(
    api, engine, database_url
):
    for player in "ada", "bea":
        post(api, player, games=2)
        api.post("/v1/uploads", json={"ruleset": SHORT}, headers=token(player))
        api.put("/v1/goals/sumo", json={"goals": ["skill_gap>now"]}, headers=token(player))
        record = random_record(seed=player, until=0)
        api.post("/v1/reviews", json={"record": record}, headers=token(player))
    work_until_idle(engine)
    post(api, "ada")
    lease, settings = leases.take(engine), Settings(database_url=database_url)

    assert purge(settings, "ada") == {"simulations": 2, "reviews": 1, "uploads": 1}
    worker.fulfil(engine, lease)
    assert purge(settings, "bea") == {"simulations": 1, "reviews": 1, "uploads": 1}
    stored = simulations, chunks, pages, uploads, designers, whole_plans
    with engine.connect() as connection:
        assert not any(connection.execute(table.select()).all() for table in stored)
