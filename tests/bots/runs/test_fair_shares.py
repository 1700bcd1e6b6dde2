from collections import Counter

from tachiai_bots.runs import fair_shares, leases, lifecycle
from tachiai_bots.tables import usage
from tachiai_shared.storage.sql import writing
from tests.bots.simulating import duel


def start(engine, address="home", owner="ada"):
    with writing(engine) as connection:
        return lifecycle.begin(connection, duel(64), address=address, owner=owner)


def serve(engine, count, seconds=lambda _id: 1):
    """Returns the seconds that each run got in that many turns."""
    served = Counter()
    for _ in range(count):
        lease = leases.take(engine)
        leases.store(engine, lease, {}, 2, seconds(lease.simulation))
        served[lease.simulation] += seconds(lease.simulation)
    return served


def test_time_goes_round_addresses_then_accounts_then_runs(engine):
    alone = start(engine)
    one, other, beas = (start(engine, "school", owner) for owner in ("cyd", "cyd", "bea"))
    assert serve(engine, 16) == {alone: 8, beas: 4, one: 2, other: 2}


def test_runs_share_by_time_and_what_they_used_long_ago_is_forgotten(engine):
    old = start(engine)
    serve(engine, 10, lambda _id: 10)
    for _ in range(15):
        fair_shares.fade(engine)
    with engine.connect() as connection:
        assert connection.execute(usage.select()).all() == []
    new = start(engine)
    assert serve(engine, 22, {old: 10, new: 1}.get) == {old: 20, new: 20}


def test_deleting_a_run_and_starting_another_gains_no_turn(engine):
    steady, served = start(engine), Counter()
    for number in range(8):
        fresh = start(engine, "school", f"account{number}")
        served += serve(engine, 1)
        with writing(engine) as connection:
            lifecycle.forget(connection, fresh)
    assert served[steady] == 4
