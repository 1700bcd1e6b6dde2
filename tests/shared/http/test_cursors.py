import pytest

from tachiai_shared.games import InvalidInput
from tachiai_shared.http.cursors import read_cursor


def test_the_cursors_that_released_servers_gave_out_are_read():
    assert read_cursor("1767198339000123", int) == (1767198339000123,)
    assert read_cursor("1767198339000~t_4kP", int, str) == (1767198339000, "t_4kP")
    assert read_cursor("50~-3.5e-05~p_9xQ", int, float, str) == (50, -3.5e-05, "p_9xQ")
    assert read_cursor("1767198339.25-s_a-b", float, str, separator="-") == (1767198339.25, "s_a-b")


@pytest.mark.parametrize(
    "cursor", ["x", "1~2", "-1~2~p", "٣~2~p", "1_0~2~p", "1~nan~p", "1~1e999~p", "9" * 17 + "~2~p"]
)
def test_any_other_cursor_is_refused(cursor):
    with pytest.raises(InvalidInput, match="cursor: Must be the `next`"):
        read_cursor(cursor, int, float, str)
