"""Under `tachiai up` with its limits on. `benchmarks/greedy_account.py` times the same."""

import pytest

from tests.harness.club import Club
from tests.harness.strangers import strangers
from tests.harness.up import Up


@pytest.mark.slow
def test_a_club_is_refused_nothing_while_strangers_at_its_address_do_their_worst(tmp_path):
    with Up(tmp_path) as server:
        club = Club(server.port, 20)
        with strangers(server.port, 90) as answers:
            club.play()
        assert club.swiss_moves
        assert club.replies["sumo"]
        assert answers["budget"]
        assert not answers[500]
        assert '"crashed"' not in server.logs()["server"]
