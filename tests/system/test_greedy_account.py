"""Under `tachiai up` with its limits on. `benchmarks/greedy_account.py` times the same."""

import pytest

from tests.harness.greedy_account import GreedyAccount
from tests.harness.http_player import HttpPlayer
from tests.harness.up import Up

QUOTAS = {"tokens", "challenges", "simulations", "matches"}


@pytest.mark.slow
def test_a_rated_match_is_played_out_while_one_account_does_all_that_it_may(tmp_path):
    with Up(tmp_path) as server, GreedyAccount(server.url) as greedy:
        person = HttpPlayer(server.url)
        turns = greedy.done["turns"]
        match = person.play(person.queue("sumo", clock="blitz", bot_after=0))
        turns = greedy.done["turns"] - turns
        person.verified_record(match)
        assert match["rated"]
        assert not greedy.errors
        assert greedy.limits >= QUOTAS
        # Had each of the bot's replies waited for all that account's, there would be 50 for each.
        assert 0 < turns < 10 * match["version"]
        assert '"crashed"' not in server.logs()["server"]
