from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from tachiai_bots import quotas
from tachiai_bots.runs import admission
from tachiai_bots.tables import metadata
from tachiai_shared.http.problems import Problem
from tests.bots.reviewing import SHORT, random_record
from tests.bots.simulating import DUEL, token

SCHOOL, ELSEWHERE = "192.0.2.1", "198.51.100.1"
BODIES = {
    "simulations": lambda _name: DUEL | {"games": 2},
    "reviews": lambda name: {"record": random_record(seed=name, until=0)},
    "uploads": lambda name: {"ruleset": SHORT | {"name": name}},
}


def ask(api, kind, player, address, name="first"):
    """Returns the `limit` that refused it, or None."""
    answer = api.post(
        f"/v1/{kind}",
        json=BODIES[kind](f"{player}-{name}"),
        headers=token(player),
        environ_base={"REMOTE_ADDR": address},
    )
    assert answer.status_code in (201, 202, 429), answer.json
    return answer.json.get("limit")


@pytest.mark.parametrize(
    ("kind", "quota"),
    [
        ("simulations", quotas.SIMULATIONS),
        ("reviews", quotas.REVIEWS),
        ("uploads", quotas.UPLOADS),
        ("simulations", quotas.RUN_BYTES),
        ("reviews", quotas.RUN_BYTES),
        ("uploads", quotas.UPLOAD_BYTES),
    ],
)
def test_each_quota_holds_for_an_account_an_address_and_all(api, engine, monkeypatch, kind, quota):
    assert ask(api, kind, "ada", SCHOOL) is None
    with engine.connect() as connection:
        one = 1 if quota.size is None else connection.scalar(select(quota.size))
    monkeypatch.setattr(quota, "limits", (one, 2 * one, 3 * one))
    assert ask(api, kind, "ada", ELSEWHERE, "other") == quota.name
    assert ask(api, kind, "bea", SCHOOL) is None
    assert ask(api, kind, "cyd", SCHOOL) == f"address_{quota.name}"
    assert ask(api, kind, "cyd", ELSEWHERE) is None
    assert ask(api, kind, "dov", ELSEWHERE) == f"all_{quota.name}"


@pytest.mark.slow
def test_a_class_of_forty_fits_and_fifty_accounts_leave_room_for_others(api, engine):
    def all_that_one_may(player, address):
        return {ask(api, kind, player, address, name) for kind in BODIES for name in "ab"}

    for pupil in range(40):
        assert all_that_one_may(f"pupil{pupil}", SCHOOL) == {None}
    for extra in range(10):
        refused = all_that_one_may(f"extra{extra}", SCHOOL)
        assert refused == {"address_simulations", "address_reviews", None}
    assert all_that_one_may("ada", ELSEWHERE) == {None}
    with engine.connect() as connection:
        stored = [connection.execute(table.select()).all() for table in metadata.sorted_tables]
    assert SCHOOL not in repr([tuple(row) for rows in stored for row in rows])


def test_accounts_that_ask_at_the_same_moment_keep_their_address_s_quota(engine, monkeypatch):
    monkeypatch.setattr(quotas.SIMULATIONS, "limits", (2, 3, 100))
    asked = admission.read_request(DUEL)

    def admit(owner):
        try:
            return admission.admit(engine, asked, quotas.Asker.at(SCHOOL, owner), None)
        except Problem:
            return None

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(admit, "abcdefgh")) - {None}) == 3
