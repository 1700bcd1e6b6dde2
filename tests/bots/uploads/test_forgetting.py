from tachiai_bots.runs.waking import SWEEP_TASK
from tachiai_bots.tables import uploads
from tachiai_bots.uploads.forgetting import forget_deleted_players
from tachiai_shared.broker import celery_client
from tachiai_shared.house import SIMULATION_QUEUE
from tachiai_shared.storage.sql import create_engine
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
    engine = create_engine(up.database_url)

    def stored():
        with engine.connect() as connection:
            return {row.id for row in connection.execute(uploads.select())} & {
                gone["id"],
                kept["id"],
            }

    forget_deleted_players(engine, f"http://127.0.0.1:{free_port()}")
    forget_deleted_players(engine, up.url)
    assert stored() == {gone["id"], kept["id"]}

    leaver.send("DELETE", "/v1/me").raise_for_status()
    with celery_client(up.redis_url) as celery:
        celery.send_task(SWEEP_TASK, queue=SIMULATION_QUEUE)

    wait_until(lambda: stored() == {kept["id"]}, "the sweep")
    assert stayer.send("GET", f"/v1/simulations/{run['id']}").status_code == 404
    engine.dispose()
